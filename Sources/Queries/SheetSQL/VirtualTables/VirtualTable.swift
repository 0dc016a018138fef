import SheetBase
import SheetPlatform
import SheetQuery
import SheetSQLite
import SheetTable
import SheetValues
import SheetWork

/// Any table, as one query sees it under one name.
final class VirtualTable: Sendable {
  /// How many rows say how a column spells its booleans and dates.
  private static let sampledRows: Int = 500
  /// For a pipe, and the least for any table, so that a join never seems cheaper without its index.
  private static let usualRowCount: Double = 1000

  let name: String
  /// Unique even where case is ignored, as it is in SQL.
  let columnNames: [String]
  let estimatedRows: Double
  /// False for a pipe, which may have any number of rows.
  let isSizeKnown: Bool
  let findings: Findings
  let order: InstantOrder
  let traits: [QueryRewriter.Trait]
  let known: VerifiedTypes
  /// Those that the query names, and whose types the user has not given.
  let columnsToVerify: [ColumnID]
  let outline: QueryOutline
  private let readers: [ColumnReader]
  /// The columns whose type the sample has left open, and that only a `*` takes in.
  private let openColumns: Set<ColumnID>
  private let sample: Locked<Block>
  /// Those that can be named, but that `*` leaves out.
  private let unlistedColumns: [ColumnID]

  /// The type rules of `options` may name columns of other tables too.
  init(
    _ given: VerifiedTypes, name: String, unlistedColumns: [ColumnID], options: ReadingOptions, outline: QueryOutline,
    findings: Findings, _ work: WorkHandle
  ) throws {
    let table = given.table
    let block = try Self.sample(of: table)
    let schema = given.types.schema
    guard !schema.columns.isEmpty else {
      throw Failure("table '\(name.abridged)': \(table.extent.failure?.description ?? "it has no columns")")
    }
    self.name = name
    self.unlistedColumns = unlistedColumns
    self.outline = outline
    self.findings = findings
    order = InstantOrder(zone: options.zone)
    let names = schema.columns.map(\.name).uniqueInAnyCase
    columnNames = names
    let extent = table.extent
    let share = extent.phase == .reading ? extent.progress ?? 0 : 1
    isSizeKnown = share > 0
    estimatedRows = Self.usualRowCount + Double(extent.rows) / (isSizeKnown ? share : 1)
    var imposed: [ColumnID: ValueType.Kind] = [:]
    for rule in options.types {
      guard let column = try? schema.column(named: rule.column) else { continue }
      imposed[column] = rule.kind
      findings.noteUse(of: rule)
    }
    let free = schema.columnIDs.filter { imposed[$0] == nil }
    let open = free.filter { [.nothing, .ambiguous].contains(schema[$0].guess.basis) }
    columnsToVerify = free.filter { outline.names(names[$0.index]) && schema[$0].refusal == nil }
    openColumns = Set(open).subtracting(columnsToVerify)
    var settled = given
    try settled.types.settle(open.filter { outline.names(names[$0.index]) }, work)
    known = settled
    readers = try schema.columnIDs.map { column in
      let needsUnit = imposed[column] == .number && outline.names(names[column.index])
      var type = needsUnit ? try settled.types.typeAsNumbers(column, work) : settled.types[column]
      if let kind = imposed[column] { type.impose(kind) }
      return ColumnReader(column, type: type, hasForms: schema.traits.isTyped, sample: block)
    }
    traits = readers.map { $0.trait(hasMisfits: settled.withMisfits.contains($0.column)) }
    sample = Locked(block)
  }

  private var table: any Table { known.table }

  var declaration: String {
    let columns = zip(columnNames, readers).map { name, reader in
      // A declared type would have SQLite compare by what may turn out to be the wrong one.
      let isUnknown = openColumns.contains(reader.column) && reader.type.kind == .text
      let hiding = unlistedColumns.contains(reader.column) ? "HIDDEN " : ""
      return "\(name.quotedAsName) \(hiding)\(isUnknown && !table.schema.traits.isTyped ? "" : reader.declaredType)"
    }
    return "CREATE TABLE x (\(columns.joined(separator: ", ")))"
  }

  /// Hands over `columns` of all rows, in order. They are read on all cores.
  func scan(_ columns: [ColumnID], _ work: WorkHandle, take: @Sendable (Batch) throws -> Void) throws {
    try table.schema.checkUsable(columns)
    let readers = try settledReaders(for: columns, work)
    let summed = readers.indices.filter { outline.mayAddUp(columnNames[readers[$0].column.index]) }
    try Scan(table, columns: columns, work).inOrder {
      readers.map { ValueVector($0.column, type: $0.type) }
    } make: { vectors, block in
      let batch = Batch(firstRow: block.firstRow, rowCount: block.count, columnCount: readers.count)
      let misfits = zip(readers, vectors).map {
        $0.append($1.decode(block), of: block, to: batch, longNumbers: findings.longNumbers)
      }
      for index in summed {
        try findings.noteCurrencies(of: vectors[index], named: columnNames[readers[index].column.index], in: name)
      }
      return (batch, misfits)
    } take: { (_, made: (batch: Batch, misfits: [String?])?) in
      guard let made, made.batch.rowCount > 0 else { return }
      for case (let reader, let misfit?) in zip(readers, made.misfits) {
        findings.noteMisfit(misfit, in: columnNames[reader.column.index], kind: reader.type.kind)
      }
      try take(made.batch)
    }
    try noteEnd()
  }

  private func settledReaders(for columns: [ColumnID], _ work: WorkHandle) throws -> [ColumnReader] {
    var types = known.types
    let open = columns.filter(openColumns.contains)
    _ = try types.reading(open, work) { _, _ in }
    findings.add(table.schema.notices + types.noticesOfUnits(in: columns), about: name)
    return columns.map { column in
      let reader = readers[column.index]
      let guess = types.guess(column)
      let isTypeByFlag = !open.contains(column) && reader.type != guess.type
      if !isTypeByFlag { findings.add(guess.notices(column: columnNames[column.index]), about: name) }
      guard open.contains(column) else { return reader }
      return sample.with { ColumnReader(column, type: guess.type, hasForms: table.schema.traits.isTyped, sample: $0) }
    }
  }

  /// Figures for part of a damaged file would pass for the whole.
  private func noteEnd() throws {
    let extent = table.extent
    if let failure = extent.failure { throw Failure("table '\(name.abridged)': \(failure)") }
    findings.add(extent.notices, about: name)
    guard extent.columns > columnNames.count else { return }
    findings.add([Notice("cells past the first \(columnNames.count.counted("column")) are left out")], about: name)
  }

  private static func sample(of table: any Table) throws -> Block {
    let block = Block()
    block.nullSpellings = table.schema.nullSpellings
    guard table.extent.rows > 0 else { return block }
    let rows = table.span(from: 0).clamped(to: 0..<min(sampledRows, table.extent.rows))
    _ = try table.load(rows, into: block, for: nil)
    return block
  }
}

extension [String] {
  /// A second `name` or `NAME` becomes `name_2` or `NAME_2`.
  var uniqueInAnyCase: [String] {
    let folded = map { $0.lowercased() }
    return zip(self, zip(folded, ColumnName.madeUnique(folded))).map { name, forms in
      name + String(decoding: forms.1.utf8.dropFirst(forms.0.utf8.count), as: UTF8.self)
    }
  }
}
