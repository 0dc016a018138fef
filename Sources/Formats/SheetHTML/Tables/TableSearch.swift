import CGumbo
import SheetBase
import SheetWork

/// Finds the tables of a page that hold data, as against those that only lay the page out.
struct TableSearch {
  struct Found {
    let element: Element
    let isHidden: Bool
    /// The last heading since the table before it.
    let heading: Element?
    /// Counts the cells with text that is not within a further table.
    fileprivate(set) var filledCells: Int = 0
    /// Counts the rows with more than one of those.
    fileprivate(set) var fullRows: Int = 0
    fileprivate var inner: [Found] = []
  }

  /// Where the walk is within the innermost table.
  private struct Position {
    var table: Found
    var filledInRow: Int = 0
    var isCellCounted: Bool = true
  }

  private let cascade: Cascade
  private let work: WorkHandle
  private var open: [Position] = []
  private var outermost: [Found] = []
  private var heading: Element?

  /// In the order of the page.
  static func tables(in root: Element, cascade: Cascade, work: WorkHandle) throws -> [Found] {
    var search = TableSearch(cascade: cascade, work: work)
    try search.walk(root)
    return search.outermost.flatMap(chosen)
  }

  /// A table around others is data only if it has records of its own. Smaller ones within it are then its cells' text.
  private static func chosen(from table: Found) -> [Found] {
    let inner = table.inner.flatMap(chosen)
    let isData = inner.isEmpty ? table.filledCells > 0 : table.fullRows > 1
    return isData ? [table] + inner.filter { $0.filledCells > table.filledCells } : inner
  }

  private mutating func walk(_ element: Element) throws {
    if element.isHeading { heading = element }
    if element.tag == GUMBO_TAG_TABLE { try start(table: element) }
    if let last = open.indices.last {
      if element.tag == GUMBO_TAG_TR { open[last].filledInRow = 0 }
      if element.tag == GUMBO_TAG_TD || element.tag == GUMBO_TAG_TH { open[last].isCellCounted = false }
    }
    try element.forEachChild { child in
      switch child {
      case .text(let text): if text.hasVisibleText { countCell() }
      case .element(let inner): try walk(inner)
      }
    }
    if element.tag == GUMBO_TAG_TABLE { endTable() }
  }

  private mutating func start(table: Element) throws {
    try work.check()
    let isHidden = sequence(first: table, next: \.parent).contains { cascade.appearance(of: $0).isHidden ?? false }
    open.append(Position(table: Found(element: table, isHidden: isHidden, heading: heading)))
    heading = nil
  }

  private mutating func endTable() {
    let table = open.removeLast().table
    // A heading within one table does not name the next.
    if table.fullRows > 0 { heading = nil }
    if let last = open.indices.last { open[last].table.inner.append(table) } else { outermost.append(table) }
  }

  private mutating func countCell() {
    guard let last = open.indices.last, !open[last].isCellCounted else { return }
    open[last].isCellCounted = true
    open[last].table.filledCells += 1
    open[last].filledInRow += 1
    if open[last].filledInRow == 2 { open[last].table.fullRows += 1 }
  }
}
