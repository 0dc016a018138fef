import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// The columns' types: the sample's guesses, decided again from the whole column wherever that could matter.
package struct ColumnTypes: Sendable {
  let table: any Table
  @Indirect package private(set) var schema: Schema
  /// Those of the texts that expressions over the table have computed, by their source. All threads go by the first.
  let computedTexts: Locked<[String: TypeGuess]> = Locked([:])
  private var settled: [ColumnID: TypeGuess] = [:]

  package init(_ table: any Table) {
    self.table = table
    schema = table.schema
  }

  package subscript(column: ColumnID) -> ValueType { guess(column).type }

  package func guess(_ column: ColumnID) -> TypeGuess { settled[column] ?? schema[column].guess }

  /// For a table with the same rows, and more or fewer computed columns. What is known of the others is kept.
  package func carried(to other: any Table) -> ColumnTypes {
    guard other !== table else { return self }
    var carried = ColumnTypes(other)
    let otherSchema = carried.schema
    carried.settled = settled.filter { column, _ in schema[column] == otherSchema[column] }
    return carried
  }

  /// As `Block.value`, for a row of the table.
  package func withValue(of row: Row, in column: ColumnID, _ body: (Bytes) -> Void) {
    row.withValue(column.index) { body(schema.nullSpellings?.value(of: $0) ?? $0) }
  }

  /// For those of `columns` whose figures are in a unit that their cells need not be in, which unit that is.
  package func noticesOfUnits(in columns: [ColumnID]) -> [Notice] {
    columns.compactMap { guess($0).noticeOfUnit(column: schema[$0].name) }
  }

  /// Whether both read every column of their table by the same type.
  func agree(with other: ColumnTypes) -> Bool {
    [settled.keys, other.settled.keys].joined().allSatisfy { self[$0] == other[$0] }
  }

  package var openChoices: [Notice] { schema.openChoices(settled) }

  /// Runs `body`, which reads `columns` by their types and notes what does not fit, and runs it again if that
  /// changes a type. So a clean column is read once. Returns the result, and what the user should know.
  package mutating func reading<Result>(
    _ columns: [ColumnID], _ work: WorkHandle, _ body: (ColumnTypes, inout Misfits) throws -> Result
  ) throws -> (result: Result, notices: [Notice]) {
    try schema.checkUsable(columns)
    try settle(columns.filter { guess($0).basis != .seen }, work)
    while true {
      var misfits = Misfits()
      let revision = table.revision
      let result = try body(self, &misfits)
      // An operand of a computed column has turned out to need another reading.
      guard revision == table.revision else { continue }
      let before = columns.map { self[$0] }
      // Any value fits a column of text, so only a count can show that it is of another type after all.
      try settle(misfits.doubtedColumns + columns.filter { self[$0].kind == .text }, work)
      guard before == columns.map({ self[$0] }) else { continue }
      return (result, Set(columns).sorted().flatMap { notices(for: $0, misfits) } + misfits.noticesOfComputedTexts)
    }
  }

  /// Reads `columns` whole, so that their types no longer rest on a sample. Returns those that have unreadable values.
  package mutating func verify(_ columns: [ColumnID], _ work: WorkHandle) throws -> [ColumnID] {
    try reading(columns, work) { [table] types, misfits in
      let typed = columns.filter { types[$0].kind != .text }
      guard !typed.isEmpty else { return [] }
      let parts = try Scan(table, columns: typed, work).reduce {
        (vectors: typed.map { ValueVector($0, type: types[$0]) }, misfits: Misfits())
      } visit: { state, block in
        for vector in state.vectors {
          _ = vector.decode(block).keys
          vector.noteMisfits(in: &state.misfits)
        }
      }
      for part in parts { misfits.add(part.misfits) }
      return misfits.doubtedColumns
    }.result
  }

  /// Takes a decision made from evidence that the caller has gathered over the whole column.
  package mutating func settle(_ column: ColumnID, by evidence: TypeEvidence) {
    if guess(column).basis != .given { settled[column] = evidence.guess(guess(column).rules) }
  }

  /// The type that the column has where the user says that it is of numbers. Its values show their unit.
  package func typeAsNumbers(_ column: ColumnID, _ work: WorkHandle) throws -> ValueType {
    guard self[column].kind != .number else { return self[column] }
    var rules = guess(column).rules
    rules.kind = .number
    var own = ColumnTypes(table)
    own.schema.columns[column.index].guess = TypeEvidence().guess(rules)
    try own.settle([column], work)
    return own[column]
  }

  package func notices(for column: ColumnID, _ misfits: Misfits) -> [Notice] {
    let name = schema[column].name
    return guessWithDoubts(column).notices(column: name) + misfits.notices(column, name: name, kind: self[column].kind)
  }

  /// A file may declare a column of numbers to be text. That is looked into only here, where it is about to matter.
  private func guessWithDoubts(_ column: ColumnID) -> TypeGuess {
    let own = guess(column)
    let isDeclaredText = schema.traits.isTyped && own.type.kind == .text && own.basis == .given && own.rules.kind == nil
    guard isDeclaredText else { return own }
    let sampledRows = 32
    let rows = (0..<min(sampledRows, table.extent.rows)).compactMap { table.row(at: $0, showing: [column]) }
    let values = rows.map { $0.value(column.index).trimmed }.filter { !$0.isEmpty }
    var evidence = TypeEvidence()
    for value in values { value.withBytes { evidence.add($0) } }
    guard let example = values.first, evidence.guess().type.kind == .number else { return own }
    return TypeGuess(textThatReadsAsNumbers: example)
  }

  package mutating func settle(_ wanted: [ColumnID], _ work: WorkHandle) throws {
    let columns = Set(wanted).filter { settled[$0] == nil && guess($0).basis != .given }.sorted()
    guard !columns.isEmpty else { return }
    try table.wait(forRows: .max, work)
    // A column of text is read only until its words outweigh whatever the other rows could hold.
    let total = table.extent.rows
    let wordCounts = Locked(columns.map { _ in 0 })
    let isText = columns.map { self[$0].kind == .text }
    @Sendable func isUndecided(_ index: Int) -> Bool {
      !isText[index] || !TypeEvidence.isText(words: wordCounts.with { $0[index] }, of: total)
    }
    let ragged = RaggedColumns(columns)
    var scan = Scan(table, columns: columns, work)
    scan.wants = { _ in columns.indices.contains(where: isUndecided) }
    let parts = try scan.reduce {
      columns.map { _ in TypeEvidence() }
    } visit: { evidence, block in
      let common = ragged.commonOffsets(in: block) { index, row in
        evidence[index].add(
          SpelledValue(value: block.value(row, columns[index].index), shown: block.cell(row, columns[index].index)))
      }
      for index in common where isUndecided(index) {
        let before = evidence[index].words
        evidence[index].add(column: columns[index].index, of: block)
        wordCounts.with { $0[index] += evidence[index].words - before }
      }
    }
    for index in columns.indices where isUndecided(index) {
      settle(columns[index], by: parts.reduce(into: TypeEvidence()) { $0.add($1[index]) })
    }
    for column in columns { settled[column] = guess(column) }
  }
}
