import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

extension ValueType {
  /// Whether its values lie along a line.
  package var isMeasurable: Bool { kind == .number || kind == .date }

  /// Where a value lies along that line. Nil for one that is empty, unreadable or too large to draw.
  package func measure(_ text: Bytes) -> Double? {
    kind == .number ? number(text).flatMap { measure(of: $0.approximate) } : moment(text)?.measure
  }

  /// A percentage is drawn as it is spoken of.
  func measure(of number: Double) -> Double? {
    let largest = 1e300
    guard number.magnitude <= largest else { return nil }
    return unit.isPercent ? BigDecimal(number)?.shifted(by: 2).approximate : number
  }
}

extension Moment {
  /// In seconds.
  fileprivate var measure: Double? { isInfinite ? nil : Double(seconds) + Double(nanoseconds) / 1e9 }
}

/// Some columns of a block as points along a line. One thread fills it again for each block.
final class Measurements {
  /// For each column, a value for each row, which is NaN where there is none or the row is not in view.
  let values: [Buffer<Double>]
  private(set) var misfits: Misfits = Misfits()
  /// For each column, those that its amounts have been in.
  private(set) var currencies: [[Currency]]
  private let vectors: [ValueVector]
  private let kept: RowSet?

  init(of columns: [ColumnID], in rows: Relation) {
    vectors = columns.map { ValueVector($0, type: rows.types[$0]) }
    values = columns.map { _ in Buffer() }
    currencies = columns.map { _ in [] }
    kept = rows.kept
  }

  func read(_ block: Block) {
    for (index, (vector, values)) in zip(vectors, values).enumerated() {
      values.count = 0
      values.append(.nan, times: block.count)
      if vector.decode(block).type.kind == .number {
        let numbers = vector.numbers
        block.forEachRow(in: kept) {
          values[$0] = numbers.approximate(at: $0).flatMap(vector.type.measure(of:)) ?? .nan
        }
        noteCurrencies(ofColumn: index)
      } else {
        let moments = vector.moments
        block.forEachRow(in: kept) { values[$0] = moments[$0]?.measure ?? .nan }
      }
      block.forEachRow(in: kept) { row in
        if values[row].isNaN { misfits.note(vector.cells[row].trimmed, in: vector.column) }
      }
    }
  }

  private func noteCurrencies(ofColumn index: Int) {
    let usual = vectors[index].type.unit.currency
    let own = vectors[index].currencies()
    guard own != nil || (usual != .none && !currencies[index].contains(usual)) else { return }
    for (row, value) in values[index].contents.enumerated() where !value.isNaN {
      let currency = (own?[row] ?? .none).or(usual)
      if currency != .none, !currencies[index].contains(currency) { currencies[index].append(currency) }
    }
  }
}

extension Relation {
  /// Of the rows that it has a position for.
  func scan(_ columns: [ColumnID], _ work: WorkHandle) -> Scan {
    var scan = Scan(table, columns: columns, only: kept, work)
    if order != nil { scan.rows = scan.rows.clamped(to: 0..<coveredRows) }
    return scan
  }

  /// Folds the blocks of its rows into one state for each thread. `others` may be read from the blocks too.
  func measuring<State>(
    _ columns: [ColumnID], with others: [ColumnID] = [], _ work: WorkHandle, from initial: @Sendable () -> State,
    visit: @Sendable (inout State, Block, Measurements) throws -> Void
  ) throws -> (states: [State], misfits: Misfits) {
    let parts = try scan(columns + others, work).reduce {
      (state: initial(), measurements: Measurements(of: columns, in: self))
    } visit: { part, block in
      part.measurements.read(block)
      try visit(&part.state, block, part.measurements)
    }
    return (parts.map(\.state), parts.reduce(into: Misfits()) { $0.add($1.measurements.misfits) })
  }
}
