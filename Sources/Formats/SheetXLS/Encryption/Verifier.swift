import SheetBase

/// What tells a right password from a wrong one, as the binary headers of [MS-OFFCRYPTO] state it.
struct Verifier {
  private static let saltSize: Int = 16

  /// In bytes; 0 for the oldest kind, which states none.
  private(set) var keySize: Int = 0
  let salt: [UInt8]
  /// Some random bytes and then their hash, encrypted.
  let proof: [UInt8]

  /// The fields start after the version.
  init(_ fields: inout Fields, hasHeader: Bool) throws {
    if hasHeader {
      _ = try fields.long()  // Its flags.
      var header = Fields(try fields.take(fields.long()))
      let sizeOfFlagsAndAlgorithms = 16
      try header.skip(sizeOfFlagsAndAlgorithms)
      let usualBits = 40
      keySize = max(try header.long(), usualBits) / 8
      guard try fields.long() == Self.saltSize, keySize <= 32 else { throw Fields.Malformed() }
    }
    salt = Array(try fields.take(Self.saltSize))
    let random = Array(try fields.take(Self.saltSize))
    if hasHeader { _ = try fields.long() }  // The size of the hash.
    proof = random + fields.rest.prefix(2 * Self.saltSize)
  }

  /// Of its `proof`, once that is decrypted.
  static func holds(_ plain: [UInt8], hash: ([UInt8]) -> [UInt8]) -> Bool {
    plain.dropFirst(saltSize).starts(with: hash(Array(plain.prefix(saltSize))))
  }
}
