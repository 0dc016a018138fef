import SheetZip

/// Puts the program's own zip records together as it never would: stored, wider than need be, or with lies in them.
struct ZipWriter {
  var deflates: Bool = true
  var usesZip64: Bool = false
  /// The lowest says that a part is encrypted.
  var flags: Int = 0
  /// What comes before the first part.
  var prefix: [UInt8] = []
  /// By part name: what the directory says instead of the truth.
  var statedSizes: [String: Int] = [:]
  var statedChecksums: [String: Int] = [:]

  func archive(_ parts: [String: [UInt8]]) -> [UInt8] {
    let records = ZipRecords(usesZip64: usesZip64)
    var file = prefix
    var entries: [ZipArchive.Entry] = []
    for (name, bytes) in parts.sorted(by: { $0.key < $1.key }) {
      var packed: [UInt8] = []
      let packer = try! PartPacker(name: name, headerOffset: file.count)
      try! bytes.withUnsafeBufferPointer { try packer.pack($0) { packed += $0 } }
      try! packer.finish { packed += $0 }
      var entry = packer.entry
      if !deflates {
        packed = bytes
        entry.packedSize = bytes.count
        entry.method = PartReader.stored
      }
      entry.isEncrypted = flags & 1 == 1
      entry.size = statedSizes[name] ?? entry.size
      entry.checksum = statedChecksums[name] ?? entry.checksum
      file += records.header(of: entry) + packed + records.descriptor(of: entry)
      entries.append(entry)
    }
    return file + records.directory(of: entries, at: file.count)
  }
}
