import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// The rows of a pivot that was made in ranges, finished and put aside in pages.
final class StoredRows: Sendable {
  /// Its fields lie column after column, and are followed by where each starts. It never changes.
  struct Page: PivotLines {
    /// It starts a field that lists amounts with their currencies. No UTF-8 has it.
    fileprivate static var listMark: UInt8 { 0xFF }

    fileprivate let bytes: Buffer<UInt8>
    fileprivate let rows: Range<Int>
    fileprivate let shape: Shape

    func key(_ key: Int, row: Int) -> SpelledValue { SpelledValue(field(key, row: row)) }

    func plainText(inColumn column: Int, row: Int) -> Bytes? {
      let field = field(column, row: row)
      return field.first == Self.listMark ? nil : field
    }

    func amounts(at place: PivotTable.Place, row: Int) -> [Amount] {
      var rest = field(shape.column(at: place), row: row)
      guard rest.first == Self.listMark else { return rest.isEmpty ? [] : [Amount(text: rest.string, currency: .none)] }
      rest = rest.part(from: 1)
      var amounts: [Amount] = []
      while !rest.isEmpty {
        let (currency, length) = rest.takeBits(as: (Currency, Int).self)
        amounts.append(Amount(text: rest.part(0, length).string, currency: currency))
        rest = rest.part(from: length)
      }
      return amounts
    }

    private func field(_ column: Int, row: Int) -> Bytes {
      let fromEnd = (shape.width - column) * rows.count - (row - rows.lowerBound) + 1
      let ends = bytes.contents.part(from: bytes.count - fromEnd * MemoryLayout<UInt32>.size).packed
      return bytes.contents.part(Int(ends.second), Int(ends.first))
    }
  }

  /// The columns: the keys, the figures of each line across, and the totals.
  fileprivate struct Shape {
    let keyCount: Int
    let figureCount: Int
    /// None where there are no keys across.
    let lineCount: Int

    var width: Int { keyCount + (lineCount + 1) * figureCount }

    func column(at place: PivotTable.Place) -> Int {
      keyCount + min(place.line ?? .max, lineCount) * figureCount + place.figure
    }
  }

  private struct Written {
    var pages: [(rowCount: Int, chunk: SpillStore.Chunk)] = []
    /// The first of each column.
    var refusals: [Int: Failure] = [:]
    var evidenceOfKeys: [TypeEvidence] = []
  }

  private static let fieldsPerPage: Int = 1 << 12

  /// What the values of each key of the rows say of its type. Nil where too few of them have been looked at.
  let evidenceOfKeys: [TypeEvidence?]

  private let shape: Shape
  private let store: SpillStore = SpillStore()
  private let chunks: [SpillStore.Chunk]
  /// Each page's first row, and then the count.
  private let starts: [Int]
  private let refusals: [Int: Failure]
  private let recent: RecentParts<Page> = RecentParts()

  /// `columns` are those of the whole pivot.
  init(of ranges: KeyRanges, plan: PivotPlan, columns: PivotAxis, types: ColumnTypes, _ work: WorkHandle) throws {
    let shape = Shape(
      keyCount: plan.rowKeys.count, figureCount: plan.figures.count,
      lineCount: plan.acrossKeys.isEmpty ? 0 : columns.count)
    let identities = (0..<shape.lineCount).map { [writer = KeyWriter()] in columns.identity(ofLine: $0, by: writer) }
    let parts = try ranges.rows.partitions.map(work) { [store] part in
      let joined = try ranges.join(part, types: types, work)
      let writer = KeyWriter()
      let own = Dictionary(
        uniqueKeysWithValues: (0..<joined.columns.count).map { (joined.columns.identity(ofLine: $0, by: writer), $0) })
      return try Self.write(
        joined, lines: identities.map { own[$0] }, keys: ranges.respellings, plan: plan, shape: shape, to: store)
    }
    let pages = parts.flatMap(\.pages)
    let rowCount = ranges.totals.map { $0.rowCounts.reduce(0, +) }.reduce(0, +)
    evidenceOfKeys = plan.rowKeys.indices.map { key in
      KeyValues.evidence(ofParts: parts.map { $0.evidenceOfKeys[key] }, rowCount: rowCount)
    }
    self.shape = shape
    chunks = pages.map(\.chunk)
    starts = pages.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.rowCount) }
    refusals = parts.reduce(into: [:]) { $0.merge($1.refusals) { first, _ in first } }
  }

  var count: Int { starts[chunks.count] }

  func endOfPage(at row: Int) -> Int { starts[pageIndex(of: row) + 1] }

  func page(at row: Int) throws -> Page {
    let index = pageIndex(of: row)
    return try recent.part(index) {
      Page(bytes: try store.read(chunks[index]), rows: starts[index]..<starts[index + 1], shape: shape)
    }
  }

  func refusal(at place: PivotTable.Place) -> Failure? { refusals[shape.column(at: place)] }

  private func pageIndex(of row: Int) -> Int { starts.indices.firstIndex { starts[$0] > row } - 1 }

  /// `lines` has, for each line across the whole pivot, that of `joined` if it has one.
  private static func write(
    _ joined: JoinedTallies, lines: [Int?], keys: [Respelling], plan: PivotPlan, shape: Shape, to store: SpillStore
  )
    throws -> Written
  {
    var written = Written(evidenceOfKeys: joined.rows.keys.map(\.values.evidence))
    let (bytes, starts) = (Buffer<UInt8>(), Buffer<UInt32>())
    let length = max(1, fieldsPerPage / shape.width)
    for first in stride(from: 0, to: joined.rows.count, by: length) {
      let rows = first..<min(first + length, joined.rows.count)
      (bytes.count, starts.count) = (0, 0)
      func fill(_ append: (_ row: Int) -> Void) {
        for row in rows {
          starts.append(UInt32(bytes.count))
          append(row)
        }
      }
      for (key, spelling) in keys.enumerated() { fill { spelling.append(joined.key(key, row: $0), to: bytes) } }
      for line in 0...lines.count {
        for (figure, aggregate) in plan.figures.enumerated() {
          let isMissing = line < lines.count && lines[line] == nil
          let place = PivotTable.Place(figure: figure, line: line < lines.count ? lines[line] : nil)
          let column = shape.column(at: PivotTable.Place(figure: figure, line: line))
          fill { row in
            guard !isMissing, let (figures, group) = joined.locate(place, row: row) else { return }
            if let text = figures.plainText(of: aggregate.function, group: group) { return bytes.append(text) }
            append(figures.amounts(of: aggregate.function, group: group), to: bytes)
            written.refusals[column] = written.refusals[column] ?? figures.refusal(of: aggregate, group: group)
          }
        }
      }
      starts.append(UInt32(bytes.count))
      bytes.append(UnsafeRawBufferPointer(starts.contents).assumingMemoryBound(to: UInt8.self))
      written.pages.append((rows.count, try store.keep(bytes.contents)))
    }
    return withExtendedLifetime((bytes, starts)) { written }
  }

  private static func append(_ amounts: [Amount], to bytes: Buffer<UInt8>) {
    bytes.append(Page.listMark)
    for amount in amounts {
      bytes.append(bitsOf: (amount.currency, amount.text.utf8.count))
      bytes.append(amount.text)
    }
  }
}
