import SheetBase
import SheetPlatform
import SheetTable

/// Some columns of some rows of one row group, on their way into a block. Cells that cannot be read are left null.
struct BlockLoader {
  private let file: ParquetFile
  private let rows: Range<Int>
  private let group: Int
  private let columns: [ColumnID]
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
    self.group = group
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

  mutating func fill(_ block: Block) {
    block.reset()
    block.firstRow = rows.lowerBound
    block.firstNumber = rows.lowerBound + 1
    for (id, leaves) in zip(columns, pages) {
      let column = file.columns[id.index]
      let vector = block.makeVector(for: id, encoding: .text)
      do {
        try fill(vector, with: column, from: leaves)
      } catch {
        failure = failure ?? Failure("\(ParquetFile.label(of: column, group: group)) cannot be read: \(error)")
        vector.reset(to: .text)
        vector.nulls.append(true, times: rows.count)
        vector.texts.append(.none, times: rows.count)
      }
      // Texts may point into the pages, and the next block is likely to need them too.
      vector.owners = leaves.flatMap(\.decoded)
    }
    block.adoptVectors(count: rows.count)
  }

  private mutating func decode(waits: Bool) {
    for column in pages.indices {
      for leaf in pages[column].indices { pages[column][leaf].decode(waits: waits) }
    }
  }

  private func fill(_ vector: ColumnVector, with column: StoredColumn, from leaves: [LeafPages]) throws {
    if let leaf = column.leaf {
      return try FlatCells(column: column, leaf: leaf, slices: leaves[0].slices, rowCount: rows.count).fill(vector)
    }
    if let failure = leaves.lazy.compactMap(\.failure).first { throw failure }
    try NestedCells(column, slices: leaves.map(\.slices)).fill(vector, rowCount: rows.count)
  }
}
