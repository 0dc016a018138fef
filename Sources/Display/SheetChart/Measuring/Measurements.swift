import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

extension ValueType {
  /// Whether its values lie along a line.
  package var isMeasurable: Bool { kind == .number || kind == .date }

  /// Where a value lies along that line: a date in seconds. Nil for one that is empty, unreadable or too large to draw.
  package func measure(_ text: Bytes) -> Double? {
    guard kind == .number else { return moment(text)?.measure }
    let largest = 1e300
    guard let value = number(text)?.approximate, value.magnitude <= largest else { return nil }
    return value
  }
}

extension Moment {
  fileprivate var measure: Double { Double(seconds) + Double(nanoseconds) / 1e9 }
}

/// Some columns of a block as points along a line. One thread fills it again for each block.
final class Measurements {
  /// For each column, a value for each row, which is NaN where there is none or the row is not in view.
  let values: [Buffer<Double>]
  private(set) var misfits: Misfits = Misfits()
  private let columns: [(id: ColumnID, type: ValueType)]
  private let kept: RowSet?

  init(of columns: [ColumnID], in rows: Relation) {
    self.columns = columns.map { ($0, rows.types[$0]) }
    values = columns.map { _ in Buffer() }
    kept = rows.kept
  }

  func read(_ block: Block) {
    for (column, values) in zip(columns, values) {
      values.count = 0
      values.append(.nan, times: block.count)
      block.forEachCell(in: column.id.index, usesValues: true) { row, cell in
        guard kept?.contains(block.firstRow + row) ?? true else { return }
        let text = cell.trimmed
        if let value = column.type.measure(text) { values[row] = value } else { misfits.note(text, in: column.id) }
      }
    }
  }
}

extension Relation {
  /// Folds the blocks of its rows into one state for each thread. `others` may be read from the blocks too.
  func measuring<State>(
    _ columns: [ColumnID], with others: [ColumnID] = [], _ work: WorkHandle, from initial: @Sendable () -> State,
    visit: @Sendable (inout State, Block, Measurements) throws -> Void
  ) throws -> (states: [State], misfits: Misfits) {
    var scan = Scan(table, columns: columns + others, only: kept, work)
    if order != nil { scan.rows = scan.rows.clamped(to: 0..<coveredRows) }
    let parts = try scan.reduce {
      (state: initial(), measurements: Measurements(of: columns, in: self))
    } visit: { part, block in
      part.measurements.read(block)
      try visit(&part.state, block, part.measurements)
    }
    return (parts.map(\.state), parts.reduce(into: Misfits()) { $0.add($1.measurements.misfits) })
  }
}
