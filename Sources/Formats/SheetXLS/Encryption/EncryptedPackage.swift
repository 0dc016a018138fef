import SheetBase
import SheetIO
import SheetPlatform
import SheetWork
import SheetWorkbook
import SheetXML

/// An encrypted .xlsx or .xlsb, which lies in a compound file. It is decrypted into memory, by [MS-OFFCRYPTO].
package struct EncryptedPackage {
  /// Turns the package, without its size, into the zip file.
  private typealias Decryption = (ArraySlice<UInt8>) throws -> [UInt8]

  private static let segmentSize: Int = 4096
  private static let mostRounds: Int = 10_000_000
  private static let standardRounds: Int = 50_000
  /// What is hashed with the password for the keys of the random bytes, of their hash, and of the package's own key.
  private static let purposes: (random: UInt64, hash: UInt64, key: UInt64) = (
    0x799E_4B3B_76D2_A7FE, 0x4E34_6130_6D0F_AAD7, 0xD6D0_ACAB_E70B_6E14
  )

  private let ciphers: Ciphers
  private let work: WorkHandle

  /// The same opening, with the bytes of the workbook if they are such a file.
  package static func unwrapped(_ opening: Opening) throws -> Opening {
    guard try opening.head() == CompoundSignature.bytes else { return opening }
    try opening.waitForEnd(of: "a workbook")
    guard let file = try? CompoundFile(opening.bytes), let info = file.stream(named: "EncryptionInfo"),
      let stream = file.stream(named: "EncryptedPackage")
    else { return opening }
    try BinaryWorkbook.check(size: min(stream.size, opening.bytes.status.size))
    let (decrypt, isSecret) = try EncryptedPackage(ciphers: Ciphers(), work: opening.work).decryption(
      by: file.contents(of: info))
    let package = try file.contents(of: stream)
    let sizeLength = MemoryLayout<UInt64>.size
    var plain = try decrypt(package.dropFirst(sizeLength))
    let size = package.prefix(sizeLength).reversed().reduce(0) { $0 &<< 8 | UInt($1) }
    guard size <= plain.count, plain.starts(with: "PK".utf8) else {
      throw Refusal.damaged("its password is right, but its contents are not whole")
    }
    plain.removeLast(plain.count - Int(size))
    var unwrapped = opening
    unwrapped.bytes = MemorySource(plain)
    unwrapped.path = nil
    unwrapped.isSecret = isSecret
    return unwrapped
  }

  private func decryption(by info: [UInt8]) throws -> (Decryption, isSecret: Bool) {
    do {
      return try info.withUnsafeBufferPointer { bytes in
        var fields = Fields(bytes)
        switch (try fields.word(), try fields.word()) {
        case (4, 4):
          _ = try fields.long()  // Reserved.
          return try agile(fields.rest)
        case (2...4, 2): return try standard(Verifier(&fields, hasHeader: true))
        default: throw Ciphers.unknown("a module of another maker")
        }
      }
    } catch is Fields.Malformed {
      throw Refusal.damaged("the description of its encryption cannot be read")
    }
  }

  /// As Excel 2007 has it.
  private func standard(_ verifier: Verifier) throws -> (Decryption, isSecret: Bool) {
    let hash = try ciphers.hash(named: "sha1")
    let (key, isSecret) = try Keyring.shared.unlockWorkbook { password -> [UInt8]? in
      let last = hash(try stretched(verifier.salt + password, rounds: Self.standardRounds, by: hash) + UInt32(0).bytes)
      let padded = last + repeatElement(0, count: 64 - last.count)
      let key = Array(
        ([0x36, 0x5C] as [UInt8]).flatMap { mask in hash(padded.map { $0 ^ mask }) }.prefix(verifier.keySize))
      return Verifier.holds(try ciphers.decrypt(verifier.proof[...], key: key), hash: hash) ? key : nil
    }
    return ({ try ciphers.decrypt($0, key: key) }, isSecret)
  }

  /// As Excel has had it since 2010.
  private func agile(_ xml: Bytes) throws -> (Decryption, isSecret: Bool) {
    let (data, lock) = try Self.settings(in: xml)
    let (hash, dataHash) = (try ciphers.hash(named: lock.hash), try ciphers.hash(named: data.hash))
    let (key, isSecret) = try Keyring.shared.unlockWorkbook { password -> [UInt8]? in
      let last = try stretched(lock.salt + password, rounds: lock.rounds, by: hash)
      func opened(_ name: String, for purpose: UInt64) throws -> [UInt8] {
        let key = hash(last + purpose.bytes).fitted(to: lock.keySize)
        return try ciphers.decrypt(
          lock.values[name, default: []][...], key: key, iv: lock.salt.fitted(to: Ciphers.blockSize))
      }
      let random = try opened("encryptedVerifierHashInput", for: Self.purposes.random).prefix(lock.salt.count)
      guard try opened("encryptedVerifierHashValue", for: Self.purposes.hash).starts(with: hash(Array(random))) else {
        return nil
      }
      return try opened("encryptedKeyValue", for: Self.purposes.key).fitted(to: data.keySize)
    }
    let decrypt: Decryption = { package in
      try stride(from: package.startIndex, to: package.endIndex, by: Self.segmentSize).enumerated().flatMap {
        index, start in
        try work.check()
        let iv = dataHash(data.salt + UInt32(index).bytes).fitted(to: Ciphers.blockSize)
        return try ciphers.decrypt(package[start...].prefix(Self.segmentSize), key: key, iv: iv)
      }
    }
    return (decrypt, isSecret)
  }

  private func stretched(_ start: [UInt8], rounds: Int, by hash: ([UInt8]) -> [UInt8]) throws -> [UInt8] {
    try (0..<UInt32(rounds)).reduce(hash(start)) { last, round in
      if round % 1024 == 0 { try work.check() }
      return hash(round.bytes + last)
    }
  }

  /// What an element says of one cipher.
  private struct Settings {
    let cipher: String
    let hash: String
    let keySize: Int
    let rounds: Int
    /// Its attributes that are bytes.
    var values: [String: [UInt8]] = [:]

    var salt: [UInt8] { values["saltValue", default: []] }

    init(_ attributes: XMLAttributes) {
      cipher = (attributes.string("cipherAlgorithm") ?? "") + " " + (attributes.string("cipherChaining") ?? "")
      hash = attributes.string("hashAlgorithm") ?? ""
      keySize = min(attributes.integer("keyBits") ?? 0, 1024) / 8
      rounds = attributes.integer("spinCount") ?? 0
      attributes.forEachPair { values[$0.string] = Base64.decoded($1.string) }
    }
  }

  /// Those of the package, and those of the key that the password locks.
  private static func settings(in xml: Bytes) throws -> (data: Settings, lock: Settings) {
    var (data, lock): (Settings?, Settings?)
    try ElementWalker(part: "the description of its encryption") { name, _, attributes, _ in
      if name == "keyData" { data = Settings(attributes) }
      if name == "encryptedKey", attributes["spinCount"] != nil { lock = Settings(attributes) }
    }.feed(xml, isLast: true)
    guard let data, let lock, lock.rounds <= mostRounds, !data.salt.isEmpty, !lock.salt.isEmpty else {
      throw Fields.Malformed()
    }
    if let other = [data, lock].first(where: { $0.cipher != "AES ChainingModeCBC" }) {
      throw Ciphers.unknown(other.cipher)
    }
    return (data, lock)
  }
}

extension [UInt8] {
  /// Cut, or filled up as a key is.
  fileprivate func fitted(to size: Int) -> [UInt8] {
    Array(prefix(size)) + Array(repeating: 0x36, count: Swift.max(0, size - count))
  }
}
