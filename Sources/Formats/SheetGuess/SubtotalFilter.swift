import SheetBase
import SheetTable
import SheetValues

/// Finds a `--where` that leaves out a sample's subtotals, and none of its records.
struct SubtotalFilter {
  private static let mostLabels: Int = 3

  private let totals: [LineProfile]
  private let records: [Row]
  private let schema: Schema

  /// `totals` are indexes of `rows`. The last row is no record if it is labelled as they are.
  init(rows: [Row], totals: [Int], schema: Schema) {
    self.totals = LineProfile.of(totals.map { rows[$0] })
    self.schema = schema
    let endsInTotal = LineProfile.of(rows.suffix(1)).contains { Totals.label(of: $0) != nil }
    let others = Set(totals)
    records = rows.indices.dropLast(endsInTotal ? 1 : 0).filter { !others.contains($0) }.map { rows[$0] }
  }

  /// As it is typed in a shell. Nil where no simple test tells the two apart.
  var flag: String? {
    guard let expression = testOfLabels ?? testOfEmptyCell else { return nil }
    return "--where '" + expression.replacing("'", with: "'\\''") + "'"
  }

  private var testOfLabels: String? {
    var tests: [String] = []
    for total in totals {
      guard let column = total.filled.first, let word = Totals.word(in: total.label) else { return nil }
      let test = "not \(name(of: column)) contains \"\(word)\""
      guard !tests.contains(test) else { continue }
      let isInRecords = records.contains { $0[column].lowercased().contains(word.lowercased()) }
      guard !isInRecords, tests.count < Self.mostLabels else { return nil }
      tests.append(test)
    }
    return tests.joined(separator: " and ")
  }

  private var testOfEmptyCell: String? {
    let column = schema.columns.indices.first { column in
      totals.allSatisfy { $0.row[column].trimmed.isEmpty } && !records.contains { Self.isEmpty($0, column) }
    }
    return column.map { "not \(name(of: $0)) is empty" }
  }

  private static func isEmpty(_ row: Row, _ column: Int) -> Bool {
    row.withValue(column) { Word.isMissing($0.trimmed) }
  }

  private func name(of column: Int) -> String { ColumnName.writtenAsOperand(schema[ColumnID(column)].name) }
}
