import SheetBase
import SheetPlatform

/// Some entries of a page; or, with no page, as many rows that cannot be read.
struct PageSlice {
  let page: Page?
  let entries: Range<Int>
}

/// Finds and decodes the pages that hold some rows of one leaf.
struct LeafPages {
  private let chunk: ColumnChunk?
  private let rows: Range<Int>
  private var places: [PagePlace] = []
  private var pages: [Page?] = []
  /// Whether the pages after `places` could not be found.
  private var lacksEnd: Bool = true
  /// The first thing that went wrong.
  private(set) var failure: Failure?

  /// `rows` count in the row group. It throws only where the work is stopped.
  init(_ chunk: Result<ColumnChunk, Failure>, rows: Range<Int>) throws {
    self.rows = rows
    switch chunk {
    case .success(let chunk):
      let found = try chunk.places(of: rows)
      self.chunk = chunk
      places = found.places
      pages = places.map { _ in nil }
      failure = found.failure
      lacksEnd = found.failure != nil
    case .failure(let cause):
      self.chunk = nil
      failure = cause
    }
  }

  /// Whether there is no sign that the rows exist.
  var isLost: Bool { places.isEmpty }

  var decoded: [Page] { pages.compactMap(\.self) }

  /// Unless it `waits`, pages that other threads are decoding are left for a later call.
  mutating func decode(waits: Bool) {
    guard let chunk else { return }
    for (index, place) in places.enumerated() where pages[index] == nil {
      do {
        pages[index] = try waits ? chunk.page(at: place) : chunk.pageUnlessBusy(at: place)
      } catch {
        failure = failure ?? Failure(error)
      }
    }
  }

  /// The entries of the rows, in order.
  var slices: [PageSlice] {
    var slices = places.indices.map { slice(of: rows, inPage: $0) }
    if end < rows.upperBound { slices.append(PageSlice(page: nil, entries: end..<rows.upperBound)) }
    return slices
  }

  /// The entries of one of the rows of a list, counted from the first of them. Nil where any cannot be read.
  func slices(ofRow offset: Int) -> [PageSlice]? {
    let row = rows.lowerBound + offset
    // The last row that was found may go on in a page that was not.
    if lacksEnd, row >= end - 1 { return nil }
    let first = places.indices.firstIndex { places[$0].rows.upperBound > row }
    let touched = (first..<places.count).prefix { places[$0].touchedRows.contains(row) }
    let slices = touched.map { slice(of: row..<row + 1, inPage: $0) }
    return slices.allSatisfy { $0.page != nil } ? slices : nil
  }

  /// Of the rows whose pages were found.
  private var end: Int { places.last?.rows.upperBound ?? rows.lowerBound }

  private func slice(of rows: Range<Int>, inPage index: Int) -> PageSlice {
    let own = places[index].rows
    let entries = pages[index]?.levels.entries(
      ofRows: rows.lowerBound - own.lowerBound..<rows.upperBound - own.lowerBound)
    return PageSlice(page: pages[index], entries: entries ?? own.clamped(to: rows))
  }
}
