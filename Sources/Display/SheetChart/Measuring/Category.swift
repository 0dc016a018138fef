import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetText
import SheetWork

/// The rows that share their keys, with the sums of some columns.
struct Category: Sendable {
  private static let most: Int = 10_000

  var keys: [String]
  /// Nil for a column in which none of them has a value.
  var sums: [Double?]
  var count: Int = 0
  var firstPosition: Int = .max

  /// In the order of their first rows.
  static func all(by keys: [ColumnID], summing columns: [ColumnID], in rows: Relation, _ work: WorkHandle) throws
    -> [Category]
  {
    let positions = Positions(in: rows)
    let parts = try rows.measuring(columns, with: keys, work) {
      [UInt64: Category]()
    } visit: { found, block, measurements in
      block.forEachRow(in: rows.kept) { row in
        let hash = keys.reduce(0) { block.cell(row, $1.index).hash(seed: $0) }
        found[
          hash, default: Category(keys: keys.map { block.cell(row, $0.index).string }, sums: columns.map { _ in nil })
        ]
        .add(row, of: measurements, position: positions[block.firstRow + row])
      }
      guard found.count <= most else { throw tooMany }
    }
    var byKeys: [[String]: Category] = [:]
    for var category in parts.states.flatMap(\.values) {
      category.keys = category.keys.map(\.canonical)
      if byKeys[category.keys]?.add(category) == nil { byKeys[category.keys] = category }
    }
    guard byKeys.count <= most else { throw tooMany }
    return byKeys.values.sorted { $0.firstPosition < $1.firstPosition }
  }

  private static var tooMany: Failure {
    Failure("over \(most.grouped) bars are too many to draw; filter the rows first")
  }

  private mutating func add(_ row: Int, of measurements: Measurements, position: Int) {
    count += 1
    firstPosition = min(firstPosition, position)
    for (index, values) in measurements.values.enumerated() where !values[row].isNaN {
      sums[index] = (sums[index] ?? 0) + values[row]
    }
  }

  private mutating func add(_ other: Category) {
    count += other.count
    firstPosition = min(firstPosition, other.firstPosition)
    for case (let index, let sum?) in other.sums.enumerated() { sums[index] = (sums[index] ?? 0) + sum }
  }
}
