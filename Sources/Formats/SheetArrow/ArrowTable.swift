import SheetBase
import SheetColumns
import SheetIO
import SheetPlatform
import SheetTable
import SheetValues

/// The rows of Arrow's batches. Only the bytes of the rows and columns that are asked for are read.
final class ArrowTable: Table {
  /// What one block should hold at most, so that it stays in the processor's cache.
  private static let blockBytes: Int = 1 << 20
  private static let blockCells: Int = 1 << 17
  private static let blockRows: Int = 1 << 13
  /// Each keeps its unpacked buffers, and a scan passes from one to the next.
  private static let mostRecentBatches: Int = 2

  let schema: Schema
  private let source: any ByteSource
  private let fields: [ArrowField]
  /// For each column, the index of its field among those of each object on its path.
  private let places: [[Int]]
  private let givenFacts: [Fact]
  private let index: Locked<BatchIndex>
  private let recent: Locked<[(offset: Int, batch: Batch)]> = Locked([])
  /// The first damage that has been met, and whether it has ended the index.
  private let damage: Locked<(failure: Failure, isFinal: Bool)?> = Locked(nil)
  /// The size that the source had when no further message was whole.
  private let stalledSize: Locked<Int?> = Locked(nil)

  init(_ index: BatchIndex, of opening: Opening, origin: Origin, facts: [Fact] = []) throws {
    let leaves = Self.leaves(of: index.fields)
    guard leaves.count <= Limit.columns else { throw Limit.tooManyColumns(row: 1) }
    var schema = Schema(origin: origin, typed: leaves.map(\.column))
    schema.traits.readsByColumn = true
    try schema.heed(opening.options)
    self.schema = schema
    source = opening.bytes
    fields = index.fields
    places = leaves.map(\.place)
    givenFacts = facts
    self.index = Locked(index)
    _ = advance(for: nil)
  }

  var extent: Extent {
    let (status, damage) = (source.status, damage.current)
    let (rows, hasEnded, share) = index.with { ($0.rowCount, $0.hasEnded, $0.share) }
    let isDone = hasEnded || damage?.isFinal == true
    let isCaughtUp = status.phase == .caughtUp && stalledSize.current == status.size
    var extent = Extent(
      rows: schema.columns.isEmpty ? 0 : rows, columns: schema.columns.count,
      phase: isDone ? .done : isCaughtUp ? .caughtUp : .reading)
    extent.progress = isDone ? 1 : status.progress.map { $0 * share }
    extent.failure = damage?.failure ?? (isDone ? status.failure : nil)
    return extent
  }

  var facts: [Fact] {
    let columns = schema.columns.map { Fact("columns", $0.name, $0.label ?? $0.type.kind.rawValue) }
    return (givenFacts.isEmpty ? [Fact("file", "batches", index.with { $0.entries.count }.grouped)] : givenFacts)
      + columns
  }

  func advance(for request: ScanRequest?) -> Bool {
    guard damage.current?.isFinal != true else { return false }
    let size = source.status.size
    do {
      if try index.with({ try $0.advance() }) { return true }
      return stalledSize.with { known in
        defer { known = size }
        return known != size && source.status.phase == .caughtUp
      }
    } catch {
      damage.with { $0 = (Failure(error), true) }
      return true
    }
  }

  func index(ofNumber number: Int) -> Int { number.clamped(1, extent.rows + 1) - 1 }

  func span(from start: Int) -> Range<Int> {
    guard let entry = entry(holding: start) else { return start..<start }
    let rowsByBytes = Self.blockBytes / (entry.bodySize / entry.rows.count + 1)
    let length = min(Self.blockCells / max(1, places.count), rowsByBytes).clamped(1, Self.blockRows)
    return start..<min(start - (start - entry.rows.lowerBound) % length + length, entry.rows.upperBound)
  }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    guard let entry = entry(holding: rows.lowerBound) else { throw Failure.inputChanged }
    let batch = try batch(of: entry)
    let own = rows.lowerBound - entry.rows.lowerBound..<rows.upperBound - entry.rows.lowerBound
    block.reset()
    for column in request?.columns ?? schema.columnIDs where column.index < places.count {
      try cells(at: places[column.index], rows: own, in: batch).fill(block.makeVector(for: column, encoding: .text))
    }
    block.firstRow = rows.lowerBound
    block.firstNumber = rows.lowerBound + 1
    block.adoptVectors(count: rows.count)
    return true
  }

  func row(at index: Int) -> Row? { row(at: index, showing: schema.columnIDs) }

  func row(at index: Int, showing columns: [ColumnID]) -> Row? {
    guard (0..<extent.rows).contains(index) else { return nil }
    let block = Block()
    do {
      _ = try load(index..<index + 1, into: block, for: ScanRequest(columns: columns))
      return block.styledRow(showing: columns, of: schema)
    } catch {
      damage.with { $0 = $0 ?? (Failure(error), false) }
      return nil
    }
  }

  private func entry(holding row: Int) -> BatchIndex.Entry? {
    index.with { index in
      index.entries[ifPresent: index.entries.indices.firstIndex { index.entries[$0].rows.upperBound > row }]
    }
  }

  private func batch(of entry: BatchIndex.Entry) throws -> Batch {
    try recent.with { recent in
      if let known = recent.first(where: { $0.offset == entry.offset }) { return known.batch }
      guard case .whole(let message) = try Message.read(at: entry.offset, in: source) else {
        throw Failure.inputChanged
      }
      let batch = try Batch(
        message.header, body: message.body, fields: fields, dictionaries: entry.dictionaries, in: source)
      guard batch.arrays.allSatisfy({ $0.length == entry.rows.count }) else {
        throw Failure.arrowDamage("the columns of a batch differ in length")
      }
      recent = recent.suffix(Self.mostRecentBatches - 1) + [(entry.offset, batch)]
      return batch
    }
  }

  private func cells(at place: [Int], rows: Range<Int>, in batch: Batch) throws -> ArrowCells {
    var array = batch.arrays[place[0]]
    var enclosing: [ArrayValues] = []
    for index in place.dropFirst() {
      let child = array.children[index]
      array.children = []
      enclosing.append(try ArrayValues(array, rows: rows, in: batch))
      array = child
    }
    return ArrowCells(enclosing: enclosing, values: try ArrayValues(array, rows: rows, in: batch))
  }

  /// What lies in nothing but objects is a column.
  private static func leaves(of fields: [ArrowField], path: [String] = [], place: [Int] = []) -> [(
    column: Column, place: [Int]
  )] {
    fields.enumerated().flatMap { index, field in
      let (path, place) = (path + [field.name], place + [index])
      if field.kind == .object, field.dictionary == nil, !field.children.isEmpty {
        return leaves(of: field.children, path: path, place: place)
      }
      var layout = field.layout
      if case .runs = layout { layout = field.children[1].layout }
      var column = layout?.storedType?.column(at: path) ?? Column(path: path, guess: TypeGuess(.text, basis: .given))
      if case .nulls = layout { column.guess.basis = .nothing }
      column.label = field.metadata["label"]
      return [(column, place)]
    }
  }
}
