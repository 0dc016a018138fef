import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// Makes every check of one table in one scan. It reads again only to find the cells of what that has shown.
struct TableCheck {
  /// What one thread works with.
  private struct Worker {
    let cells: CellCheck
    let spellings: SpellingCounts
  }

  private struct Yield: Sendable {
    var cells: CellCheck.Yield = CellCheck.Yield()
    var hashes: RepeatCheck.Hashes = RepeatCheck.Hashes()
  }

  private let whole: any Table
  private let records: any Table
  private let columns: [ColumnID]
  private let work: WorkHandle

  init(_ table: any Table, _ work: WorkHandle) throws {
    if table.schema.traits.gainsNamedColumns { try table.findAllColumns(work) }
    whole = table
    records = try table.records(work)
    let schema = records.schema
    columns = schema.columnIDs.filter { !schema.foreignColumns.contains($0) && schema[$0].refusal == nil }
    self.work = work
  }

  func findings() throws -> Findings {
    guard !columns.isEmpty, !records.schema.traits.isProse else { return Findings() }
    var types = ColumnTypes(records)
    let repeats = try RepeatCheck(of: records, columns: columns, work)
    let typed = columns.filter { types[$0].kind != .text }
    let ((yield, spellings), _) = try types.reading(typed, work) { types, misfits in
      let found = try scan(types: types, repeats: repeats)
      misfits = found.yield.cells.misfits
      return found
    }
    let extent = try records.finish(work)
    var findings = Findings()
    if let header = whole.schema.report?.raggedHeader {
      findings.add(.ragged) { Finding(.ragged, number: header.number, header.complaint) }
    }
    findings.add(yield.cells.findings(among: extent.rows))
    findings.add(repeats.findings(in: yield.hashes))
    findings.add(try SpellingCounts.findings(of: spellings, in: records, work))
    findings.add(try TotalCheck(whole, types: types).findings(work))
    return findings
  }

  private func scan(types: ColumnTypes, repeats: RepeatCheck) throws -> (yield: Yield, spellings: [SpellingCounts]) {
    let all = Locked(Yield())
    let rules = CellCheck.Rules(of: whole, columns: columns, types: types)
    let texts = columns.filter { types[$0].kind == .text }
    let readsWholeRows = columns.count == records.schema.columns.count
    let workers = try Scan(records, columns: readsWholeRows ? nil : columns, work).inOrder {
      Worker(cells: CellCheck(rules), spellings: SpellingCounts(of: texts))
    } make: { worker, block in
      worker.spellings.add(block)
      return Yield(cells: worker.cells.inspect(block), hashes: repeats.hashes(of: block))
    } take: { _, yield in
      guard let yield else { return }
      all.with { all in
        all.cells.add(yield.cells)
        all.hashes.add(yield.hashes)
      }
    }
    return (all.current, workers.map(\.spellings))
  }
}
