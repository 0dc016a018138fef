import SheetBase
import SheetValues
import SheetWork

/// Spells a table's instants in one zone. Dates alone and times of day alone stay as they are.
package struct ZoneConversion: Sendable {
  private let zone: TimeZone
  /// For the columns whose sample did not tell day from month.
  private var settled: [ColumnID: TypeGuess] = [:]
  private var notices: [Notice] = []

  /// A converted cell cannot be read again in another order, so `table` is read as far as it takes to know the order.
  package init(to zone: TimeZone, of table: any Table, _ work: WorkHandle) throws {
    self.zone = zone
    let schema = table.schema
    for column in schema.columnIDs where schema[column].type.kind == .date {
      var guess = schema[column].guess
      guard guess.basis == .ambiguous else { continue }
      if !table.extent.isOpenPipe { guess = try Self.guessOfOrder(in: column, of: table, work) ?? guess }
      notices += guess.notices(column: schema[column].name)
      guess.basis = .seen
      guess.rules.dateOrder = guess.type.spelling.dateOrder
      settled[column] = guess
    }
  }

  /// Nil where no date proves one.
  private static func guessOfOrder(in column: ColumnID, of table: any Table, _ work: WorkHandle) throws -> TypeGuess? {
    let rules = table.schema[column].guess.rules
    let parts = try Scan(table, columns: [column], work).reduce {
      TypeEvidence()
    } visit: { evidence, block in
      block.forEachCell(in: column.index, usesValues: true) { _, cell in evidence.add(cell.trimmed) }
    }
    let guess = parts.reduce(into: TypeEvidence()) { $0.add($1) }.guess(rules)
    return guess.provesDateOrder ? guess : nil
  }

  /// The other members take a schema that this has made.
  package func converted(_ own: Schema) -> Schema {
    var schema = own
    schema.zone = zone
    schema.notices += notices
    for (column, guess) in settled { schema.columns[column.index].guess = guess }
    return schema
  }

  /// What is looked for may be in a converted cell and nowhere in the file. Bounds hold, since no instant moves.
  package func passedOn(_ request: ScanRequest, schema: Schema) -> ScanRequest {
    guard request.prefilter != nil, !columns(among: request.columns, of: schema).isEmpty else { return request }
    return request.passedOn(columns: request.columns, prefilter: nil, bounds: request.bounds)
  }

  package func convert(_ block: Block, columns wanted: [ColumnID]?, schema: Schema) {
    let columns = columns(among: wanted, of: schema)
    guard !columns.isEmpty else { return }
    if wanted != nil { block.preferVectors(for: wanted, width: schema.columns.count) }
    block.rewriteCells(in: columns) { column, value, text in
      write(value, guess: schema.columns[column].guess, to: text)
    }
  }

  package func converted(_ row: Row, schema: Schema) -> Row {
    var cells = row.cells
    var details = row.details
    var forms = row.forms
    let text = Buffer<UInt8>()
    for column in columns(among: nil, of: schema).map(\.index) where column < row.count {
      text.count = 0
      let guess = schema.columns[column].guess
      guard row.withValue(column, { write(schema.nullSpellings?.value(of: $0) ?? $0, guess: guess, to: text) }) else {
        continue
      }
      cells[column] = text.string
      details[column]?.stored = nil
      if column < forms.count { forms[column].kind = .text }
    }
    var converted = Row(number: row.number, cells: cells)
    converted.details = details
    converted.forms = forms
    return converted
  }

  /// One that was empty in the sample may have instants further on.
  private func columns(among wanted: [ColumnID]?, of schema: Schema) -> [ColumnID] {
    (wanted ?? schema.columnIDs).filter { column in
      guard let guess = schema.columns[ifPresent: column.index]?.guess else { return false }
      return guess.type.kind == .date || (guess.type.kind == .text && guess.basis == .nothing)
    }
  }

  /// Writes nothing, and returns false, for what is no instant.
  private func write(_ value: Bytes, guess: TypeGuess, to text: Buffer<UInt8>) -> Bool {
    let value = value.trimmed
    guard let moment = guess.type.moment(value), moment.hasDate, moment.hasTime else { return false }
    // With no sample to go by, the order of day and month is not known yet.
    guard guess.basis != .nothing || guess.rules.dateOrder != nil || Self.readsAlikeInAnyOrder(value) else {
      return false
    }
    return zone.spell(moment, into: text)
  }

  private static func readsAlikeInAnyOrder(_ value: Bytes) -> Bool {
    Moment(value, order: .dmy) == Moment(value, order: .mdy)
  }
}
