import SheetBase
import SheetIO
import SheetPlatform

/// The directory of a zip file, Zip64 included.
package struct ZipArchive: Sendable {
  package struct Entry: Sendable {
    /// As the directory spells it.
    package var name: String
    package var isEncrypted: Bool
    package var method: Int
    package var checksum: Int
    package var size: Int
    package var packedSize: Int
    var headerOffset: Int

    /// Past this it is taken for a bomb.
    package var largestSize: Int { max(100 << 20, packedSize * 1000) }
  }

  package typealias Translation = @Sendable (_ part: String) -> (any Converter)?

  let source: any ByteSource
  let wording: ZipWording
  let allowsHugeParts: Bool
  /// In the directory's order.
  package private(set) var files: [Entry] = []
  /// False where damage has ended the directory early, so that files may be missing.
  package private(set) var isWhole: Bool = true
  /// What a part is turned into as it is read, by its name.
  package var translation: Translation?
  private var entries: [String: Entry] = [:]

  enum Signature {
    static let part: Int = 0x0403_4B50
    static let entry: Int = 0x0201_4B50
    static let signed: Int = 0x0505_4B50
    static let end: Int = 0x0605_4B50
    static let end64: Int = 0x0606_4B50
    static let locator64: Int = 0x0706_4B50
    /// One of them starts an archive that was allowed to span several disks.
    static let spanningMarks: [Int] = [0x0807_4B50, 0x3030_4B50]
  }

  /// Of the records, without the names and comments that follow them.
  enum Size {
    static let part: Int = 30
    static let entry: Int = 46
    static let end: Int = 22
    static let end64: Int = 56
    static let locator64: Int = 20
  }

  /// Stands in a field whose value is in the Zip64 record.
  static let overflow: Int = 0xFFFF_FFFF
  static let zip64ExtraID: Int = 1
  private static let largestDirectory: Int = 64 << 20
  /// Enough for the end record and the comment of 64 KiB that may follow it.
  private static let tailSize: Int = 66_000

  /// `source` is complete. Parts of over 4 GiB are refused unless it `allowsHugeParts`.
  package init(_ source: any ByteSource, wording: ZipWording, allowsHugeParts: Bool = false) throws {
    self.allowsHugeParts = allowsHugeParts
    self.source = source
    self.wording = wording
    let directory = try source.read(directoryRange())
    var start = 0
    while start < directory.count, directory.integer(at: start, size: 4) == Signature.entry {
      let (entry, end) = try self.entry(at: start, in: directory)
      entries[Self.key(entry.name)] = entry
      files.append(entry)
      start = end
    }
    isWhole = start >= directory.count || directory.integer(at: start, size: 4) == Signature.signed
    guard start > 0 || directory.isEmpty else { throw wording.damaged("its zip directory cannot be read") }
  }

  /// In lower case, with forward slashes, sorted.
  package var paths: [String] { entries.keys.sorted() }

  package func contains(_ path: String) -> Bool { entries[Self.key(path)] != nil }

  /// Nil where there is no such part.
  package func open(_ path: String) throws -> PartReader? {
    try entries[Self.key(path)].map(open)
  }

  package func open(_ entry: Entry) throws -> PartReader { try PartReader(entry, in: self) }

  /// Whether `head` is how a zip file starts.
  package static func isSignature(_ head: [UInt8]) -> Bool {
    let first = head.integer(at: 0, size: 4)
    guard !Signature.spanningMarks.contains(first) else { return head.integer(at: 4, size: 4) == Signature.part }
    return first == Signature.part || first == Signature.end
  }

  /// The paths in the parts' own headers among the first bytes, which tell what a file was whose directory is lost.
  package static func leadingPaths(in source: any ByteSource) throws -> [String] {
    let searchedSize = 256 << 10
    let longestName = 256
    let head = try source.read(0..<searchedSize)
    return head.indices.filter { head[$0] == "P" && head.integer(at: $0, size: 4) == Signature.part }.map { start in
      let nameSize = min(head.integer(at: start + 26, size: 2), longestName)
      return key(String(decoding: head.dropFirst(start + Size.part).prefix(nameSize), as: UTF8.self))
    }
  }

  /// Writers differ in case, in the slash, and in whether one leads.
  private static func key(_ name: String) -> String {
    let bytes = name.utf8.map { $0 == "\\" ? UInt8(ascii: "/") : $0.lowercased }
    return String(decoding: bytes.drop { $0 == "/" }, as: UTF8.self)
  }

  /// The format's own encoding is that of DOS, but writers use UTF-8 whether or not they flag it.
  private static func name(_ bytes: [UInt8]) -> String {
    if let name = String(validating: bytes, as: UTF8.self) { return name }
    var converted: [UInt8] = []
    try? bytes.withUnsafeBufferPointer { try Transcoder(from: "CP437").convert($0) { converted += $0 } }
    return String(decoding: converted.isEmpty ? bytes : converted, as: UTF8.self)
  }

  private func entry(at start: Int, in directory: [UInt8]) throws -> (entry: Entry, end: Int) {
    func field(at offset: Int, size: Int) -> Int { directory.integer(at: start + offset, size: size) }
    let flags = field(at: 8, size: 2)
    let nameStart = start + Size.entry
    let nameEnd = nameStart + field(at: 28, size: 2)
    let extraEnd = nameEnd + field(at: 30, size: 2)
    let commentEnd = extraEnd + field(at: 32, size: 2)
    guard extraEnd <= directory.count else { throw wording.damaged("its zip directory is cut short") }
    var entry = Entry(
      name: Self.name(Array(directory[nameStart..<nameEnd])),
      isEncrypted: flags & 1 == 1,
      method: field(at: 10, size: 2),
      checksum: field(at: 16, size: 4),
      size: field(at: 24, size: 4),
      packedSize: field(at: 20, size: 4),
      headerOffset: field(at: 42, size: 4))
    Self.widen(&entry, extra: Array(directory[nameEnd..<extraEnd]))
    return (entry, commentEnd)
  }

  private func directoryRange() throws -> Range<Int> {
    let fileSize = source.status.size
    let tail = try source.read(max(0, fileSize - Self.tailSize)..<fileSize)
    let candidates = 0..<max(0, tail.count - Size.end + 1)
    guard let endRecord = candidates.last(where: { tail.integer(at: $0, size: 4) == Signature.end }) else {
      throw wording.damaged("its zip directory is missing, as when a download is cut short")
    }
    var size = tail.integer(at: endRecord + 12, size: 4)
    var offset = tail.integer(at: endRecord + 16, size: 4)
    let locator = endRecord - Size.locator64
    if locator >= 0, tail.integer(at: locator, size: 4) == Signature.locator64 {
      let start = min(tail.integer(at: locator + 8, size: 8), fileSize)
      let record = try source.read(start..<start + Size.end64)
      if record.integer(at: 0, size: 4) == Signature.end64 {
        size = record.integer(at: 40, size: 8)
        offset = record.integer(at: 48, size: 8)
      }
    }
    guard offset + size <= fileSize else { throw wording.damaged("its zip directory lies outside the file") }
    guard size <= Self.largestDirectory else {
      throw Failure("this is a zip archive of far too many files to be read")
    }
    return offset..<offset + size
  }

  /// Replaces the fields that overflowed. `extra` is a run of blocks, each after two bytes of ID and two of size.
  private static func widen(_ entry: inout Entry, extra: [UInt8]) {
    var start = 0
    while start < extra.count, extra.integer(at: start, size: 2) != zip64ExtraID {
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
    var value: UInt64 = 0
    for index in 0..<size { value |= UInt64(self[ifPresent: offset + index] ?? 0) << (8 * index) }
    return Int(Swift.min(value, 1 << 50))
  }
}
