import SheetBase
import SheetExport
import SheetQuery
import SheetTable
import SheetWork

/// Writes comparisons as lines of CSV, one for each change.
package struct ChangeList: Sendable {
  private static let heads: [String] = ["change", "key", "old_row", "new_row", "column", "old_value", "new_value"]

  private let emit: @Sendable (Bytes) throws -> Void

  /// Writes the header. With `namesSheets`, every line has to be given a sheet.
  package init(namesSheets: Bool, to emit: @escaping @Sendable (Bytes) throws -> Void) throws {
    self.emit = emit
    try write(namesSheets ? Self.heads + ["sheet"] : Self.heads)
  }

  package func write(addedSheet name: String) throws { try write(["add-sheet", "", "", "", "", "", "", name]) }

  package func write(droppedSheet name: String) throws { try write(["drop-sheet", "", "", "", "", "", "", name]) }

  /// Lists the changes to the rows that `relation`, which has the rows of `diff`, keeps, in its order.
  package func write(_ diff: DiffTable, relation: Relation, sheet: String?, _ work: WorkHandle) throws {
    let encoder = ChangeEncoder(diff, sheet: sheet)
    let comparison = diff.comparison
    // Like the footer, these are left out by a filter.
    let outer = relation.kept == nil ? comparison.outer : OuterRows()
    let output = Buffer<UInt8>()
    encoder.encode(outer: outer.titles + outer.header, to: output)
    try emit(output.contents)
    output.count = 0
    try relation.carried(to: diff).narrowed(to: diff.changedRows).render(
      columns: nil, work, state: { Buffer<UInt8>() },
      encode: { key, block, row, output in
        encoder.encode(diff.change(of: row, in: block), of: LocatedRow(block: block, row: row), key: key, to: output)
      }, emit: emit)
    for row in relation.footer {
      guard let change = row.change else { continue }
      encoder.encode(change, of: LocatedRow(row), key: Buffer(), to: output)
    }
    encoder.encode(outer: outer.notes, to: output)
    for change in comparison.typeChanges {
      encoder.encode("change-type", of: comparison.new.schema[change.column], values: change.types, to: output)
    }
    for id in comparison.columns.added { encoder.encode("add-column", of: comparison.new.schema[id], to: output) }
    for id in comparison.columns.dropped { encoder.encode("drop-column", of: comparison.old.schema[id], to: output) }
    try withExtendedLifetime(output) { try emit(output.contents) }
  }

  private func write(_ cells: [String]) throws { try (CellWriter.csvLine(cells) + "\n").withBytes(emit) }
}
