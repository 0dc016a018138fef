import SheetBase

/// The keys by which rows were sorted, by the rows' ranks. They let later rows be merged in without reading these again.
struct RowKeys: Sendable {
  /// The keys that one sort has made.
  enum Run: Sendable {
    case words(Buffer<UInt64>)
    case bytes(ByteKeys)

    var count: Int {
      switch self {
      case .words(let words): words.count
      case .bytes(let keys): keys.count
      }
    }
  }

  private(set) var count: Int
  /// All are of one kind.
  private var runs: [(firstRank: Int, run: Run)]

  init(_ run: Run) {
    runs = [(0, run)]
    count = run.count
  }

  var areWords: Bool {
    if case .words = runs[0].run { true } else { false }
  }

  /// Takes the keys of the next ranks.
  mutating func append(_ later: RowKeys) {
    runs += later.runs.map { (count + $0.firstRank, $0.run) }
    count += later.count
  }

  func precedes(_ leftRank: Int, _ rightRank: Int) -> Bool {
    let left = locate(leftRank)
    let right = locate(rightRank)
    switch (left.run, right.run) {
    case (.words(let leftWords), .words(let rightWords)):
      return leftWords[left.index] < rightWords[right.index]
    case (.bytes(let leftKeys), .bytes(let rightKeys)):
      return leftKeys.key(left.index).compare(rightKeys.key(right.index)) < 0
    default:
      preconditionFailure("words and bytes are never merged")
    }
  }

  /// The start of a key, which names its group. Words have none.
  func group(_ rank: Int) -> Bytes {
    let found = locate(rank)
    guard case .bytes(let keys) = found.run else { return .none }
    return keys.group(found.index)
  }

  private func locate(_ rank: Int) -> (run: Run, index: Int) {
    let holder = runs[runs.indices.firstIndex { runs[$0].firstRank > rank } - 1]
    return (holder.run, rank - holder.firstRank)
  }
}
