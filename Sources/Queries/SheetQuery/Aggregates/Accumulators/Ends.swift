import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// For `first(x)` and `last(x)`: of the rows that have a value, in their order.
final class Ends: Accumulator {
  private let type: ValueType
  private let seeksLast: Bool
  private let positions: Buffer<UInt32>?
  /// By group, how far the best row is from the end that is sought.
  let distances: Buffer<Int> = Buffer()
  private var texts: [String] = []

  init(type: ValueType, seeksLast: Bool, positions: Buffer<UInt32>?) {
    self.type = type
    self.seeksLast = seeksLast
    self.positions = positions
  }

  var byteCount: Int {
    let bytesPerGroup = 96
    return distances.count * bytesPerGroup
  }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    grow(to: rows.groupCount)
    let keys = type.kind == .text ? nil : values.keys
    let count = rows.block.count
    // From the sought end, so that few texts are copied.
    for row in (0..<count).lazy.map({ [seeksLast] in seeksLast ? count - 1 - $0 : $0 }) where rows.counts(row) {
      let index = rows.block.firstRow + row
      let position = positions.map { Int($0[index]) } ?? index
      let distance = seeksLast ? -position : position
      let group = Int(rows.groups[row])
      guard distance < distances[group], keys.map({ $0[row] != 0 }) ?? !values.cells[row].trimmed.isEmpty else {
        continue
      }
      distances[group] = distance
      texts[group] = values.cells[row].trimmed.string
    }
  }

  static func joined(_ parts: [Partial<Ends>], groupCount: Int, _ work: WorkHandle) -> Ends {
    let joined = Ends(type: parts[0].gathered.type.plain, seeksLast: parts[0].gathered.seeksLast, positions: nil)
    joined.grow(to: groupCount)
    for part in parts {
      let own = part.gathered
      part.forEachGroup(upTo: own.texts.count) { group, target in
        guard own.distances[group] < joined.distances[target] else { return }
        joined.distances[target] = own.distances[group]
        joined.texts[target] = own.texts[group].withBytes(own.type.plainText)
      }
    }
    return joined
  }

  func text(of function: Aggregate.Function, group: Int) -> String { texts[group] }

  private func grow(to groupCount: Int) {
    distances.append(.max, times: groupCount - distances.count)
    texts += repeatElement("", count: groupCount - texts.count)
  }
}
