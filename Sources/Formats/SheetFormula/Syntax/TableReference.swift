import SheetBase
import SheetTable

/// A part of a declared table, as in `Sales[Price]`, `[@Price]` or `Sales[[#Headers],[Jan]:[Mar]]`.
struct TableReference: Sendable {
  private enum Part: String {
    case all = "#all"
    case headers = "#headers"
    case data = "#data"
    case totals = "#totals"
    case thisRow = "#this row"
  }

  /// Nil for the table that the formula stands in.
  private let table: String?
  private var parts: [Part] = []
  /// The first and the last, in lower case. None for all.
  private var columns: [String] = []

  /// `brackets` has the outer ones too.
  init(table: String?, brackets: FormulaText.Token) {
    self.table = table
    var inner = brackets.dropFirst().dropLast()
    if inner.first == "@" {
      parts = [.thisRow]
      inner = inner.dropFirst()
    }
    let isList = inner.first { $0 != .space } == "["
    let items =
      isList ? FormulaText(inner).tokens.filter { $0.first == "[" }.map { $0.dropFirst().dropLast() } : [inner]
    for item in items where !item.isEmpty {
      let text = String(decoding: Self.unescaped(item), as: UTF8.self).lowercased()
      if item.first == "#", let part = Part(rawValue: text.trimmed) { parts.append(part) } else { columns.append(text) }
    }
  }

  func area(in cell: Cell, definitions: Definitions) throws -> Area {
    let declared = definitions.tables.first { candidate in
      table.map { $0 == candidate.name.lowercased() } ?? candidate.area.contains(cell)
    }
    guard let declared else { throw Unknown("names a table that the file does not declare") }
    let whole = declared.area.range
    let data = whole.numbers.dropFirst(declared.hasHeader ? 1 : 0).dropLast(declared.hasTotals ? 1 : 0)
    let numbers = try (parts.isEmpty ? [.data] : parts).flatMap { part -> [Int] in
      switch part {
      case .all: return [whole.numbers.lowerBound, whole.numbers.upperBound]
      case .headers: return declared.hasHeader ? [whole.numbers.lowerBound] : []
      case .totals: return declared.hasTotals ? [whole.numbers.upperBound] : []
      case .data: return [data.first, data.last].compactMap(\.self)
      case .thisRow:
        guard let first = data.first, let last = data.last, (first...last).contains(cell.number) else {
          throw ErrorValue.value
        }
        return [cell.number]
      }
    }
    let offsets = try columns.map { name in
      guard let offset = declared.columns.firstIndex(where: { $0.lowercased() == name }) else {
        throw ErrorValue.reference
      }
      return whole.columns.lowerBound + offset
    }
    guard let top = numbers.min(), let bottom = numbers.max() else { throw ErrorValue.reference }
    let across = (offsets.min() ?? whole.columns.lowerBound)...(offsets.max() ?? whole.columns.upperBound)
    return Area(sheet: declared.area.sheet, CellRange(numbers: top...bottom, columns: across))
  }

  private static func unescaped(_ name: FormulaText.Token) -> [UInt8] {
    var (rest, bytes) = (name, [UInt8]())
    while let byte = rest.popFirst() { bytes.append(byte == "'" ? rest.popFirst() ?? byte : byte) }
    return bytes
  }
}
