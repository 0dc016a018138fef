import CZlib

/// Writes small zip files, sound or not.
struct ZipWriter {
  var deflates: Bool = true
  var usesZip64: Bool = false
  var flags: Int = 0
  /// By part name: what the directory says instead of the truth.
  var statedSizes: [String: Int] = [:]
  var statedChecksums: [String: Int] = [:]

  func archive(_ parts: [String: [UInt8]]) -> [UInt8] {
    var (file, directory) = ([UInt8](), [UInt8]())
    for (name, bytes) in parts.sorted(by: { $0.key < $1.key }) {
      let packed = deflates ? Self.deflated(bytes) : bytes
      let checksum = statedChecksums[name] ?? Int(crc32(0, bytes, UInt32(bytes.count)))
      let size = statedSizes[name] ?? bytes.count
      let common = fields(2, 45, flags, deflates ? 8 : 0, 0, 0) + fields(4, checksum, short(packed.count), short(size))
      let extra = usesZip64 ? fields(2, 1, 24) + fields(8, size, packed.count, file.count) : []
      directory += fields(4, 0x0201_4B50) + fields(2, 45) + common + fields(2, name.utf8.count, extra.count, 0, 0, 0)
      directory += fields(4, 0, short(file.count)) + Array(name.utf8) + extra
      file += fields(4, 0x0403_4B50) + common + fields(2, name.utf8.count, 0) + Array(name.utf8) + packed
    }
    let start = file.count
    file += directory
    if usesZip64 {
      file += fields(4, 0x0606_4B50) + fields(8, 44) + fields(2, 45, 45) + fields(4, 0, 0)
      file += fields(8, parts.count, parts.count, directory.count, start)
      file += fields(4, 0x0706_4B50, 0) + fields(8, start + directory.count) + fields(4, 1)
    }
    file += fields(4, 0x0605_4B50) + fields(2, 0, 0, parts.count, parts.count)
    return file + fields(4, short(directory.count), short(start)) + fields(2, 0)
  }

  private func short(_ value: Int) -> Int { usesZip64 ? 0xFFFF_FFFF : value }

  private func fields(_ size: Int, _ values: Int...) -> [UInt8] {
    values.flatMap { value in (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
  }

  /// A zip file holds the stream without zlib's header and trailer.
  private static func deflated(_ bytes: [UInt8]) -> [UInt8] {
    var size = compressBound(UInt(bytes.count))
    var packed = [UInt8](repeating: 0, count: Int(size))
    compress2(&packed, &size, bytes, UInt(bytes.count), 1)
    return Array(packed[2..<Int(size) - 4])
  }
}
