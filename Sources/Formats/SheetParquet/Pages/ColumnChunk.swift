import SheetBase
import SheetColumns
import SheetPlatform

/// One leaf's values in one row group. Its failures name their place.
final class ColumnChunk: @unchecked Sendable {
  let metadata: ChunkMetadata
  private let reader: PageReader
  /// As in "column 'price' in row group 2".
  private let label: String
  private let directory: Locked<PageDirectory>
  private let dictionary: SharedResult<DictionaryPage> = SharedResult()

  init(_ metadata: ChunkMetadata, reader: PageReader, rowCount: Int, label: String) throws {
    guard !metadata.isEncrypted else { throw Failure("it is encrypted") }
    guard metadata.path.isEmpty else { throw Failure("its values are in another file, '\(metadata.path.abridged)'") }
    guard metadata.type == reader.leaf.storage else { throw Failure("its type is not that of the schema") }
    guard reader.leaf.isRepeated ? metadata.valueCount >= rowCount : metadata.valueCount == rowCount else {
      throw Failure("it has \(metadata.valueCount.counted("value")) for \(rowCount.counted("row"))")
    }
    self.metadata = metadata
    self.reader = reader
    self.label = label
    directory = Locked(PageDirectory(reader, metadata: metadata, rowCount: rowCount))
  }

  /// The pages that hold `rows`, which count in the row group. With a failure, the last are missing.
  func places(of rows: Range<Int>) throws -> (places: [PagePlace], failure: Failure?) {
    try directory.with { directory in
      let places = try directory.places(of: rows)
      let cause = rows.upperBound <= directory.wholeRows ? nil : directory.failure
      return (places, cause.map { damage($0, at: directory.nextOffset) })
    }
  }

  func page(at place: PagePlace) throws -> Page { try place.page.get { try decode(place) } }

  /// Nil, at once, where another thread is decoding it.
  func pageUnlessBusy(at place: PagePlace) throws -> Page? { try place.page.getUnlessBusy { try decode(place) } }

  private func decode(_ place: PagePlace) throws -> Page {
    var offset = place.offset
    do {
      let page = try reader.page(at: place.offset) {
        guard let start = directory.with({ $0.dictionaryOffset }) else { throw Failure("its dictionary is missing") }
        offset = start
        let found = try dictionary.get { try reader.dictionary(at: start) }
        offset = place.offset
        return found
      }
      guard page.levels.rowCount == place.rows.count, page.levels.continuesRow == place.continuesRow else {
        throw Failure("its rows are not those that the index lists")
      }
      return page
    } catch {
      throw damage(error, at: offset)
    }
  }

  private func damage(_ cause: any Error, at offset: Int) -> Failure {
    Failure("\(label) cannot be read at byte \(offset.grouped): \(cause)")
  }
}
