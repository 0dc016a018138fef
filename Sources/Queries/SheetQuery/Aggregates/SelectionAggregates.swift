import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// The count, sum, mean, least and greatest of some cells.
package struct SelectionAggregates: Sendable {
  /// A block of a selection: positions in a relation, and columns.
  package typealias Part = (positions: Range<Int>, columns: [ColumnID])

  private struct Extreme {
    let key: UInt64
    let value: BigDecimal

    func precedes(_ other: Extreme) -> Bool { key == other.key ? value < other.value : key < other.key }
  }

  package private(set) var filled: Int = 0
  package private(set) var sum: ExactSum = ExactSum()
  package private(set) var misfits: Misfits = Misfits()
  /// The decimal mark of the numbers, so that the figures can be spelled like them.
  package private(set) var decimal: DecimalMark = .point
  private var low: Extreme?
  private var high: Extreme?

  package init() {}

  /// Reads the parts on all cores. A cell in several parts counts once.
  package init(_ parts: [Part], in relation: Relation, _ work: WorkHandle) throws {
    let sets = parts.map { (rows: relation.subset([$0.positions]).kept ?? RowSet(), columns: Set($0.columns)) }
    let columns = Set(parts.flatMap(\.columns)).sorted()
    var types = relation.types
    var scan = Scan(relation.table, columns: columns, work)
    scan.rows = 0..<(sets.map(\.rows.bounds.upperBound).max() ?? 0)
    scan.wants = { span in sets.contains { $0.rows.overlaps(span) } }
    let mayHoldNumbers = columns.filter { types[$0].kind == .number || types.guess($0).basis == .nothing }
    self = try types.reading(mayHoldNumbers, work) { types, misfits in
      let aggregates = try scan.reduce(SelectionAggregates.init) { aggregates, block in
        for column in columns {
          let guess = types.guess(column)
          let holders = sets.filter { $0.columns.contains(column) }.map(\.rows)
          block.forEachCell(in: column.index, usesValues: true) { row, cell in
            guard holders.contains(where: { $0.contains(block.firstRow + row) }) else { return }
            aggregates.add(cell, column: column, guess: guess)
          }
        }
      }.reduce(into: SelectionAggregates()) { $0.add($1) }
      misfits = aggregates.misfits
      return aggregates
    }.result
  }

  package var least: BigDecimal? { low?.value }
  package var greatest: BigDecimal? { high?.value }

  /// A number counts in a column of text too, unless the user has said that it is text.
  @inline(__always) package mutating func add(_ cell: Bytes, column: ColumnID, guess: TypeGuess) {
    let text = cell.trimmed
    guard !text.isEmpty else { return }
    filled += 1
    let isNumberColumn = guess.type.kind == .number
    guard isNumberColumn || (guess.type.kind == .text && guess.rules.kind == nil) else { return }
    guard let number = guess.type.number(text), isNumberColumn || number.unit == 0 else {
      if isNumberColumn { misfits.note(text, in: column) }
      return
    }
    sum.add(number, from: text)
    decimal = guess.type.decimal
    let key = number.key
    if let lowKey = low?.key, let highKey = high?.key, key.bits >= lowKey, key.bits <= highKey {
      // An inexact key that ties with an extreme may still stand for a value beyond it.
      guard !key.isExact, key.bits == lowKey || key.bits == highKey else { return }
    }
    widen(toInclude: Extreme(key: key.bits, value: number.exact(from: text)))
  }

  private mutating func add(_ other: SelectionAggregates) {
    filled += other.filled
    sum.add(other.sum)
    misfits.add(other.misfits)
    if other.sum.count > 0 { decimal = other.decimal }
    if let otherLow = other.low { widen(toInclude: otherLow) }
    if let otherHigh = other.high { widen(toInclude: otherHigh) }
  }

  private mutating func widen(toInclude candidate: Extreme) {
    if low.map(candidate.precedes) ?? true { low = candidate }
    if high?.precedes(candidate) ?? true { high = candidate }
  }
}
