import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// For `min(x)` and `max(x)`, by the order that a sort has.
final class Extremes: Accumulator {
  /// The rank of a group that has no value yet, which any value beats.
  private static var noRank: UInt64 { .max }

  private(set) var misfits: Misfits = Misfits()
  private let column: ColumnID
  private let type: ValueType
  private let seeksGreatest: Bool
  /// By group, the best value's *rank*: 64 bits that are lower for a better value, but may tie for two that differ.
  private let ranks: Buffer<UInt64> = Buffer()
  private var texts: [String] = []
  private let plainNumbers: PlainNumbers = PlainNumbers()
  private let writer: KeyWriter = KeyWriter()
  private let keys: (own: Buffer<UInt8>, other: Buffer<UInt8>) = (Buffer(), Buffer())

  init(_ column: ColumnID, type: ValueType, seeksGreatest: Bool) {
    self.column = column
    self.type = type
    self.seeksGreatest = seeksGreatest
  }

  var byteCount: Int {
    let bytesPerGroup = 96
    return ranks.count * bytesPerGroup
  }

  func add(_ rows: GroupedBlock) {
    grow(to: rows.groupCount)
    let plainKeys = plainNumbers.keys(of: column, in: rows.block, as: type)
    rows.forEachRow { row, group in
      let isSurelyWorse = plainKeys[row] != 0 && rank(ofKey: plainKeys[row]) > ranks[group]
      if !isSurelyWorse { offer(rows.block.value(row, column.index).trimmed, to: group) }
    }
  }

  static func figures(of parts: [Extremes], by regrouping: Regrouping, _ work: WorkHandle) -> any GroupFigures {
    let joined = Extremes(parts[0].column, type: parts[0].type, seeksGreatest: parts[0].seeksGreatest)
    joined.grow(to: regrouping.count)
    regrouping.forEachGroup(of: parts) { part, group, target in
      part.texts[group].withBytes { joined.offer($0, to: target) }
    }
    return SpelledFigures(texts: joined.texts.map { $0.withBytes(joined.type.plainText) })
  }

  private func grow(to groupCount: Int) {
    ranks.fill(upTo: groupCount, with: Self.noRank)
    texts += repeatElement("", count: groupCount - texts.count)
  }

  @inline(__always) private func rank(ofKey bits: UInt64) -> UInt64 { seeksGreatest ? ~bits : bits }

  /// `text` is trimmed.
  private func offer(_ text: Bytes, to group: Int) {
    guard !text.isEmpty else { return }
    guard let key = key(of: text) else { return misfits.note(text, in: column) }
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
