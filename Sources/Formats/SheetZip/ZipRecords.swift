/// The records that stand around the packed bytes of a zip file.
package struct ZipRecords {
  /// Says that a part's checksum and sizes follow its bytes, so that it can be written before they are known.
  private static let descriptorFlag: Int = 1 << 3
  private static let descriptorSignature: Int = 0x0807_4B50
  /// 1 January 1980, the earliest there is, so that the same parts always give the same file.
  private static let date: Int = 1 << 5 | 1
  private static let plainVersion: Int = 20
  private static let zip64Version: Int = 45

  private let usesZip64: Bool

  package init(usesZip64: Bool) { self.usesZip64 = usesZip64 }

  /// The narrowest that can state what `entries` hold, and that they end at `end`.
  init(for entries: [ZipArchive.Entry], end: Int) {
    usesZip64 = end >= ZipArchive.overflow || entries.contains { $0.size >= ZipArchive.overflow }
  }

  /// What comes before a part's bytes.
  package func header(of entry: ZipArchive.Entry) -> [UInt8] {
    var record = fields(4, ZipArchive.Signature.part) + commonFields(of: entry)
    let unknown = 0
    record += fields(4, unknown, unknown, unknown)
    record += fields(2, entry.name.utf8.count, 0)
    return record + entry.name.utf8
  }

  /// What comes after them.
  package func descriptor(of entry: ZipArchive.Entry) -> [UInt8] {
    fields(4, Self.descriptorSignature, entry.checksum) + fields(usesZip64 ? 8 : 4, entry.packedSize, entry.size)
  }

  /// All that follows the last part, which ends at `start`.
  package func directory(of entries: [ZipArchive.Entry], at start: Int) -> [UInt8] {
    var records = entries.flatMap(listing)
    let size = records.count
    if usesZip64 {
      let sizeOfRest = ZipArchive.Size.end64 - 12
      records += fields(4, ZipArchive.Signature.end64) + fields(8, sizeOfRest) + fields(2, version, version)
      records += fields(4, 0, 0) + fields(8, entries.count, entries.count, size, start)
      records += fields(4, ZipArchive.Signature.locator64, 0) + fields(8, start + size) + fields(4, 1)
    }
    records += fields(4, ZipArchive.Signature.end) + fields(2, 0, 0, entries.count, entries.count)
    return records + fields(4, short(size), short(start)) + fields(2, 0)
  }

  private var version: Int { usesZip64 ? Self.zip64Version : Self.plainVersion }

  private func listing(of entry: ZipArchive.Entry) -> [UInt8] {
    let wide = fields(8, entry.size, entry.packedSize, entry.headerOffset)
    let extra = usesZip64 ? fields(2, ZipArchive.zip64ExtraID, wide.count) + wide : []
    var record = fields(4, ZipArchive.Signature.entry) + fields(2, version) + commonFields(of: entry)
    record += fields(4, entry.checksum, short(entry.packedSize), short(entry.size))
    // It has no comment, disk number or attributes.
    record += fields(2, entry.name.utf8.count, extra.count, 0, 0, 0) + fields(4, 0, short(entry.headerOffset))
    return record + entry.name.utf8 + extra
  }

  private func commonFields(of entry: ZipArchive.Entry) -> [UInt8] {
    let flags = Self.descriptorFlag | (entry.isEncrypted ? 1 : 0)
    let midnight = 0
    return fields(2, version, flags, entry.method, midnight, Self.date)
  }

  private func short(_ value: Int) -> Int { usesZip64 ? ZipArchive.overflow : value }

  /// Little-endian, each of `size` bytes.
  private func fields(_ size: Int, _ values: Int...) -> [UInt8] {
    values.flatMap { value in (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
  }
}
