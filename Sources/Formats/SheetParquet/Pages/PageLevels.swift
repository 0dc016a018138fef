import SheetBase

/// The levels of a page's entries, and what leads from a row to its entries and from an entry to its value.
struct PageLevels {
  /// Entries from one count in `valuesBefore` to the next.
  private static var stride: Int { 256 }

  let count: Int
  /// The definition level of an entry that has a value.
  let full: UInt8
  /// Nil where every entry has a value.
  let definitions: Buffer<UInt8>?
  /// Nil where every entry is a row.
  let repetitions: Buffer<UInt8>?
  private var valuesBefore: [UInt32] = []
  private var rowStarts: [UInt32] = []

  init(count: Int, full: UInt8, definitions: Buffer<UInt8>?, repetitions: Buffer<UInt8>?) {
    self.count = count
    self.full = full
    self.definitions = definitions
    self.repetitions = repetitions
    if let definitions {
      var total = 0
      for start in Swift.stride(from: 0, through: count, by: Self.stride) {
        valuesBefore.append(UInt32(total))
        total += definitions.contents.part(start, min(count, start + Self.stride)).occurrences(of: full)
      }
    }
    if let repetitions {
      for entry in 0..<count where repetitions[entry] == 0 { rowStarts.append(UInt32(entry)) }
    }
  }

  var valueCount: Int { valueIndex(ofEntry: count) }

  /// Those that start in the page.
  var rowCount: Int { repetitions == nil ? count : rowStarts.count }

  /// Whether the first entries belong to a row that started in an earlier page.
  var continuesRow: Bool { start(ofRow: 0) > 0 }

  var memory: Int {
    let indexSize = (valuesBefore.count + rowStarts.count) * MemoryLayout<UInt32>.size
    return indexSize + (definitions?.capacity ?? 0) + (repetitions?.capacity ?? 0)
  }

  @inline(__always) func definition(ofEntry entry: Int) -> UInt8 { definitions?[entry] ?? full }

  /// How many values lie before the entry.
  func valueIndex(ofEntry entry: Int) -> Int {
    guard let definitions else { return entry }
    let since = definitions.contents.part(entry - entry % Self.stride, entry)
    return Int(valuesBefore[entry / Self.stride]) + since.occurrences(of: full)
  }

  /// `rows` count from the first that starts in the page. One before that has the entries that lead up to it.
  func entries(ofRows rows: Range<Int>) -> Range<Int> { start(ofRow: rows.lowerBound)..<start(ofRow: rows.upperBound) }

  private func start(ofRow row: Int) -> Int {
    guard row >= 0 else { return 0 }
    guard row < rowCount else { return count }
    return repetitions == nil ? row : Int(rowStarts[row])
  }
}

extension Bytes {
  func occurrences(of wanted: UInt8) -> Int { Int(reduce(0 as UInt32) { $0 &+ ($1 == wanted ? 1 : 0) }) }
}
