import SheetBase
import SheetColumns
import SheetPlatform
import SheetWork

/// Where a page of rows lies, and what is known of it without decoding it.
struct PagePlace {
  let offset: Int
  /// Those that start in it, counted in the row group.
  let rows: Range<Int>
  /// Whether its first entries belong to the row before.
  var continuesRow: Bool = false
  var statistics: Statistics?
  let page: SharedResult<Page> = SharedResult()

  /// Those that have an entry in it.
  var touchedRows: Range<Int> { (continuesRow ? rows.lowerBound - 1 : rows.lowerBound)..<rows.upperBound }
}

/// The pages of a chunk. They come from its index, or else from going from header to header as far as is asked.
struct PageDirectory {
  private let reader: PageReader
  private let metadata: ChunkMetadata
  private let rowCount: Int
  private var places: [PagePlace] = []
  private var valuesSeen: Int = 0
  private(set) var dictionaryOffset: Int?
  /// Where the next header is.
  private(set) var nextOffset: Int
  /// Why no more pages can be found.
  private(set) var failure: Failure?

  init(_ reader: PageReader, metadata: ChunkMetadata, rowCount: Int) {
    self.reader = reader
    self.metadata = metadata
    self.rowCount = rowCount
    nextOffset = metadata.start
  }

  /// Those that hold the rows. Where there is a `failure`, they may hold only the first of them.
  mutating func places(of rows: Range<Int>) throws(WorkHandle.Stopped) -> [PagePlace] {
    // The last row of a list may go on in the next page.
    let rowsToSee = reader.leaf.isRepeated ? rows.upperBound + 1 : rows.upperBound
    while failure == nil, rowsSeen < rowsToSee, valuesSeen < metadata.valueCount {
      guard !Threads.isCurrentWorkStopped else { throw WorkHandle.Stopped() }
      do { try advance() } catch { failure = Failure(error) }
    }
    let first = places.indices.firstIndex { places[$0].rows.upperBound > rows.lowerBound }
    let found = places[first...].prefix { $0.touchedRows.lowerBound < rows.upperBound }
    return Array(found)
  }

  /// Where there is a `failure`, how many rows are sure to have all their entries in the pages before it.
  var wholeRows: Int { reader.leaf.isRepeated ? rowsSeen - 1 : rowsSeen }

  private var rowsSeen: Int { places.last?.rows.upperBound ?? 0 }

  private mutating func advance() throws {
    let (header, body) = try reader.header(at: nextOffset)
    if header.kind == .dictionary {
      guard dictionaryOffset == nil, places.isEmpty else { throw Failure("a dictionary is out of its place") }
      dictionaryOffset = nextOffset
    } else if header.holdsRows, header.valueCount > 0 {
      if places.isEmpty, adoptIndex() { return }
      try add(header, body: body)
    }
    nextOffset = body.upperBound
  }

  private mutating func add(_ header: PageHeader, body: Range<Int>) throws {
    let values = valuesSeen + header.valueCount
    guard values <= metadata.valueCount else { throw Failure("it has more values than the footer says") }
    let levels = reader.leaf.isRepeated ? try reader.levels(header, at: body) : nil
    let rows = rowsSeen..<rowsSeen + (levels?.rowCount ?? header.valueCount)
    let continuesRow = levels?.continuesRow ?? false
    let hasRightRows = values == metadata.valueCount ? rows.upperBound == rowCount : rows.upperBound <= rowCount
    guard hasRightRows, !(continuesRow && places.isEmpty) else { throw Failure("its rows are not those of its group") }
    let statistics = reader.leaf.type.isOfBytes ? nil : header.statistics
    places.append(PagePlace(offset: nextOffset, rows: rows, continuesRow: continuesRow, statistics: statistics))
    valuesSeen = values
  }

  /// Call it at the first page of rows. False where the chunk has no index, or one that starts elsewhere.
  private mutating func adoptIndex() -> Bool {
    let entries = readIndex(metadata.offsetIndex) { PageIndex.entries(in: $0, rowCount: rowCount) }
    guard let entries, entries[0].offset == nextOffset else { return false }
    let statistics = readIndex(metadata.columnIndex) { PageIndex.statistics(in: $0, pageCount: entries.count) }
    places = entries.enumerated().map { index, entry in
      let end = entries[ifPresent: index + 1]?.firstRow ?? rowCount
      return PagePlace(offset: entry.offset, rows: entry.firstRow..<end, statistics: statistics?[index])
    }
    valuesSeen = metadata.valueCount
    return true
  }

  private func readIndex<Index>(_ place: (start: Int, size: Int), _ parse: (Bytes) -> Index?) -> Index? {
    guard place.size <= ParquetLimit.footerBytes, let buffer = try? reader.bytes(at: place.start, size: place.size)
    else { return nil }
    return withExtendedLifetime(buffer) { parse(buffer.contents) }
  }
}
