import SheetBase
import SheetQuery
import SheetValues
import SheetWork

/// For `sum(x)` and `mean(x)`, without rounding. A group takes 32 bytes, unless its total is over 38 digits.
final class Sums: Accumulator {
  private let reader: NumberReader
  private let totals: Buffer<RunningTotal> = Buffer()
  /// By group, what did not fit in its total.
  private var spills: [Int: ExactSum] = [:]

  init(_ reader: NumberReader) { self.reader = reader }

  var misfits: Misfits { reader.misfits }

  /// The joined totals take as much again.
  var byteCount: Int { (totals.capacity + totals.count) * MemoryLayout<RunningTotal>.stride }

  func add(_ rows: GroupedBlock) {
    totals.fill(upTo: rows.groupCount, with: RunningTotal())
    let totals = totals.base
    @inline(__always) func addShort(to group: Int, _ number: ShortNumber) {
      totals[group].count &+= 1
      if !totals[group].add(Int128(number.digits), exponent: number.exponent) { spill(number, of: group) }
    }
    reader.forEachNumber(in: rows, short: addShort) { group, number, text in
      totals[group].count &+= 1
      spills[group, default: ExactSum()].add(number, from: text)
    }
  }

  static func figures(of parts: [Sums], by regrouping: Regrouping, _ work: WorkHandle) -> any GroupFigures {
    var joined = JoinedSums(totals: Buffer(repeating: RunningTotal(), count: regrouping.count))
    regrouping.forEachGroup(of: parts) { part, group, target in
      let own = part.totals[group]
      joined.totals[target].count += own.count
      if !joined.totals[target].add(own.digits, exponent: own.exponent) { joined.spill(own.exact, of: target) }
      if let spill = part.spills[group] { joined.spill(spill.total, of: target) }
    }
    return joined
  }

  @inline(never) private func spill(_ number: ShortNumber, of group: Int) {
    spills[group, default: ExactSum()].add(Int128(number.digits), exponent: number.exponent)
  }
}

private struct JoinedSums: GroupFigures {
  let totals: Buffer<RunningTotal>
  var spills: [Int: BigDecimal] = [:]

  mutating func spill(_ value: BigDecimal, of group: Int) { spills[group] = (spills[group] ?? .zero) + value }

  func text(of function: Aggregate.Function, group: Int) -> String {
    let total = totals[group]
    guard total.count > 0 else { return "" }
    let sum = spills[group].map { $0 + total.exact } ?? total.exact
    return (function == .mean ? sum.mean(of: total.count) : sum).description
  }
}

/// The sum of `count` numbers: `digits` times ten to the power of `exponent`, which is the lowest among them.
private struct RunningTotal: BitwiseCopyable {
  var digits: Int128 = 0
  var exponent: Int = 0
  var count: Int = 0

  var exact: BigDecimal { BigDecimal(digits, exponent: exponent) }

  /// False, and nothing is added, where the result would not fit.
  @inline(__always) mutating func add(_ added: Int128, exponent addedExponent: Int) -> Bool {
    guard _fastPath(addedExponent == exponent) else { return addAligned(added, exponent: addedExponent) }
    let (sum, overflows) = digits.addingReportingOverflow(added)
    if !overflows { digits = sum }
    return !overflows
  }

  @inline(never) private mutating func addAligned(_ added: Int128, exponent addedExponent: Int) -> Bool {
    let lowest = digits == 0 ? addedExponent : min(exponent, addedExponent)
    guard let own = digits.movedUp(places: exponent &- lowest),
      let other = added.movedUp(places: addedExponent &- lowest)
    else { return false }
    let (sum, overflows) = own.addingReportingOverflow(other)
    guard !overflows else { return false }
    digits = sum
    exponent = lowest
    return true
  }
}

extension Int128 {
  /// Times a power of ten; nil where that does not fit.
  @inline(__always) fileprivate func movedUp(places: Int) -> Int128? {
    guard self != 0, places != 0 else { return self }
    if let small = Int64(exactly: self), places <= ShortNumber.mostDigits {
      return Int128(small) &* Int128(Number.powersOfTen[places])
    }
    var result = self
    for _ in 0..<places {
      let (product, overflows) = result.multipliedReportingOverflow(by: 10)
      guard !overflows else { return nil }
      result = product
    }
    return result
  }
}
