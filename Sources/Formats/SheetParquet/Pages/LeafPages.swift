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
    var slices = zip(places, pages).map { place, page in
      let first = place.rows.lowerBound
      let entries = page?.levels.entries(ofRows: rows.lowerBound - first..<rows.upperBound - first)
      return PageSlice(page: page, entries: entries ?? place.rows.clamped(to: rows))
    }
    let end = places.last?.rows.upperBound ?? rows.lowerBound
    if end < rows.upperBound { slices.append(PageSlice(page: nil, entries: end..<rows.upperBound)) }
    return slices
  }
}
