import SheetBase
import SheetIO
import SheetPlatform

/// The directory of a zip file, Zip64 included.
struct ZipArchive: Sendable {
  struct Entry {
    /// As messages give it.
    var name: String
    var isEncrypted: Bool
    var method: Int
    var checksum: Int
    var size: Int
    var packedSize: Int
    var headerOffset: Int
  }

  let source: any ByteSource
  private var entries: [String: Entry] = [:]

  private enum Signature {
    static let entry: Int = 0x0201_4B50
    static let end: Int = 0x0605_4B50
    static let end64: Int = 0x0606_4B50
    static let locator64: Int = 0x0706_4B50
  }

  /// Stands in a field whose value is in the Zip64 record.
  private static let overflow: Int = 0xFFFF_FFFF

  init(_ source: any ByteSource) throws {
    self.source = source
    let directory = try source.read(Self.directoryRange(in: source))
    var start = 0
    while start < directory.count, directory.integer(at: start, size: 4) == Signature.entry {
      let field = { [start] (offset: Int, size: Int) in directory.integer(at: start + offset, size: size) }
      let nameEnd = start + 46 + field(28, 2)
      let extraEnd = nameEnd + field(30, 2)
      guard extraEnd <= directory.count else { throw Refusal.damaged("its zip directory is cut short") }
      let name = String(decoding: directory[(start + 46)..<nameEnd], as: UTF8.self)
      var entry = Entry(
        name: name, isEncrypted: field(8, 2) & 1 == 1, method: field(10, 2), checksum: field(16, 4),
        size: field(24, 4), packedSize: field(20, 4), headerOffset: field(42, 4))
      Self.widen(&entry, extra: Array(directory[nameEnd..<extraEnd]))
      entries[Self.key(name)] = entry
      start = extraEnd + field(32, 2)
    }
    guard start > 0 || directory.isEmpty else { throw Refusal.damaged("its zip directory cannot be read") }
  }

  /// In lower case, with forward slashes, sorted.
  var paths: [String] { entries.keys.sorted() }

  func contains(_ path: String) -> Bool { entries[Self.key(path)] != nil }

  /// Nil where there is no such part.
  func open(_ path: String) throws -> PartReader? { try entries[Self.key(path)].map { try PartReader($0, in: source) } }

  /// Writers differ in case, in the slash, and in whether one leads.
  private static func key(_ name: String) -> String {
    String(decoding: name.utf8.map { $0 == "\\" ? UInt8(ascii: "/") : $0.lowercased }.drop { $0 == "/" }, as: UTF8.self)
  }

  private static func directoryRange(in source: any ByteSource) throws -> Range<Int> {
    let fileSize = source.status.size
    // The end record may be followed by a comment of 64 KiB.
    let tail = try source.read(max(0, fileSize - 66_000)..<fileSize)
    guard let end = (0..<max(0, tail.count - 21)).last(where: { tail.integer(at: $0, size: 4) == Signature.end }) else {
      throw Refusal.damaged("its zip directory is missing, as when a download is cut short")
    }
    var (size, offset) = (tail.integer(at: end + 12, size: 4), tail.integer(at: end + 16, size: 4))
    if end >= 20, tail.integer(at: end - 20, size: 4) == Signature.locator64 {
      let start = min(tail.integer(at: end - 12, size: 8), fileSize)
      let record = try source.read(start..<start + 56)
      if record.integer(at: 0, size: 4) == Signature.end64 {
        (size, offset) = (record.integer(at: 40, size: 8), record.integer(at: 48, size: 8))
      }
    }
    guard offset + size <= fileSize else { throw Refusal.damaged("its zip directory lies outside the file") }
    guard size <= 64 << 20 else { throw Failure("this is a zip archive of far too many files to be a workbook") }
    return offset..<offset + size
  }

  private static func widen(_ entry: inout Entry, extra: [UInt8]) {
    var start = 0
    while start < extra.count, extra.integer(at: start, size: 2) != 1 {
      start += 4 + extra.integer(at: start + 2, size: 2)
    }
    start += 4
    func widen(_ field: inout Int) {
      guard field == overflow, start + 8 <= extra.count else { return }
      field = extra.integer(at: start, size: 8)
      start += 8
    }
    widen(&entry.size)
    widen(&entry.packedSize)
    widen(&entry.headerOffset)
  }
}

extension [UInt8] {
  /// Little-endian, with zeros past the end, and capped so that sums of a few cannot overflow.
  func integer(at offset: Int, size: Int) -> Int {
    let value = (0..<size).reduce(UInt64(0)) { $0 | UInt64(self[ifPresent: offset + $1] ?? 0) << (8 * $1) }
    return Int(Swift.min(value, 1 << 50))
  }
}
