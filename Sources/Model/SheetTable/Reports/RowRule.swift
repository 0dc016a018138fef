import SheetBase

/// What tells the rows that are not data, in a table too long for each to be judged.
package struct RowRule: Sendable {
  /// What the totals of a sample have in common, and none of its records has.
  package struct TotalMark: Hashable, Sendable {
    package enum Label: Hashable, Sendable {
      case equals([UInt8])
      case starts([UInt8])
      case ends([UInt8])
      case any
    }

    package let column: Int
    package let label: Label
    /// One that each record fills.
    package let emptyColumn: Int?

    package init(column: Int, label: Label, emptyColumn: Int?) {
      self.column = column
      self.label = label
      self.emptyColumn = emptyColumn
    }

    package func matches(cell: (Int) -> Bytes) -> Bool {
      if let emptyColumn, !cell(emptyColumn).trimmed.isEmpty { return false }
      let text = cell(column).trimmed
      switch label {
      case .equals(let bytes): return text.elementsEqual(bytes)
      case .starts(let bytes): return text.starts(with: bytes)
      case .ends(let bytes): return text.suffix(bytes.count).elementsEqual(bytes)
      case .any: return true
      }
    }
  }

  /// The trimmed cells of each row of the header, where that is repeated.
  package var headers: [[[UInt8]]] = []
  /// A row that has this cell alone is a heading.
  package var headingColumn: Int?
  package var totals: [TotalMark] = []

  package init() {}

  package var isEmpty: Bool { headers.isEmpty && headingColumn == nil && totals.isEmpty }

  func role(width: Int, cell: (Int) -> Bytes) -> Role {
    if headers.contains(where: { names in names.indices.allSatisfy { cell($0).trimmed.elementsEqual(names[$0]) } }) {
      return .header
    }
    if let headingColumn,
      (0..<max(width, headingColumn + 1)).allSatisfy({ cell($0).trimmed.isEmpty == ($0 != headingColumn) })
    {
      return .heading
    }
    return totals.contains { $0.matches(cell: cell) } ? .total : .data
  }
}
