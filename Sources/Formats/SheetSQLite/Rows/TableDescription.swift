import SheetBase
import SheetTable
import SheetValues

/// What is known of a table before any of its rows.
package struct TableDescription: Sendable {
  /// Types are decided from about so many cells.
  private static let sampledCells: Int = 20_000

  /// What messages call it, as in "table 'orders'". Nil for the result of a query.
  var label: String?
  /// Its columns' names and paths, where they are not the statement's.
  package var columns: [Column]?
  package var facts: [Fact] = []
  package var longNumbers: LongNumbers?
  /// What computing the rows has given rise to so far. It is called on any thread.
  package var notices: @Sendable () -> [Notice] = { [] }
  private let origin: Origin
  private let options: ReadingOptions

  package init(origin: Origin, options: ReadingOptions) {
    self.origin = origin
    self.options = options
  }

  /// `sample` has the first rows, if any have come.
  func schema(of columns: [DeclaredColumn], sample: Block) throws -> Schema {
    var schema = Schema(origin: origin, typed: self.columns ?? columns.map { Column(name: $0.name) })
    schema.nullSpellings = NullSpellings(options.nulls)
    sample.nullSpellings = schema.nullSpellings
    var given: [ColumnID: ValueType.Kind] = [:]
    for rule in options.types where !columns.isEmpty { given[try schema.column(named: rule.column)] = rule.kind }
    let rows = 0..<min(sample.count, Self.sampledCells / max(1, columns.count))
    for id in schema.columnIDs {
      schema.columns[id.index].guess = guess(columns[id.index], at: id.index, given: given[id], rows: rows, of: sample)
    }
    return schema
  }

  private func guess(
    _ column: DeclaredColumn, at index: Int, given: ValueType.Kind?, rows: Range<Int>, of sample: Block
  )
    -> TypeGuess
  {
    var evidence = TypeEvidence()
    var hasNumbers = false
    for row in rows {
      let value = sample.value(row, index).trimmed
      let isNumber = sample.form(row, index).kind == .number
      if isNumber { hasNumbers = true }
      evidence.add(value)
    }
    var rules = TypeRules()
    rules.kind = given
    rules.decimal = hasNumbers ? .point : options.decimal
    rules.dateOrder = options.dateOrder
    rules.allowsCodes = !hasNumbers
    var guess = evidence.guess(rules)
    guard given == nil, !hasNumbers else { return guess }
    if evidence.values == 0 {
      if column.holdsNumbers { guess.type.kind = .number }
      if column.meaning == .truth { guess.type.kind = .boolean }
      return guess
    }
    // SQLite has no dates or booleans of its own, but a text such as 007 was stored as one on purpose.
    let isTextForAnotherType = guess.type.kind == .date || guess.type.kind == .boolean || column.holdsNumbers
    return isTextForAnotherType ? guess : TypeGuess(.text, basis: .given)
  }
}
