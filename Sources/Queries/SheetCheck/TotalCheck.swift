import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// Finds the totals that do not add up. Those among the first rows were weighed as their roles were found.
/// Each later one has to be the sum of the records back to the start, to a heading or to another total,
/// unless the first ones have their parts elsewhere.
struct TotalCheck: Sendable {
  /// Some records, and the row that ends them.
  private struct Stretch: Sendable {
    var sums: [Double]
    var end: (role: Role, row: Row)?
  }

  /// What one column's totals have come to.
  private struct Ledger {
    var sum: Double = 0
    /// What `sum` was at the last few headings and totals.
    var marks: [Double] = []
    var rightCount: Int = 0
    var wrong: Findings = Findings()
  }

  private static let mostMarks: Int = 200

  private let table: any Table
  private let types: ColumnTypes
  private let columns: [ColumnID]

  init(_ table: any Table, types: ColumnTypes) {
    self.table = table
    self.types = types
    columns = types.schema.columnIDs.filter { types[$0].kind == .number }
  }

  func findings(_ work: WorkHandle) throws -> Findings {
    guard let report = table.schema.report else { return Findings() }
    var findings = Findings()
    for total in report.area.wrongTotals {
      findings.add(.total) { Self.finding(at: total.address, stated: total.stated, sum: total.sum) }
    }
    guard report.area.margins.isEmpty else { return findings }
    let footer = table.extent.footer.filter { report.area.parts[$0.number] == nil }
    guard report.rule?.totals.isEmpty == false || !footer.isEmpty, !columns.isEmpty else { return findings }
    let ledgers = Locked(columns.map { _ in Ledger() })
    try Scan(table, columns: report.readsCells ? nil : columns, work).inOrder {
      columns.map { ValueVector($0, type: types[$0]) }
    } make: { vectors, block in
      stretches(of: block, vectors: vectors, report: report)
    } take: { _, stretches in
      ledgers.with { for stretch in stretches ?? [] { enter(stretch, in: &$0, judged: report.area.parts) } }
    }
    var closed = ledgers.current
    for row in footer { enter(Stretch(sums: columns.map { _ in 0 }, end: (.total, row)), in: &closed, judged: [:]) }
    // A column whose totals are mostly wrong has rates or means, unless there is only the one total to go by.
    for ledger in closed where ledger.wrong.counts[.total, default: 0] <= max(1, ledger.rightCount) {
      findings.add(ledger.wrong)
    }
    return findings
  }

  private static func finding(at address: Address, stated: String, sum: String) -> Finding {
    Finding(
      .total, number: address.number, column: address.column, "\(stated.abridged), but its parts add up to \(sum)")
  }

  private func stretches(of block: Block, vectors: [ValueVector], report: Report) -> [Stretch] {
    let numbers = vectors.map { $0.decode(block).numbers }
    let empty = Stretch(sums: columns.map { _ in 0 })
    var stretches = [empty]
    for row in 0..<block.count {
      let role = report.role(ofRow: row, of: block, in: report.main)
      guard role == .data else {
        stretches[stretches.count - 1].end = (role, block.row(row))
        stretches.append(empty)
        continue
      }
      for (index, column) in numbers.enumerated() {
        stretches[stretches.count - 1].sums[index] += column.approximate(at: row) ?? 0
      }
    }
    return stretches
  }

  private func enter(_ stretch: Stretch, in ledgers: inout [Ledger], judged: [Int: [Int]]) {
    for (index, column) in columns.enumerated() {
      ledgers[index].sum += stretch.sums[index]
      guard let (role, row) = stretch.end else { continue }
      let namesStatistic = row.cells.contains { StatisticLabel($0) != nil }
      if role == .total, judged[row.number] == nil, !namesStatistic { weigh(row, in: column, against: &ledgers[index]) }
      ledgers[index].marks = ledgers[index].marks.suffix(Self.mostMarks) + [ledgers[index].sum]
    }
  }

  private func weigh(_ row: Row, in column: ColumnID, against ledger: inout Ledger) {
    guard let stated = row.withValue(column.index, { types[column].number($0.trimmed) }) else { return }
    let figure = stated.approximate
    let sums = (ledger.marks.reversed() + [0]).map { ledger.sum - $0 }.filter { $0 != 0 }
    guard let nearest = sums.min(by: { ($0 - figure).magnitude < ($1 - figure).magnitude }) else { return }
    let lastDigit = Numeral(digits: 1, exponent: min(0, Int(stated.exponent))).approximate
    let miss = (nearest - figure).magnitude
    guard miss > lastDigit * 2 + ledger.sum.magnitude * 1e-11 else {
      ledger.rightCount += 1
      return
    }
    // What is far less than the sum of so many rows is a mean, a rate or a count.
    guard ledger.rightCount > 0 || figure.magnitude * 20 > nearest.magnitude else { return }
    let sum = ((nearest / lastDigit).rounded() * lastDigit).withoutBinaryNoise
    ledger.wrong.add(.total) {
      Self.finding(at: Address(number: row.number, column: column), stated: row[column.index].trimmed, sum: sum)
    }
  }
}
