import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// For `min(x)` and `max(x)`, by the order that a sort has.
final class Extremes: Accumulator {
  /// The rank of a group that has no value yet, which any value beats.
  private static var noRank: UInt64 { .max }

  private let type: ValueType
  private let seeksGreatest: Bool
  /// By group, the best value's *rank*: 64 bits that are lower for a better value, but may tie for two that differ.
  private let ranks: Buffer<UInt64> = Buffer()
  private var texts: [String] = []
  private let writer: KeyWriter = KeyWriter()
  private let keys: (own: Buffer<UInt8>, other: Buffer<UInt8>) = (Buffer(), Buffer())

  init(type: ValueType, seeksGreatest: Bool) {
    self.type = type
    self.seeksGreatest = seeksGreatest
  }

  var byteCount: Int {
    let bytesPerGroup = 96
    return ranks.count * bytesPerGroup
  }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    grow(to: rows.groupCount)
    guard type.kind != .text else {
      let cells = values.cells
      return rows.forEachRow { row, group in offer(cells[row].trimmed, to: group) }
    }
    let keys = values.keys
    rows.forEachRow { row, group in
      if keys[row] != 0, rank(ofKey: keys[row]) <= ranks[group] { offer(values.cells[row].trimmed, to: group) }
    }
  }

  /// The parts may be of columns that are spelled differently.
  static func joined(_ parts: [Partial<Extremes>], groupCount: Int, _ work: WorkHandle) -> Extremes {
    let joined = Extremes(type: parts[0].gathered.type.plain, seeksGreatest: parts[0].gathered.seeksGreatest)
    joined.grow(to: groupCount)
    for part in parts {
      let own = part.gathered
      part.forEachGroup(upTo: own.texts.count) { group, target in
        own.texts[group].withBytes(own.type.plainText).withBytes { joined.offer($0, to: target) }
      }
    }
    return joined
  }

  func text(of function: Aggregate.Function, group: Int) -> String { texts[group] }

  private func grow(to groupCount: Int) {
    ranks.append(Self.noRank, times: groupCount - ranks.count)
    texts += repeatElement("", count: groupCount - texts.count)
  }

  @inline(__always) private func rank(ofKey bits: UInt64) -> UInt64 { seeksGreatest ? ~bits : bits }

  /// `text` is trimmed.
  private func offer(_ text: Bytes, to group: Int) {
    guard !text.isEmpty, let key = key(of: text) else { return }
    let rank = rank(ofKey: key)
    guard rank <= ranks[group] else { return }
    let isTie = rank == ranks[group] && !texts[group].isEmpty
    guard !isTie || texts[group].withBytes({ beats(text, $0) }) else { return }
    ranks[group] = rank
    texts[group] = type.kind == .text ? writer.normalizer.canonical(text).string : text.string
  }

  private func key(of text: Bytes) -> UInt64? {
    guard type.kind == .text else { return type.key(text)?.bits }
    keys.own.count = 0
    writer.normalizer.appendSortKey(text, to: keys.own)
    return keys.own.contents.packed.byteSwapped
  }

  /// The spelling decides between two values that sort alike, so that the threads' order does not.
  private func beats(_ text: Bytes, _ best: Bytes) -> Bool {
    guard !text.equals(best) else { return false }
    for (value, key) in [(text, keys.own), (best, keys.other)] {
      key.count = 0
      _ = writer.append(value, type: type, isDescending: false, to: key)
      key.append(writer.normalizer.canonical(value))
    }
    let order = keys.own.contents.compare(keys.other.contents)
    return seeksGreatest ? order > 0 : order < 0
  }
}
