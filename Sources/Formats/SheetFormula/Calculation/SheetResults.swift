import SheetBase
import SheetTable

/// What a column had at one time.
struct ColumnValues: Sendable {
  let numbers: [Int32]
  let values: [FormulaValue]

  init(_ column: StoredColumn) { (numbers, values) = (column.numbers, column.values) }

}

/// The cells of one sheet that have been computed or set, for its reader to put in the place of what the file has.
package struct SheetResults: Sendable {
  package struct Entry {
    package let column: Int
    package let value: FormulaValue
    /// Set where the edits have changed it.
    package let old: FormulaValue?
    /// Set where it was edited itself: its formula, or an empty text for none.
    package let typedFormula: String?
  }

  private struct Column: Sendable {
    let index: Int
    let own: ColumnValues
    let states: [StoredColumn.State]
    let old: ColumnValues?
  }

  /// Those of the rows that have any, in order.
  package let numbers: [Int]
  package private(set) var formulaCount: Int = 0
  /// Why a value is not known, as in "rests on Rates!B2, which calls FOO".
  package private(set) var causes: [Address: String] = [:]

  private var columns: [Column] = []
  private let typed: [Address: String]
  private let isEdited: Bool

  package init(of index: Int, in book: Book) throws {
    try book.calculate([index])
    let sheet = try book.sheet(index)
    var numbers: Set<Int> = []
    var said: [Cell?: String] = [:]
    for (place, column) in sheet.columns.enumerated() where column.states.contains(.computed) {
      columns.append(
        Column(
          index: place, own: ColumnValues(column), states: column.states, old: book.unedited?[index][ifPresent: place]))
      for slot in 0..<column.count where column.states[slot] == .computed {
        numbers.insert(Int(column.numbers[slot]))
        if column.formulas[slot] != nil { formulaCount += 1 }
      }
      for (number, unknown) in column.causes {
        // Many cells share the text of one cause.
        let text = unknown.origin.map {
          said[$0] ?? "rests on \(book.definitions.spell(Area($0))), which \(unknown.cause)"
        }
        said[unknown.origin] = text
        causes[Address(number: Int(number), column: ColumnID(place))] = text ?? unknown.cause
      }
    }
    self.numbers = numbers.sorted()
    isEdited = book.unedited != nil
    typed = Dictionary(
      try book.edited.filter { $0.sheet == index }.map { ($0.address, try book.text(ofFormulaAt: $0) ?? "") }
    ) { _, last in last }
  }

  /// From the left.
  package func entries(inRow number: Int) -> [Entry] {
    columns.compactMap { column in
      guard let slot = column.own.numbers.slot(of: number), column.states[slot] == .computed else { return nil }
      let value = column.own.values[slot]
      let old =
        isEdited ? column.old.flatMap { old in old.numbers.slot(of: number).map { old.values[$0] } } ?? .blank : value
      let isSame = old == value || (old.number != nil && value.number != nil && old.order(against: value) == 0)
      return Entry(
        column: column.index, value: value, old: isSame ? nil : old,
        typedFormula: typed.isEmpty ? nil : typed[Address(number: number, column: ColumnID(column.index))])
    }
  }
}
