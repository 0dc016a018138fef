import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// Some columns of a table's rows, dealt into ranges of their keys. The rows of a group are all in one range.
///
/// A table can be read twice, so the ranges come from a sample, and no row is put aside more than once.
package struct RowRanges: @unchecked Sendable {
  /// One thread's.
  package final class Writer {
    private let ranges: RowRanges
    private let keys: GroupKeys
    private let packer: ValuePacker
    private let search: Splitters.Search
    private let output: Partitions.Writer

    package init(_ ranges: RowRanges) {
      self.ranges = ranges
      keys = GroupKeys(ranges.keys)
      search = Splitters.Search(ranges.splitters)
      packer = ValuePacker(columns: ranges.columns)
      output = Partitions.Writer(ranges.partitions)
    }

    package func add(_ block: Block) throws {
      let (kept, positions, hasPositions) = (ranges.kept, ranges.positions, ranges.hasPositions)
      var parts = search.parts(of: keys.of(block, kept: kept)).makeIterator()
      let (cells, output) = (packer.cells(of: block), output)
      try block.forEachRow(in: kept) { row in
        let index = block.firstRow &+ row
        try output.add(to: Int(parts.next() ?? 0)) { bytes in
          if hasPositions { bytes.append(bitsOf: positions?[index] ?? UInt32(truncatingIfNeeded: index)) }
          cells.pack(row, into: bytes)
        }
      }
    }

    package func finish() throws { try output.finish() }
  }

  /// What a row is taken to need beside its keys, for each column, in bytes.
  private static var usualCellSize: Int { 16 }

  package let partitions: Partitions
  private let keys: [GroupKeys.Key]
  private let columns: [ColumnID]
  private let kept: RowSet?
  private let hasPositions: Bool
  private let positions: Buffer<UInt32>?
  private let splitters: Splitters
  private let packing: RowPacking

  /// The ranges, still empty, for the `kept` rows of the table of `types`. `columns` are in order, and have the `keys`.
  /// Where it `hasPositions`, a row's is its index unless there are `positions`.
  package init(
    keys: [ColumnID], columns: [ColumnID], types: ColumnTypes, kept: RowSet?, hasPositions: Bool,
    positions: Buffer<UInt32>?, _ work: WorkHandle
  ) throws {
    self.keys = keys.map { GroupKeys.Key(column: $0, type: types[$0]) }
    self.columns = columns
    self.kept = kept
    self.hasPositions = hasPositions
    self.positions = positions
    let samples = try Self.sample(
      self.keys, of: types.table, kept: kept, otherBytes: columns.count * Self.usualCellSize, work)
    splitters = Splitters(samples)
    partitions = Partitions(count: splitters.partCount)
    packing = RowPacking(columns: columns, of: types.schema)
  }

  /// `positions` has those of each block's rows while that is visited, if they were asked for.
  package func forEachBlock(
    in part: Int, nulls: NullSpellings?, positions: Buffer<UInt32>, _ visit: (Block) throws -> Void
  ) throws {
    let block = Block()
    block.nullSpellings = nulls
    try partitions.forEachChunk(in: part) { chunk in
      packing.point(block, at: chunk.contents, positions: hasPositions ? positions : nil)
      try withExtendedLifetime(chunk) { try visit(block) }
    }
  }

  /// It reads one span of each stretch of rows. A stretch is shorter than a range, so sorted rows are dealt evenly too.
  private static func sample(
    _ keys: [GroupKeys.Key], of table: any Table, kept: RowSet?, otherBytes: Int, _ work: WorkHandle
  ) throws -> [Splitters.Sample] {
    // A scan that has to find the rows would split them all as it goes.
    try table.wait(forRows: .max, work)
    let longRowSize = 256
    let stretch = Partitions.goodSize / longRowSize
    var scan = Scan(table, columns: keys.map(\.column).withoutRepeats(), only: kept, work)
    scan.wants = { span in
      let stretches = span.lowerBound / stretch...span.upperBound / stretch
      let hasPick = stretches.contains { span.contains($0 * stretch + $0.scattered % stretch) }
      return hasPick && kept?.overlaps(span) ?? true
    }
    let states = try scan.reduce {
      (keys: GroupKeys(keys), sample: Splitters.Sample())
    } visit: { state, block in
      let weight = max(1, stretch / max(1, block.count))
      for key in state.keys.of(block, kept: kept) {
        state.sample.pass(size: (key.count + otherBytes) * weight) { key }
      }
    }
    return states.map(\.sample)
  }
}

/// Makes the keys by which the rows of a block go to their ranges. It serves one thread.
private final class GroupKeys {
  struct Key {
    let column: ColumnID
    let type: ValueType
  }

  private let types: [ValueType]
  private let packer: ValuePacker
  private let writer: KeyWriter = KeyWriter()
  private let vector: ColumnVector = ColumnVector()

  init(_ keys: [Key]) {
    types = keys.map(\.type)
    packer = ValuePacker(columns: keys.map(\.column))
  }

  /// Those of the rows that are `kept`. They live until the next call.
  func of(_ block: Block, kept: RowSet?) -> UnsafeBufferPointer<Bytes> {
    vector.reset(to: .text)
    let (cells, nulls, writer) = (packer.cells(of: block), block.nullSpellings, writer)
    let (bytes, ends) = (vector.storage, vector.storageEnds)
    types.withUnsafeBufferPointer { types in
      block.forEachRow(in: kept) { row in
        for index in types.indices {
          let (text, value) = cells[row, index]
          let cell = SpelledValue(value: nulls?.value(of: value) ?? value, shown: text)
          writer.appendGroup(cell, type: types[index], whole: index < types.count &- 1, to: bytes)
        }
        bytes.append(0)
        ends.append(UInt32(truncatingIfNeeded: bytes.count))
      }
    }
    vector.pointTextsIntoStorage()
    return vector.cells
  }
}
