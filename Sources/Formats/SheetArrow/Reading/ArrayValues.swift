import SheetBase
import SheetColumns
import SheetPlatform

/// Some rows of an array, with all that they refer to. Every offset in them has been checked. It never changes.
final class ArrayValues: @unchecked Sendable {
  /// One that is no index, member of a union or run.
  typealias Value = (array: ArrayValues, row: Int)

  private static let viewSize: Int = 16
  private static let longestInlineView: Int = 12

  let array: Batch.Array
  let rows: Range<Int>
  private(set) var children: [ArrayValues] = []
  /// Its own values; for views, those and then each buffer that they point into.
  private(set) var windows: [Window] = []
  private(set) var dictionary: ArrowDictionary.Entries?
  private var validity: Window?
  /// By row: where its bytes or its elements lie, or its index in a dictionary or in a member of a union.
  private(set) var starts: [Int] = []
  private var ends: [Int] = []

  init(_ array: Batch.Array, rows: Range<Int>, in batch: Batch) throws {
    guard rows.lowerBound >= 0, rows.upperBound <= array.length || rows.isEmpty else { throw Self.astray }
    self.array = array
    self.rows = rows
    guard !rows.isEmpty else { return }
    let first = array.buffers.lowerBound
    let bits = rows.lowerBound / 8..<(rows.upperBound + 7) / 8
    if array.hasNulls { validity = try batch.window(bits, ofBuffer: first - 1) }
    switch array.layout {
    case nil: try loadIndexes(in: batch)
    case .nulls: break
    case .bits: windows = [try batch.window(bits, ofBuffer: first)]
    case .fixed(_, let width): windows = [try window(width: width, in: batch)]
    case .texts(_, let width): windows = [try batch.window(loadOffsets(width: width, in: batch), ofBuffer: first + 1)]
    case .views: try loadViews(in: batch)
    case .list(let width): try loadChildren(loadOffsets(width: width, in: batch), in: batch)
    case .map: try loadChildren(loadOffsets(width: 4, in: batch), in: batch)
    case .listViews(let width): try loadListViews(width: width, in: batch)
    case .fixedList(let length):
      guard length <= Message.farthest / rows.upperBound else { throw Self.astray }
      try loadChildren(rows.lowerBound * length..<rows.upperBound * length, in: batch)
    case .object: try loadChildren(rows, in: batch)
    case .union(let codes, let isDense): try loadUnion(codes: codes, isDense: isDense, in: batch)
    case .runs: try loadRuns(in: batch)
    }
  }

  var hasNulls: Bool { validity != nil }

  @inline(__always) func isNull(_ row: Int) -> Bool { validity.map { !Self.bit(row, of: $0) } ?? false }

  /// Nil for a null.
  func value(at row: Int) -> Value? {
    guard !isNull(row) else { return nil }
    let offset = row - rows.lowerBound
    switch array.layout {
    case nil: return dictionary?.value(at: starts[offset])
    case .nulls: return nil
    case .union: return children[ends[offset]].value(at: starts[offset])
    case .runs: return children[1].value(at: children[1].rows.lowerBound + ends.indices.firstIndex { ends[$0] > row })
    default: return (self, row)
    }
  }

  /// Of a value that has a `StoredType`, and is not null.
  @inline(__always) func bytes(at row: Int) -> Bytes {
    switch array.layout {
    case .bits:
      return Self.bit(row, of: windows[0]) ? Bytes(literal: "\u{1} ").part(0, 1) : Bytes(literal: "\0 ").part(0, 1)
    case .fixed(_, let width): return windows[0][row &* width, (row &+ 1) &* width]
    case .texts: return windows[0][starts[row &- rows.lowerBound], starts[row &+ 1 &- rows.lowerBound]]
    default:
      let view = windows[0][row &* Self.viewSize, (row &+ 1) &* Self.viewSize]
      let (length, buffer, start) = Self.parts(ofView: view)
      return length <= Self.longestInlineView ? view.part(4, 4 + length) : windows[1 + buffer][start, start + length]
    }
  }

  /// The rows of its child that a list or a map has.
  func elements(at row: Int) -> Range<Int> {
    let offset = row - rows.lowerBound
    switch array.layout {
    case .fixedList(let length): return row * length..<(row + 1) * length
    case .listViews: return starts[offset]..<ends[offset]
    default: return starts[offset]..<starts[offset + 1]
    }
  }

  private static var astray: Failure { .arrowDamage("a value refers to what is not there") }

  @inline(__always) private static func bit(_ index: Int, of window: Window) -> Bool {
    window[index &>> 3, index &>> 3 &+ 1][0] &>> (index & 7) & 1 != 0
  }

  @inline(__always) private static func parts(ofView view: Bytes) -> (length: Int, buffer: Int, start: Int) {
    (Int(view.load() as UInt32), Int(view.load(at: 8) as UInt32), Int(view.load(at: 12) as UInt32))
  }

  private func window(width: Int, ofBuffer offset: Int = 0, extra: Int = 0, in batch: Batch) throws -> Window {
    guard width <= Message.farthest / rows.upperBound else { throw Self.astray }
    return try batch.window(
      rows.lowerBound * width..<(rows.upperBound + extra) * width, ofBuffer: array.buffers.lowerBound + offset)
  }

  private func integers(width: Int, ofBuffer offset: Int = 0, extra: Int = 0, in batch: Batch) throws -> [Int] {
    let window = try window(width: width, ofBuffer: offset, extra: extra, in: batch)
    return withExtendedLifetime(window) {
      (rows.lowerBound..<rows.upperBound + extra).map { window[$0 &* width, ($0 &+ 1) &* width].signed }
    }
  }

  /// Returns all that they span.
  private func loadOffsets(width: Int, in batch: Batch) throws -> Range<Int> {
    starts = try integers(width: width, extra: 1, in: batch)
    guard starts[0] >= 0, starts.indices.dropFirst().allSatisfy({ starts[$0 - 1] <= starts[$0] }) else {
      throw Self.astray
    }
    return starts[0]..<starts[rows.count]
  }

  private func loadChildren(_ wanted: Range<Int>, in batch: Batch) throws {
    children = try array.children.map { try ArrayValues($0, rows: wanted, in: batch) }
  }

  private func loadIndexes(in batch: Batch) throws {
    guard let (id, width, isSigned) = array.field.dictionary else { throw Self.astray }
    starts = try integers(width: width, in: batch)
    if !isSigned, width < 8 { starts = starts.map { $0 & (1 << (8 * width) - 1) } }
    let known = batch.dictionaries[id]
    let entries = try known?.entries()
    guard rows.allSatisfy({ isNull($0) || (0..<(known?.count ?? 0)).contains(starts[$0 - rows.lowerBound]) }) else {
      throw Self.astray
    }
    dictionary = entries
  }

  private func loadViews(in batch: Batch) throws {
    let views = try window(width: Self.viewSize, in: batch)
    var spans = [Range<Int>?](repeating: nil, count: array.buffers.count - 1)
    for row in rows where !isNull(row) {
      let (length, buffer, start) = Self.parts(ofView: views[row * Self.viewSize, (row + 1) * Self.viewSize])
      guard length > Self.longestInlineView else { continue }
      guard buffer < spans.count else { throw Self.astray }
      spans[buffer] =
        min(start, spans[buffer]?.lowerBound ?? .max)..<max(start + length, spans[buffer]?.upperBound ?? 0)
    }
    windows =
      try [views]
      + zip(spans, array.buffers.dropFirst()).map { span, buffer in
        try span.map { try batch.window($0, ofBuffer: buffer) } ?? views
      }
  }

  private func loadListViews(width: Int, in batch: Batch) throws {
    starts = try integers(width: width, in: batch)
    let lengths = try integers(width: width, ofBuffer: 1, in: batch)
    guard (starts + lengths).allSatisfy((0...Message.farthest).contains) else { throw Self.astray }
    ends = zip(starts, lengths).map(+)
    try loadChildren((starts.min() ?? 0)..<(ends.max() ?? 0), in: batch)
  }

  /// `ends` gets each row's member.
  private func loadUnion(codes: [Int], isDense: Bool, in batch: Batch) throws {
    ends = try integers(width: 1, in: batch).map { code in
      guard let member = codes.firstIndex(of: code) else { throw Self.astray }
      return member
    }
    starts = isDense ? try integers(width: 4, ofBuffer: 1, in: batch) : Array(rows)
    children = try array.children.enumerated().map { member, child in
      let own = zip(starts, ends).filter { $1 == member }.map(\.0)
      return try ArrayValues(child, rows: (own.min() ?? 0)..<(own.max() ?? -1) + 1, in: batch)
    }
  }

  /// Just those that its rows lie in. `ends` gets where each of them ends.
  private func loadRuns(in batch: Batch) throws {
    let all = 0..<array.children[0].length
    func run(holding row: Int) throws -> Int {
      try all.firstIndex { run in
        let stated = try ArrayValues(array.children[0], rows: run..<run + 1, in: batch)
        return withExtendedLifetime(stated) { stated.bytes(at: run).signed > row }
      }
    }
    let (first, last) = (try run(holding: rows.lowerBound), try run(holding: rows.upperBound - 1))
    guard first <= last, last < all.count else { throw Self.astray }
    try loadChildren(first..<last + 1, in: batch)
    ends = (first...last).map { children[0].bytes(at: $0).signed }
    guard ends.last ?? 0 >= rows.upperBound, zip(ends, ends.dropFirst()).allSatisfy(<) else { throw Self.astray }
  }
}
