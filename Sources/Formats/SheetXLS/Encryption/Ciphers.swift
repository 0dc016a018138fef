import CNettle
import SheetBase
import SheetPlatform

/// Nettle's hashes and ciphers.
struct Ciphers {
  private static let library: LoadedLibrary<NettleFunctions> = LoadedLibrary(
    NettleFunctions(), package: "libnettle8", by: loadNettle)

  static let blockSize: Int = 16

  private let functions: NettleFunctions

  init() throws { functions = try Self.library.functions() }

  /// By a name such as `SHA512`.
  func hash(named name: String) throws -> ([UInt8]) -> [UInt8] {
    guard let hash = functions.nettle_lookup_hash(name.lowercased().filter { $0 != "-" })?.pointee else {
      throw Self.unknown(name)
    }
    let context = Self.context(of: hash.context_size)
    return { bytes in
      var digest = [UInt8](repeating: 0, count: Int(hash.digest_size))
      hash.`init`(context.base)
      hash.update(context.base, bytes.count, bytes)
      hash.digest(context.base, digest.count, &digest)
      return digest
    }
  }

  /// By AES, with its blocks chained where there is an `iv`. Bytes after the last whole block are dropped.
  func decrypt(_ bytes: ArraySlice<UInt8>, key: [UInt8], iv: [UInt8]? = nil) throws -> [UInt8] {
    let name = "aes\(key.count * 8)"
    let all = sequence(first: functions.nettle_get_ciphers()) { $0?.successor() }.lazy.map { $0?.pointee?.pointee }
    guard
      let cipher = all.prefix(while: { $0 != nil }).compactMap(\.self).first(where: { String(cString: $0.name) == name }
      )
    else { throw Self.unknown(name) }
    let context = Self.context(of: cipher.context_size)
    defer { withExtendedLifetime(context) {} }
    cipher.set_decrypt_key(context.base, key)
    var plain = [UInt8](repeating: 0, count: bytes.count - bytes.count % Self.blockSize)
    bytes.withUnsafeBufferPointer { source in
      guard var chain = iv else { return cipher.decrypt(context.base, plain.count, &plain, source.baseAddress) }
      functions.nettle_cbc_decrypt(
        context.base, cipher.decrypt, Self.blockSize, &chain, plain.count, &plain, source.baseAddress)
    }
    return plain
  }

  /// The bytes that RC4 mixes into a text.
  func keystream(of key: [UInt8], count: Int) -> [UInt8] {
    var context = arcfour_ctx()
    var stream = [UInt8](repeating: 0, count: count)
    functions.nettle_arcfour_set_key(&context, key.count, key)
    functions.nettle_arcfour_crypt(&context, count, &stream, Array(repeating: 0, count: count))
    return stream
  }

  static func unknown(_ method: String) -> Failure {
    Failure("the workbook is encrypted by \(method.abridged), which is not read; save it again in a newer Excel")
  }

  private static func context(of size: UInt32) -> Buffer<UInt64> {
    Buffer(capacity: Int(size) / MemoryLayout<UInt64>.size + 1)
  }
}

extension Keyring {
  /// Excel encrypts a workbook that is only protected against changes with a password of its own.
  /// `attempt` is given each in UTF-16. With the key comes whether it is a secret.
  func unlockWorkbook<Key>(_ attempt: ([UInt8]) throws -> Key?) throws -> (key: Key, isSecret: Bool) {
    func attempted(_ password: String) throws -> Key? { try attempt(password.utf16.flatMap(\.bytes)) }
    if let key = try attempted("VelvetSweatshop") { return (key, false) }
    return (try unlock("the workbook", attempted), true)
  }
}
