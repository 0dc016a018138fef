import SheetBase
import SheetFormula
import SheetTable
import SheetValues

/// A trace as a tree: each cell is indented under the one that leads to it, and can be folded into that.
final class TraceTable: RowwiseTable {
  /// Cells that lie deeper are drawn at this depth, and have no folds of their own.
  private static let deepest: Int = 12
  private static let firstNumber: Int = 2

  let schema: Schema
  let design: SheetDesign?
  private let trace: Trace

  init(_ trace: Trace) {
    self.trace = trace
    var schema = Schema(derived: [
      ("label", .text), ("depth", .number), ("sheet", .text), ("address", .text), ("value", .text), ("formula", .text),
    ])
    schema.columns[0].isDrawing = true
    schema.traits.hasStoredValues = true
    self.schema = schema
    var design = SheetDesign()
    design.rowGroups = Self.groups(of: trace.lines)
    self.design = design
  }

  var extent: Extent { Extent(rows: trace.lines.count, columns: schema.columns.count, phase: .done) }

  func row(at index: Int) -> Row? {
    guard let line = trace.lines[ifPresent: index] else { return nil }
    let address = line.cell.address.description
    let cells = [
      line.label.isEmpty ? address : line.label, String(line.depth), trace.sheets[line.cell.sheet], address, line.shown,
      line.formula.map { "=" + $0 } ?? "",
    ]
    var row = Row(number: index + Self.firstNumber, cells: cells)
    row.details[0, default: CellDetail()].indent = min(line.depth, Self.deepest)
    row.details[1, default: CellDetail()].alignment = .right
    row.details[4, default: CellDetail()].alignment = .right
    if line.stored != line.shown { row.details[4]?.stored = line.stored }
    return row
  }

  /// Outer ones come first.
  private static func groups(of lines: [Trace.Line]) -> [SheetDesign.Group] {
    lines.indices.compactMap { index in
      let depth = lines[index].depth
      guard depth < deepest else { return nil }
      let below = lines[(index + 1)...].prefix { $0.depth > depth }.count
      let number = index + firstNumber
      return below > 0
        ? SheetDesign.Group(members: number + 1...number + below, summary: number, isCollapsed: false) : nil
    }
  }
}
