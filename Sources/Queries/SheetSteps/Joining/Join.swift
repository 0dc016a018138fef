import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// Two tables whose keys have been found, and the results that can be made of them.
package struct Join: Sendable {
  package let partners: Partners
  /// Those of the other table's columns that are added.
  private let additions: [LookupTable.Addition]
  /// What is known of the rows of the input so far.
  private var tally: JoinTally?
  /// The same table lets the steps after it go on from where they were.
  private var lookup: LookupTable?

  /// It reads all of `theirs`, and of `input` only what it takes to know the types of the keys.
  package init(_ input: StepResult, with theirs: any Table, on pairs: [JoinKeys.Pair], _ work: WorkHandle) throws {
    var (ourTypes, theirTypes) = (input.relation.types, ColumnTypes(theirs))
    let keys = try JoinKeys(pairs, ours: &ourTypes, theirs: &theirTypes, work)
    partners = try Partners(in: theirs, by: keys, work)
    let added = StepResult(theirs).dataColumns.filter { column in !pairs.contains { $0.theirs == column } }
    // The rows that have partners may be too few to prove what the whole column does.
    try theirTypes.settle(added.filter { theirTypes.guess($0).basis == .ambiguous }, work)
    let schema = input.table.schema
    var names = Set(schema.columns.map(\.name))
    additions = added.map { source in
      var column = theirTypes.schema[source]
      column.guess = theirTypes.guess(source)
      if column.guess.exampleOfCode != nil || column.guess.provesDateOrder { column.guess.basis = .given }
      return (source, schema.adopting(column, besides: &names))
    }
  }

  /// `allowsMany` says whether a row may have several partners.
  mutating func result(of input: StepResult, keeping keep: JoinStep.Keep, allowsMany: Bool, in context: StepContext)
    throws -> StepResult
  {
    let refusesRepeats = !allowsMany && keep != .unmatched
    let rows = keep == .all ? input.relation : input.countedRows
    if keep == .unmatched || keep == .both || (refusesRepeats && (keep == .matched || partners.hasRepeats)) {
      tally = try JoinTally(of: rows, with: partners, after: tally, refusesRepeats: refusesRepeats, context.work)
    }
    var result: StepResult
    if keep == .unmatched, let tally {
      result = input.choosing(rows.narrowed(to: tally.unmatched))
    } else if keep == .both || allowsMany {
      result = try expanded(input, keeping: keep, in: context)
    } else {
      let table = try lookup ?? LookupTable(ours(input.table, context.work), adding: additions, of: partners)
      lookup = table
      let matched = keep == .matched ? tally.map { input.choosing(rows.narrowed(to: $0.matched)) } : nil
      result = (matched ?? input).extended(to: table)
    }
    result.coveredRows = tally?.coveredRows
    if let tally, !result.relation.isWhole { result.relation.cover(tally.coveredRows) }
    result.join = self
    return result
  }

  private func expanded(_ input: StepResult, keeping keep: JoinStep.Keep, in context: StepContext) throws -> StepResult
  {
    // Our rows must not grow past those that were tallied, since the other table's follow them.
    let tallied = keep == .both && input.countedRows.isWhole ? tally?.coveredRows : nil
    let rows = try ours(
      tallied.map { input.relation.subset([0..<$0]).asTable() } ?? input.countedRowsAsTable, context.work)
    let own = rows.schema
    var columns = input.dataColumns.map { (source: ColumnSource<JoinField>.base($0), column: own[$0]) }
    columns += additions.map { (.made(.theirs($0.source)), $0.column) }
    var names = Set(columns.map(\.column.name))
    if keep == .both {
      let match = Column(name: "match", guess: TypeGuess(.text, basis: .given))
      columns.insert((.made(.match), own.adopting(match, besides: &names)), at: 0)
    }
    var schema = own.reshaped(to: columns.map(\.column))
    if partners.table.schema.traits.hasStoredValues { schema.traits.hasStoredValues = true }
    let rule = PartnerRows(partners: partners, keepsUnmatched: keep != .matched, isTyped: own.traits.isTyped)
    let paired = try ExpandedTable(rows, by: rule, schema: schema, sources: columns.map(\.source), context.work)
    guard keep == .both, let tally else {
      return try input.reshaped(into: paired, in: context, trace: paired.cell(behindRow:column:))
    }
    let count = try paired.finish(context.work).rows
    let rest = try ExpandedTable(
      Relation(partners.table).narrowed(to: tally.unusedRows(of: partners)).asTable(),
      by: LoneRows(keys: partners.keys, of: partners.table.schema, in: own), schema: paired.schema,
      sources: paired.schema.columnIDs.map {
        LoneRows.source(for: columns[ifPresent: $0.index]?.source, keys: partners.keys)
      },
      firstNumber: count + 1, context.work)
    try rest.finish(context.work)
    return try input.reshaped(into: StackedTable(paired, over: rest), in: context) { row, column in
      row < count ? paired.cell(behindRow: row, column: column) : nil
    }
  }

  /// Our table, without its words for the empty value where the other has one of them as a value, as `NA` for Namibia.
  private func ours(_ table: any Table, _ work: WorkHandle) throws -> any Table {
    guard let nulls = table.schema.nullSpellings else { return table }
    let sampledRows = 10_000
    let texts = additions.filter { $0.column.type.kind == .text }.map(\.source)
    var hasSuchValue = false
    try partners.table.forEachFirstBlock(rows: sampledRows, columns: texts, work) { block in
      for column in texts {
        block.forEachCell(in: column.index, usesValues: true) { _, value in
          if !value.isEmpty, nulls.value(of: value).isEmpty { hasSuchValue = true }
        }
      }
    }
    return hasSuchValue ? BlankedTable(table, words: nulls) : table
  }
}
