import SheetLayout
import SheetTable

/// Writes the values of options as `OptionParsing` reads them.
enum OptionWriting {
  /// One value with commas in it, or none for an empty list.
  static func list(_ items: [String]) -> [String] { items.isEmpty ? [] : [items.joined(separator: ",")] }

  static func delimiter(_ scalar: Unicode.Scalar) -> String {
    switch scalar {
    case "\t": "tab"
    case " ": "space"
    default: String(scalar)
    }
  }

  static func quote(_ quote: ReadingOptions.Quote) -> String {
    switch quote {
    case .character(let byte): String(Unicode.Scalar(byte))
    case .off: "none"
    }
  }

  static func typeRule(_ rule: ReadingOptions.TypeRule) -> String { "\(rule.column)=\(rule.kind.rawValue)" }

  static func revealed(in reading: ReadingOptions) -> [String] {
    let rows = reading.revealedRows.map { "\($0.lowerBound):\($0.upperBound)" }
    return rows
      + reading.revealedColumns.map { "\(ColumnID($0.lowerBound).letters):\(ColumnID($0.upperBound).letters)" }
  }

  static func spacing(_ gaps: Pair<Int>) -> String { "\(gaps.x)x\(gaps.y)" }

  static func widthRule(_ rule: ViewOptions.Rule<String, ViewOptions.Width>) -> String {
    guard let column = rule.target else { return width(rule.size) }
    return "\(column)=\(width(rule.size))"
  }

  static func heightRule(_ rule: ViewOptions.Rule<Int, Int>) -> String {
    guard let row = rule.target else { return String(rule.size) }
    return "\(row)=\(rule.size)"
  }

  private static func width(_ width: ViewOptions.Width) -> String {
    switch width {
    case .auto: "auto"
    case .fixed(let width): String(width)
    case .percent(let share): share == share.rounded() ? "\(Int(share))%" : "\(share)%"
    case .range(let range): "\(range.lowerBound)..\(range.upperBound)"
    }
  }
}
