import SheetBase
import SheetQuery
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// A count for each group.
private struct Counts: GroupFigures {
  let counts: Buffer<Int>

  init(groupCount: Int) { counts = Buffer(repeating: 0, count: groupCount) }

  init(adding parts: [Buffer<Int>], by regrouping: Regrouping) {
    self.init(groupCount: regrouping.count)
    regrouping.forEachGroup(of: parts) { part, group, target in counts[target] += part[group] }
  }

  func text(of function: Aggregate.Function, group: Int) -> String { String(counts[group]) }
}

/// For `count`.
final class RowCounts: Accumulator {
  let counts: Buffer<Int> = Buffer()
  let misfits: Misfits = Misfits()

  var byteCount: Int { counts.capacity * MemoryLayout<Int>.stride }

  func add(_ rows: GroupedBlock) {
    counts.fill(upTo: rows.groupCount, with: 0)
    let counts = counts.base
    rows.forEachRow { _, group in counts[group] &+= 1 }
  }

  static func figures(of parts: [RowCounts], by regrouping: Regrouping, _ work: WorkHandle) -> any GroupFigures {
    Counts(adding: parts.map(\.counts), by: regrouping)
  }
}

/// For `count(x)`: the filled cells, readable or not.
final class ValueCounts: Accumulator {
  private(set) var misfits: Misfits = Misfits()
  private let counts: Buffer<Int> = Buffer()
  private let column: ColumnID
  private let type: ValueType

  init(_ column: ColumnID, type: ValueType) {
    self.column = column
    self.type = type
  }

  var byteCount: Int { counts.capacity * MemoryLayout<Int>.stride }

  func add(_ rows: GroupedBlock) {
    counts.fill(upTo: rows.groupCount, with: 0)
    let counts = counts.base
    let type = type
    rows.forEachCell(in: column) { _, group, cell in
      if type.counts(cell.trimmed, in: column, misfits: &misfits) { counts[group] &+= 1 }
    }
  }

  static func figures(of parts: [ValueCounts], by regrouping: Regrouping, _ work: WorkHandle) -> any GroupFigures {
    Counts(adding: parts.map(\.counts), by: regrouping)
  }
}

/// For `distinct(x)`: the different spellings among the filled cells.
final class DistinctCounts: Accumulator {
  /// The joined spellings and pairs take as much again.
  private static var copies: Int { 2 }

  private(set) var misfits: Misfits = Misfits()
  private let column: ColumnID
  private let type: ValueType
  private let coder: ColumnCoder
  /// By code, whether the spelling is one that the type reads.
  private let isReadable: Buffer<Bool> = Buffer()
  /// Of a group and a code.
  private let pairs: WordIndex = WordIndex()

  init(_ column: ColumnID, type: ValueType) {
    self.column = column
    self.type = type
    coder = ColumnCoder(column, usesValues: true)
  }

  var byteCount: Int { (coder.byteCount + pairs.byteCount) * Self.copies }

  func add(_ rows: GroupedBlock) {
    coder.code(rows)
    for code in isReadable.count..<coder.spellings.count {
      isReadable.append(type.key(coder.spellings[code].trimmed) != nil)
    }
    let codes = coder.codes.base
    rows.forEachRow { row, group in
      let code = Int(codes[row])
      guard isReadable[code] || type.counts(coder.spellings[code].trimmed, in: column, misfits: &misfits) else {
        return
      }
      _ = pairs.number(of: UInt64(first: UInt32(truncatingIfNeeded: group), second: codes[row]))
    }
  }

  static func figures(of parts: [DistinctCounts], by regrouping: Regrouping, _ work: WorkHandle) throws
    -> any GroupFigures
  {
    let normalizer = TextNormalizer()
    let spellings = TextIndex()
    let pairs = Buffer<UInt64>()
    for (part, targets) in zip(parts, regrouping.targets) {
      try work.check()
      let own = part.coder.spellings
      let numbers = (0..<own.count).map { spellings.number(of: normalizer.canonical(own[$0])) }
      for pair in part.pairs.words.contents {
        pairs.append(UInt64(first: targets[Int(pair.first)], second: numbers[Int(pair.second)]))
      }
    }
    let result = Counts(groupCount: regrouping.count)
    let order = try RadixSort.order(of: pairs, work)
    var previous: UInt64?
    for position in 0..<order.count {
      let pair = pairs[Int(order[position])]
      if pair != previous { result.counts[Int(pair.first)] += 1 }
      previous = pair
    }
    return result
  }
}

extension ValueType {
  /// Whether trimmed `text` is filled. It is noted if it cannot be read.
  @inline(__always) fileprivate func counts(_ text: Bytes, in column: ColumnID, misfits: inout Misfits) -> Bool {
    guard kind != .text else { return !text.isEmpty }
    guard key(text) == nil else { return true }
    misfits.note(text, in: column)
    return isFilled(text)
  }
}
