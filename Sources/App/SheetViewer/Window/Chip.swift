import SheetBase
import SheetPivot

/// Something that narrows or orders a view. It shows in the title line, and can be removed.
enum Chip: Equatable {
  case filter(Int)
  case having(Int)
  case sort, group, pivot, hiddenColumns, sql

  static func all(of window: Window) -> [Chip] {
    let query = window.options.query
    var chips = query.filters.indices.map(Chip.filter) + query.having.indices.map(Chip.having)
    if !query.sort.isEmpty { chips.append(.sort) }
    if query.group != nil { chips.append(.group) }
    if query.isPivot { chips.append(.pivot) }
    if hiddenColumnCount(in: window) > 0 { chips.append(.hiddenColumns) }
    if window.options.sql != nil { chips.append(.sql) }
    return chips
  }

  func text(in window: Window) -> String {
    let query = window.options.query
    switch self {
    case .filter(let index):
      switch query.filters[index] {
      case .text(let text): return query.matching.isRegex ? "/\(text)/" : "“\(text)”"
      case .expression(let source): return source
      }
    case .sort: return query.sort.map { ($0.isDescending ? "↓ " : "↑ ") + $0.column }.joined(separator: " ")
    case .having(let index): return query.having[index]
    case .group:
      return "by "
        + query.groupKeys(in: window.grid.schema).map { MarkedColumn.period(ofKey: $0) ?? $0 }.joined(separator: ", ")
    case .pivot: return query.pivotSummary
    case .sql: return (window.options.sql ?? "").split(whereSeparator: \.isWhitespace).joined(separator: " ").abridged
    case .hiddenColumns: return "\(Self.hiddenColumnCount(in: window).counted("column")) hidden"
    }
  }

  private static func hiddenColumnCount(in window: Window) -> Int {
    window.grid.extent.columns - window.grid.columns.count
  }
}
