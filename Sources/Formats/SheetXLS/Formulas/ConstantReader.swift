import SheetBase
import SheetWorkbook

/// Spells a formula's constants, and reads those that lie after its tokens.
struct ConstantReader {
  private enum Kind: Int {
    case empty = 0x00
    case number = 0x01
    case text = 0x02
    case boolean = 0x04
    case error = 0x10
  }

  private static let general: NumberFormat = NumberFormat("General")
  private static let valueSize: Int = 8
  private static let mostColumns: Int = 256

  var extras: Fields
  let version: Version
  let decoder: TextDecoder

  static func spelling(of number: Double) -> String { general.storedText(for: number) }

  static func spelling(of boolean: Bool) -> String { boolean ? "TRUE" : "FALSE" }

  static func spelling(of text: String) -> String {
    "\"" + text.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
  }

  /// As in `{1,2;"a",TRUE}`.
  mutating func array() throws -> String {
    guard version != .biff12 else { return try array(rows: extras.long(), columns: extras.long()) }
    // BIFF8 states one less than each count, and BIFF5 states 0 for the most columns.
    let unstated = version == .biff8 ? 1 : 0
    var columns = try extras.byte() + unstated
    if columns == 0 { columns = Self.mostColumns }
    return try array(rows: extras.word() + unstated, columns: columns)
  }

  private mutating func array(rows rowCount: Int, columns: Int) throws -> String {
    guard columns > 0, columns <= extras.rest.count else { throw Fields.Malformed() }
    var rows: [String] = []
    for _ in 0..<rowCount {
      rows.append(
        try (0..<columns).map { _ in try version == .biff12 ? shortElement() : element() }.joined(separator: ","))
    }
    return "{" + rows.joined(separator: ";") + "}"
  }

  mutating func skipCachedAreas() throws {
    guard version != .biff12 else { return try extras.skip(extras.long() * 16) }
    let areaSize = version == .biff8 ? 8 : 6
    try extras.skip(extras.word() * areaSize)
  }

  /// BIFF12 has other codes, and pads less.
  private mutating func shortElement() throws -> String {
    switch try extras.byte() {
    case 0: Self.spelling(of: try extras.double())
    case 1: Self.spelling(of: try extras.wideString(count: extras.word()))
    case 2: Self.spelling(of: try extras.byte() != 0)
    case 4: try ErrorCode.text(ofCode: extras.long().bits(0...7)).string
    default: throw Fields.Malformed()
    }
  }

  private mutating func element() throws -> String {
    switch Kind(rawValue: try extras.byte()) {
    case .number: return Self.spelling(of: try extras.double())
    case .text: return Self.spelling(of: try decoder.string(version == .biff8 ? .word : .byte, from: &extras))
    case .boolean: return Self.spelling(of: try paddedByte() != 0)
    case .error: return try ErrorCode.text(ofCode: paddedByte()).string
    case .empty:
      try extras.skip(Self.valueSize)
      return ""
    case nil: throw Fields.Malformed()
    }
  }

  private mutating func paddedByte() throws -> Int {
    let value = try extras.byte()
    try extras.skip(Self.valueSize - 1)
    return value
  }
}
