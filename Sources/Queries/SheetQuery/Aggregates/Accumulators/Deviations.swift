import SheetTable
import SheetValues
import SheetWork

/// For `stdev(x)`.
final class Deviations: Accumulator {
  private let spreads: ExactDeviations = ExactDeviations(groupCount: 0)

  /// The joined sums take as much again.
  var byteCount: Int { spreads.byteCount * 2 }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    spreads.grow(to: rows.groupCount)
    let numbers = values.numbers
    rows.forEachRow { row, group in
      if let (digits, exponent) = numbers.short(at: row) {
        spreads.add(digits, exponent: exponent, to: group)
      } else if let long = numbers.long(at: row) {
        spreads.add(long, to: group)
      }
    }
  }

  static func joined(_ parts: [Partial<Deviations>], groupCount: Int, _ work: WorkHandle) -> Deviations {
    let joined = Deviations()
    joined.spreads.grow(to: groupCount)
    for part in parts {
      let own = part.gathered.spreads
      part.forEachGroup(upTo: own.groupCount) { group, target in joined.spreads.add(group: group, of: own, to: target) }
    }
    return joined
  }

  func text(of function: Aggregate.Function, group: Int) -> String { spreads.deviation(of: group)?.description ?? "" }
}
