import SheetTable
import SheetValues
import SheetWork

/// For `sum(x)` and `mean(x)`.
final class Sums: Accumulator {
  private let sums: ExactSums = ExactSums(groupCount: 0)

  /// The joined sums take as much again.
  var byteCount: Int { sums.byteCount * 2 }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    let sums = sums
    sums.grow(to: rows.groupCount)
    let numbers = values.numbers
    rows.forEachRow { row, group in
      if let (digits, exponent) = numbers.short(at: row) {
        sums.add(digits, exponent: exponent, to: group)
      } else if let long = numbers.long(at: row) {
        sums.add(long, to: group)
      }
    }
  }

  static func joined(_ parts: [Partial<Sums>], groupCount: Int, _ work: WorkHandle) -> Sums {
    let joined = Sums()
    joined.sums.grow(to: groupCount)
    for part in parts {
      let own = part.gathered.sums
      part.forEachGroup(upTo: own.groupCount) { group, target in joined.sums.add(group: group, of: own, to: target) }
    }
    return joined
  }

  func text(of function: Aggregate.Function, group: Int) -> String {
    function == .mean ? sums.mean(of: group)?.description ?? "" : sums.plainSum(of: group)
  }
}
