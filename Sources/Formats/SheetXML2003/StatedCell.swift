import SheetBase
import SheetTable
import SheetWorkbook
import SheetXML

/// A `Cell` element, as far as it has been read.
struct StatedCell {
  enum CellType {
    case none, text, number, date, boolean, error

    init(_ name: Bytes) {
      switch name {
      case "Number": self = .number
      case "DateTime": self = .date
      case "Boolean": self = .boolean
      case "Error": self = .error
      default: self = .text
      }
    }
  }

  /// Excel and LibreOffice give these days to a time that has none.
  private static let daysOfTimes: [String] = ["1899-12-31T", "1899-12-30T"]

  let address: Address
  let style: Int
  let formula: [UInt8]
  var type: CellType = .none
  var text: [UInt8] = []

  func add(to sheet: inout HeldSheet) throws {
    try text.withUnsafeBufferPointer { text in
      let (meaning, value) = read(text)
      try formula.withUnsafeBufferPointer { formula in
        try sheet.add(
          meaning, text: value, formula: formula, column: address.column.index, style: style, row: address.number)
      }
    }
  }

  private func read(_ text: Bytes) -> (meaning: HeldSheet.Meaning, value: Bytes) {
    let bare = text.trimmed
    switch type {
    case .text: return (.text, text)
    case _ where bare.isEmpty, .none: return (.empty, .none)
    case .number: return (.spelledNumber, bare)
    case .date: return (.isoDate, Self.shortened(date: bare))
    case .boolean: return (.boolean(bare.isTrue), .none)
    case .error: return (.error, bare)
    }
  }

  /// Without the parts that say nothing, since a cell with no format for dates shows it as it is spelled.
  private static func shortened(date stated: Bytes) -> Bytes {
    func dropping(_ suffix: String, from text: Bytes) -> Bytes {
      text.suffix(suffix.utf8.count).elementsEqual(suffix.utf8) ? text.part(0, text.count - suffix.utf8.count) : text
    }
    let text = dropping(".000", from: stated)
    if let day = daysOfTimes.first(where: { text.starts(with: $0.utf8) }) { return text.part(from: day.utf8.count) }
    return dropping("T00:00:00", from: text)
  }
}
