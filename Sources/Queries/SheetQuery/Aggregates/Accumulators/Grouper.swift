import SheetBase
import SheetTable

/// Puts rows into groups by their keys, on one thread. The groups are numbered as they are met.
///
/// The first key's codes are groups already. Each further key splits them: a pair of a group and a code is a new group.
package final class Grouper {
  package let keys: [ColumnCoder]
  /// One for each key but the first.
  private let splits: [WordIndex]
  private let groups: Buffer<UInt32> = Buffer()

  package init(keys columns: [ColumnID]) {
    keys = columns.map(ColumnCoder.init)
    splits = columns.dropFirst().map { _ in WordIndex() }
  }

  package var groupCount: Int { groupCount(byFirst: keys.count) }
  package var byteCount: Int { (keys.map(\.byteCount) + splits.map(\.byteCount)).reduce(0, +) }

  /// How many groups the first keys make alone.
  package func groupCount(byFirst keyCount: Int) -> Int {
    switch keyCount {
    case 0: 1
    case 1: keys[0].spellings.count
    default: splits[keyCount - 2].count
    }
  }

  /// The result lives until the next call.
  package func group(_ block: Block, kept: RowSet?) -> GroupedBlock {
    groups.count = 0
    groups.append(kept == nil ? 0 : GroupedBlock.noGroup, times: block.count)
    let target = groups.base
    if kept != nil { block.forEachRow(in: kept) { target[$0] = 0 } }
    let rows = GroupedBlock(block: block, groups: target, groupCount: 1)
    for (index, key) in keys.enumerated() {
      key.code(rows)
      let codes = key.codes.base
      guard let split = splits[ifPresent: index - 1] else {
        rows.forEachRow { row, _ in target[row] = codes[row] }
        continue
      }
      rows.forEachRow { row, _ in target[row] = split.number(of: UInt64(first: target[row], second: codes[row])) }
    }
    return GroupedBlock(block: block, groups: target, groupCount: groupCount)
  }

  /// The code that a group has in one of the keys.
  package func code(ofGroup group: Int, inKey key: Int) -> Int {
    var group = group
    var lastKey = keys.count - 1
    while lastKey > key {
      group = Int(splits[lastKey - 1].words[group].first)
      lastKey -= 1
    }
    return key == 0 ? group : Int(splits[key - 1].words[group].second)
  }
}
