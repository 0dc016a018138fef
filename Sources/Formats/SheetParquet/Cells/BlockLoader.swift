import SheetBase
import SheetPlatform
import SheetTable

/// Some columns of some rows of one row group, on their way into a block. Cells that cannot be read say so.
struct BlockLoader {
  /// As a spreadsheet spells an error, so that it passes for no null.
  static var damageMark: String { "#DAMAGED!" }

  private let file: ParquetFile
  private let rows: Range<Int>
  private let columns: [ColumnID]
  private let wantsRangeIndex: Bool
  /// For each column, those of each of its leaves.
  private var pages: [[LeafPages]]
  /// The first thing that could not be read.
  private(set) var failure: Failure?

  /// Decodes the pages. It throws where there is no sign that the rows exist, since a footer can claim any number.
  init(_ file: ParquetFile, rows: Range<Int>, columns: [ColumnID]) throws {
    let group = file.group(ofRow: rows.lowerBound)
    let start = file.groupStarts[group]
    self.file = file
    self.rows = rows
    wantsRangeIndex = columns.contains(ColumnID(file.columns.count))
    self.columns = columns.filter { file.columns.indices.contains($0.index) }
    pages = try self.columns.map { id in
      let column = file.columns[id.index]
      return try column.field.leaves.map { leaf in
        try LeafPages(
          file.chunk(of: leaf, in: column, group: group), rows: rows.lowerBound - start..<rows.upperBound - start)
      }
    }
    // Threads with neighbouring rows need the same pages. Each first decodes those that no other has begun.
    decode(waits: false)
    decode(waits: true)
    failure = pages.joined().lazy.compactMap(\.failure).first
    if let failure, pages.joined().allSatisfy(\.isLost) { throw failure }
  }

  var decodedPages: [Page] { pages.joined().flatMap(\.decoded) }

  mutating func fill(_ block: Block) throws {
    block.reset()
    block.firstRow = rows.lowerBound
    block.firstNumber = rows.lowerBound + 1
    for (id, leaves) in zip(columns, pages) {
      let column = file.columns[id.index]
      let vector = block.makeVector(for: id, encoding: .text)
      if let leaf = column.leaf {
        try FlatCells(column: column, leaf: leaf, slices: leaves[0].slices, rowCount: rows.count).fill(vector)
      } else {
        fillNested(vector, with: column, from: leaves)
      }
      // Texts may point into the pages, and the next block is likely to need them too.
      vector.owners = leaves.flatMap(\.decoded)
    }
    if wantsRangeIndex, let index = file.rangeIndex {
      let vector = block.makeVector(for: ColumnID(file.columns.count), encoding: .decimals(places: 0))
      vector.kind = .number
      for row in rows { vector.integers.append(Int64(index.start + row * index.step)) }
    }
    block.adoptVectors(count: rows.count)
    guard failure != nil else { return }
    for (id, leaves) in zip(columns, pages) where file.columns[id.index].leaf != nil {
      markLostCells(in: id, of: block, slices: leaves[0].slices)
    }
  }

  private func markLostCells(in column: ColumnID, of block: Block, slices: [PageSlice]) {
    var areLost = slices.flatMap { repeatElement($0.page == nil, count: $0.entries.count) }[...]
    guard areLost.contains(true) else { return }
    block.rewriteCells(in: [column]) { _, _, text in
      let isLost = areLost.popFirst() ?? false
      if isLost { text.append(Self.damageMark) }
      return isLost
    }
  }

  private mutating func decode(waits: Bool) {
    for column in pages.indices {
      for leaf in pages[column].indices { pages[column][leaf].decode(waits: waits) }
    }
  }

  /// All in one go where that works. From the first damage on, each row is tried by itself.
  private mutating func fillNested(_ vector: ColumnVector, with column: StoredColumn, from leaves: [LeafPages]) {
    vector.kind = .nested
    if leaves.allSatisfy({ $0.failure == nil }) {
      append(rows.count, of: column, from: leaves.map(\.slices), to: vector)
    }
    for row in vector.nulls.count..<rows.count {
      let slices = leaves.compactMap { $0.slices(ofRow: row) }
      if slices.count == leaves.count { append(1, of: column, from: slices, to: vector) }
      guard vector.nulls.count == row else { continue }
      vector.nulls.append(false)
      vector.forms.append(CellForm(.text))
      vector.storage.append(Self.damageMark)
      vector.endText()
    }
    vector.pointTextsIntoStorage()
  }

  /// It stops at a row that cannot be read.
  private mutating func append(
    _ count: Int, of column: StoredColumn, from slices: [[PageSlice]], to vector: ColumnVector
  ) {
    let cells = NestedCells(column, slices: slices)
    do {
      for _ in 0..<count { try cells.appendRow(to: vector) }
    } catch {
      let number = rows.lowerBound + vector.nulls.count + 1
      failure = failure ?? Failure("column '\(column.name.abridged)' cannot be read in row \(number.grouped): \(error)")
    }
  }
}
