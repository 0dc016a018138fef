import SheetBase
import SheetPlatform
import SheetWorkbook

/// The records of an encrypted .xls workbook. RC4 runs over the whole stream, but leaves some parts of it as they are.
enum EncryptedRecords {
  private static let blockSize: Int = 1024
  /// The start record, the password's own, and those about sharing the file.
  private static let plainKinds: Set<UInt16> = [0x0809, 0x002F, 0x0194, 0x0195, 0x00E1, 0x0196, 0x0138]
  private static let oldKeySize: Int = 5

  /// Decrypts them, if they are encrypted. Returns whether that took a secret.
  static func decrypt(_ stream: inout [UInt8]) throws -> Bool {
    guard let (offset, header) = stream.withUnsafeBufferPointer(passwordRecord) else { return false }
    let ciphers = try Ciphers()
    let (key, isSecret) = try key(by: header, ciphers)
    var (block, keystream) = (-1, [UInt8]())
    var start = 0
    while let record = stream.withUnsafeBufferPointer({ bytes in
      Record(at: start, in: bytes).map { (kind: bytes.integer(UInt16.self, at: start), end: $0.end) }
    }) {
      // Where a sheet starts is not encrypted either.
      let skipped = record.kind == RecordKind.sheet.rawValue ? MemoryLayout<UInt32>.size : 0
      for index in (start..<record.end).dropFirst(Record.headerSize + skipped) where !plainKinds.contains(record.kind) {
        if index / blockSize != block {
          block = index / blockSize
          keystream = ciphers.keystream(of: key(block), count: blockSize)
        }
        stream[index] ^= keystream[index % blockSize]
      }
      start = record.end
    }
    // It is now a record of no kind.
    stream[offset] = 0
    return isSecret
  }

  private static func passwordRecord(in stream: Bytes) -> (offset: Int, header: [UInt8])? {
    let first = Record(at: 0, in: stream).map { Array(sequence(first: $0, next: \.next).prefix(4)) } ?? []
    return first.first { $0.kind == .password }.map { ($0.offset, Array($0.body)) }
  }

  /// It gives that of each block.
  private static func key(by header: [UInt8], _ ciphers: Ciphers) throws -> (key: (Int) -> [UInt8], isSecret: Bool) {
    guard header.starts(with: [1, 0]), header.count > 6 else { throw Ciphers.unknown("the XOR method of Excel 95") }
    let isOld = header[2] == 1
    guard
      let verifier = header.dropFirst(6).withUnsafeBufferPointer({ bytes -> Verifier? in
        var fields = Fields(bytes)
        return try? Verifier(&fields, hasHeader: !isOld)
      })
    else { throw Refusal.damaged("the description of its encryption cannot be read") }
    let hash = try ciphers.hash(named: isOld ? "md5" : "sha1")
    return try Keyring.shared.unlockWorkbook { password in
      let salted = repeatElement(hash(password).prefix(oldKeySize) + verifier.salt, count: 16).flatMap(\.self)
      let base = isOld ? Array(hash(salted).prefix(oldKeySize)) : hash(verifier.salt + password)
      func key(_ block: Int) -> [UInt8] {
        let whole = hash(base + UInt32(block).bytes)
        guard !isOld else { return whole }
        return Array(whole.prefix(verifier.keySize))
          + [UInt8](repeating: 0, count: verifier.keySize == oldKeySize ? 11 : 0)
      }
      let plain = zip(verifier.proof, ciphers.keystream(of: key(0), count: verifier.proof.count)).map(^)
      return Verifier.holds(plain, hash: hash) ? key : nil
    }
  }
}
