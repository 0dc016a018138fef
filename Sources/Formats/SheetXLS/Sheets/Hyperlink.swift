import SheetBase
import SheetTable

extension SheetDesign.Link {
  private enum Bit {
    static let hasTarget: Int = 0
    static let hasLocation: Int = 3
    static let hasLabel: Int = 4
    static let hasFrame: Int = 7
    static let targetIsText: Int = 8
  }

  private static let classSize: Int = 16
  private static let versionSize: Int = 4
  /// How the identifiers of the classes of target start.
  private static let webClass: UInt32 = 0x79EA_C9E0
  private static let fileClass: UInt32 = 0x0000_0303

  init(_ record: Record) throws {
    var fields = record.fields
    let range = try CellRange(from: &fields)
    try fields.skip(Self.classSize + Self.versionSize)
    let flags = try fields.long()
    if flags.bit(Bit.hasLabel) { _ = try fields.countedText() }
    if flags.bit(Bit.hasFrame) { _ = try fields.countedText() }
    var target = ""
    if flags.bit(Bit.hasTarget) {
      target = try flags.bit(Bit.targetIsText) ? fields.countedText() : Self.target(from: &fields)
    }
    if flags.bit(Bit.hasLocation) { target += "#" + (try fields.countedText()) }
    guard !target.isEmpty else { throw Fields.Malformed() }
    self.init(range: range, target: target)
  }

  private static func target(from fields: inout Fields) throws -> String {
    switch try fields.take(classSize).integer(UInt32.self, at: 0) {
    case webClass: return try fields.wideText(size: fields.long())
    case fileClass: return try path(from: &fields)
    default: throw Fields.Malformed()
    }
  }

  /// It is stated in single bytes, and again in UTF-16 where those cannot spell it.
  private static func path(from fields: inout Fields) throws -> String {
    let mostLevels = 255
    let levelsUp = String(repeating: "..\\", count: min(try fields.word(), mostLevels))
    let narrow = try fields.take(fields.long()).prefix { $0 != 0 }
    let reservedSize = 24
    try fields.skip(reservedSize)
    guard try fields.long() > 0 else { return levelsUp + String(decoding: narrow.map(UInt16.init), as: UTF16.self) }
    let size = try fields.long()
    _ = try fields.word()  // Always 3.
    return try levelsUp + fields.wideText(size: size)
  }
}

extension Fields {
  /// UTF-16 after the number of its units.
  fileprivate mutating func countedText() throws -> String { try wideText(size: long() * MemoryLayout<UInt16>.size) }

  /// UTF-16, up to any zero.
  fileprivate mutating func wideText(size: Int) throws -> String {
    let bytes = try take(size)
    let units = stride(from: 0, to: size - 1, by: 2).map { bytes.integer(UInt16.self, at: $0) }
    return String(decoding: units.prefix { $0 != 0 }, as: UTF16.self)
  }
}

extension CellRange {
  /// From its first and last row, and then its first and last column.
  init(from fields: inout Fields) throws {
    let top = try fields.word()
    let bottom = try fields.word()
    self.init(Place(row: top, column: try fields.word()).address, Place(row: bottom, column: try fields.word()).address)
  }
}
