import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// For `count` and `count(x)`.
final class Counts: Accumulator {
  enum Counted {
    case rows
    /// The filled cells, readable or not.
    case values
    /// The rows in which a test holds.
    case truths
  }

  let counts: Buffer<Int> = Buffer()

  private let counted: Counted

  init(of counted: Counted) { self.counted = counted }

  var byteCount: Int { counts.capacity * MemoryLayout<Int>.stride }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    counts.append(0, times: rows.groupCount - counts.count)
    let counts = counts.base
    switch counted {
    case .rows:
      rows.forEachRow { _, group in counts[group] &+= 1 }
    case .truths:
      let keys = values.keys
      rows.forEachRow { row, group in if keys[row] == ValueKey(true).bits { counts[group] &+= 1 } }
    case .values where values.type.kind == .text:
      let cells = values.cells
      rows.forEachRow { row, group in if !cells[row].trimmed.isEmpty { counts[group] &+= 1 } }
    case .values:
      let keys = values.keys
      rows.forEachRow { row, group in if keys[row] != 0 { counts[group] &+= 1 } }
      values.forEachUnreadCell { row, text in
        if rows.counts(row), values.type.isFilled(text) { counts[Int(rows.groups[row])] &+= 1 }
      }
    }
  }

  static func joined(_ parts: [Partial<Counts>], groupCount: Int, _ work: WorkHandle) -> Counts {
    let joined = Counts(of: parts[0].gathered.counted)
    joined.counts.append(0, times: groupCount)
    for part in parts {
      let own = part.gathered.counts
      part.forEachGroup(upTo: own.count) { group, target in joined.counts[target] += own[group] }
    }
    return joined
  }

  func text(of function: Aggregate.Function, group: Int) -> String { String(counts[group]) }
}
