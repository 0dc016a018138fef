import SheetBase
import SheetColumns
import SheetIO
import SheetPlatform

/// A file whose footer has been read: its columns, its row groups, and the way to each chunk.
final class ParquetFile: Sendable {
  /// With more, all are let go. There is room for every leaf of two row groups.
  private static let mostChunks: Int = 2 * Limit.columns

  let footer: Footer
  let columns: [StoredColumn]
  let leaves: [Leaf]
  /// The index of each row group's first row, and then the number of rows.
  let groupStarts: [Int]
  /// It is a column after those that are stored.
  let rangeIndex: WritersTypes.RangeIndex?
  private let source: any ByteSource
  private let footerBytes: Buffer<UInt8> = Buffer()
  private let footerStart: Int
  /// Those that have been asked for, by their offsets in the footer.
  private let chunks: Locked<[UInt32: Result<ColumnChunk, Failure>]> = Locked([:])

  init(_ source: any ByteSource) throws {
    let range = try FileEnds.footerRange(in: source)
    try ParquetLimit.check(range.count, against: ParquetLimit.footerBytes, of: "a Parquet footer")
    try source.read(range, into: footerBytes)
    self.source = source
    footerStart = range.lowerBound
    var reader = ThriftReader(footerBytes.contents)
    do {
      footer = try Footer(&reader)
    } catch {
      throw Failure("the Parquet footer is damaged at byte \((range.lowerBound + reader.position).grouped): \(error)")
    }
    let writersTypes = WritersTypes(of: footer)
    do {
      let fields = try FieldBuilder.fields(of: footer.elements, meantAs: writersTypes.fields)
      columns = StoredColumn.columns(of: fields)
      leaves = fields.flatMap(\.leaves)
      groupStarts = try Self.starts(of: footer.rowGroups, leafCount: leaves.count)
    } catch {
      throw Failure("the Parquet footer, at byte \(range.lowerBound.grouped), cannot be used: \(error)")
    }
    rangeIndex = writersTypes.rangeIndex(rowCount: groupStarts.last ?? 0)
  }

  var rowCount: Int { groupStarts[groupStarts.count - 1] }

  /// `row` is below `rowCount`.
  func group(ofRow row: Int) -> Int { footer.rowGroups.indices.firstIndex { groupStarts[$0 + 1] > row } }

  func metadata(of leaf: Leaf, inGroup group: Int) throws -> ChunkMetadata {
    var reader = ThriftReader(footerBytes.contents.part(from: Int(footer.rowGroups[group].chunkOffsets[leaf.index])))
    return try ChunkMetadata(&reader)
  }

  /// `leaf` is one of the column's.
  func chunk(of leaf: Leaf, in column: StoredColumn, group: Int) -> Result<ColumnChunk, Failure> {
    let key = footer.rowGroups[group].chunkOffsets[leaf.index]
    return chunks.with { chunks in
      if let known = chunks[key] { return known }
      if chunks.count >= Self.mostChunks { chunks = [:] }
      let label = "column '\(column.name.abridged)' in row group \((group + 1).grouped)"
      let chunk = Result { try openChunk(of: leaf, group: group, label: label) }
        .mapError { Failure("\(label) cannot be read: \($0)") }
      chunks[key] = chunk
      return chunk
    }
  }

  private func openChunk(of leaf: Leaf, group: Int, label: String) throws -> ColumnChunk {
    let metadata = try metadata(of: leaf, inGroup: group)
    let area = FileEnds.signatureSize..<footerStart
    let reader = PageReader(source: source, area: area, leaf: leaf, codec: metadata.codec)
    return try ColumnChunk(metadata, reader: reader, rowCount: footer.rowGroups[group].rowCount, label: label)
  }

  private static func starts(of groups: [RowGroup], leafCount: Int) throws -> [Int] {
    var starts = [0]
    for (index, group) in groups.enumerated() {
      guard group.chunkOffsets.count == leafCount else {
        throw Failure(
          "row group \(index + 1) has \(group.chunkOffsets.count.counted("column")) of \(leafCount.grouped)")
      }
      let end = starts[index] + (leafCount > 0 ? group.rowCount : 0)
      guard end <= ParquetLimit.rows else { throw Failure("it is over the limit of \(ParquetLimit.rows.grouped) rows") }
      starts.append(end)
    }
    return starts
  }
}
