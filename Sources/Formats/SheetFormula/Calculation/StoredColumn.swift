import SheetBase
import SheetTable

/// The cells that one column has, from the top. Each is known by its *slot*, which counts only those.
final class StoredColumn {
  enum State: UInt8 {
    case stored, computed
    /// It has yet to be computed.
    case dirty
    /// It waits for the cells that it reads.
    case active
  }

  /// What some neighbouring slots come to.
  struct RunSummary {
    var summary: Summary = Summary()
    var firstUnknown: Int?

    mutating func add(_ later: RunSummary) {
      summary.add(later.summary)
      firstUnknown = firstUnknown ?? later.firstUnknown
    }
  }

  /// The rows that have each value, for the slots from one on.
  private struct Index {
    var numbers: [FormulaValue: [Int32]] = [:]
    var end: Int
  }

  static let bytesPerCell: Int = 64
  /// How many slots the blocks of each size have.
  private static let blockLengths: [Int] = [1 << 15, 1 << 10, 1 << 5]
  private static let mostIndexes: Int = 4

  private(set) var numbers: [Int32] = []
  private(set) var values: [FormulaValue] = []
  private(set) var styles: [Int32] = []
  private(set) var states: [State] = []
  var formulas: [Formula?] = []
  /// By row number: the array formula that fills a cell, and why a value is not known.
  var anchors: [Int32: Address] = [:]
  private(set) var causes: [Int32: Unknown] = [:]

  private var waiting: SlotSet = SlotSet()
  private var blocks: [[RunSummary?]] = []
  /// By their first slots. One that is asked for only once is not made.
  private var indexes: [Int: Index] = [:]
  private var lastIndexStart: Int?

  var count: Int { numbers.count }

  /// Below all that it has. Call `restart` after the last.
  func append(_ value: FormulaValue, number: Int, style: Int, formula: Formula?, state: State) {
    numbers.append(Int32(clamping: number))
    values.append(value)
    styles.append(Int32(clamping: style))
    formulas.append(formula)
    states.append(state)
  }

  /// Adds empty cells for those of the numbers that it lacks, each in the style of the cell above. Call `restart` after it.
  func makeRoom(for wanted: [Int]) {
    let new = wanted.filter { slot(of: $0) == nil }.sorted()
    guard let first = new.first else { return }
    let start = firstSlot(from: first)
    let old = (numbers[start...], values[start...], styles[start...], formulas[start...], states[start...])
    let moved = count - start
    numbers.removeLast(moved)
    values.removeLast(moved)
    styles.removeLast(moved)
    formulas.removeLast(moved)
    states.removeLast(moved)
    var next = start
    for number in new + [.max] {
      while next < old.0.endIndex, old.0[next] < number {
        append(old.1[next], number: Int(old.0[next]), style: Int(old.2[next]), formula: old.3[next], state: old.4[next])
        next += 1
      }
      if number != .max, numbers.last != Int32(number) {
        append(.blank, number: number, style: Int(styles.last ?? 0), formula: nil, state: .stored)
      }
    }
  }

  /// Call `restart` after the last.
  func markDirty(_ slot: Int) { states[slot] = .dirty }
  func markActive(_ slot: Int) { states[slot] = .active }

  /// Drops all that was worked out from the values.
  func restart() {
    waiting = SlotSet(count: count) { states[$0] == .dirty || states[$0] == .active }
    forget()
  }

  func forget() {
    blocks = []
    indexes = [:]
  }

  func settle(_ slot: Int, to value: FormulaValue, cause: Unknown? = nil, state: State = .computed) {
    values[slot] = value
    states[slot] = state
    if cause != nil || !causes.isEmpty { causes[numbers[slot]] = cause }
    waiting.remove(slot)
  }

  /// The first from `slot` on that is dirty or active, or else `count`.
  func firstWaiting(from slot: Int) -> Int { waiting.first(from: slot) }

  /// That of the row, or of the next that it has.
  func firstSlot(from number: Int) -> Int { numbers.firstSlot(from: number) }

  func slot(of number: Int) -> Int? { numbers.slot(of: number) }

  func slots(of range: ClosedRange<Int>) -> Range<Int> {
    firstSlot(from: range.lowerBound)..<firstSlot(from: range.upperBound + 1)
  }

  /// Any range takes a few steps, since what whole blocks come to is kept. None of the slots is dirty.
  func block(of slots: Range<Int>, level: Int = 0) -> RunSummary {
    var whole = RunSummary()
    guard level < Self.blockLengths.count else {
      for slot in slots {
        whole.summary.add(values[slot])
        if whole.firstUnknown == nil, values[slot].error == .unknown { whole.firstUnknown = slot }
      }
      return whole
    }
    let length = Self.blockLengths[level]
    let inner =
      (slots.lowerBound + length - 1)
      / length..<max(slots.upperBound / length, (slots.lowerBound + length - 1) / length)
    guard !inner.isEmpty else { return block(of: slots, level: level + 1) }
    if blocks.isEmpty { blocks = Self.blockLengths.map { Array(repeating: nil, count: count / $0) } }
    whole = block(of: slots.lowerBound..<inner.lowerBound * length, level: level + 1)
    for index in inner {
      let own = blocks[level][index] ?? block(of: index * length..<(index + 1) * length, level: level + 1)
      blocks[level][index] = own
      whole.add(own)
    }
    whole.add(block(of: inner.upperBound * length..<slots.upperBound, level: level + 1))
    return whole
  }

  /// The numbers of the rows among `slots` whose values have that key. Nil where an index is not worth making.
  func numbers(keyed key: FormulaValue, among slots: Range<Int>, keying: (FormulaValue) -> FormulaValue) -> [Int32]
    .SubSequence?
  {
    let start = slots.lowerBound
    if indexes[start] == nil {
      defer { lastIndexStart = start }
      guard slots.count > Self.blockLengths[2], lastIndexStart == start || indexes.isEmpty else { return nil }
      if indexes.count >= Self.mostIndexes { indexes = [:] }
      indexes[start] = Index(end: start)
    }
    for slot in stride(from: indexes[start]?.end ?? start, to: slots.upperBound, by: 1) {
      indexes[start]?.numbers[keying(values[slot]), default: []].append(numbers[slot])
      indexes[start]?.end = slot + 1
    }
    let all = indexes[start]?.numbers[key] ?? []
    return all[..<(slots.isEmpty ? 0 : all.indices.firstIndex { all[$0] > numbers[slots.upperBound - 1] })]
  }
}

extension [Int32] {
  /// In rising row numbers. Most columns have no gaps, so a guess comes first.
  func firstSlot(from number: Int) -> Int {
    guard let last, number <= last else { return count }
    let guess = count - 1 - (Int(last) - number)
    if guess >= 0, self[guess] == number { return guess }
    return indices.firstIndex { self[$0] >= number }
  }

  func slot(of number: Int) -> Int? {
    let slot = firstSlot(from: number)
    return slot < count && self[slot] == number ? slot : nil
  }
}

/// Some slots, which can only be taken away. Finding the next takes nearly constant time, however many have gone.
struct SlotSet {
  /// A member points at itself, and any other slot at a later one. The last stands for the end.
  private var next: [Int32] = [0]

  init() {}

  init(count: Int, has: (Int) -> Bool) { next = (0...count).map { Int32($0 == count || has($0) ? $0 : $0 + 1) } }

  mutating func remove(_ slot: Int) {
    if next[slot] == slot { next[slot] += 1 }
  }

  mutating func first(from start: Int) -> Int {
    var slot = start
    while next[slot] != slot {
      next[slot] = next[Int(next[slot])]
      slot = Int(next[slot])
    }
    return slot
  }
}
