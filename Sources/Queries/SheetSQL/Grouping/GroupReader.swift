import SheetBase
import SheetTable
import SheetWork

/// Goes through the pages of one `GroupedRun`, group by group.
final class GroupReader {
  /// Those of the current group, or of its part in one page. It lives until the next.
  struct Group {
    let identity: Bytes
    let keys: UnsafePointer<SQLValue>
    /// They have the texts.
    let cells: Batch.Cells
  }

  /// The index of the run's first row.
  let firstRow: Int
  /// Nil before the first and after the last.
  private(set) var group: Group?

  private let store: SpillStore
  private let keyCount: Int
  private let otherCount: Int
  private var pages: ArraySlice<GroupedRun.Page>
  private var bytes: Buffer<UInt8> = Buffer()
  /// What is left of the page.
  private var values: UnsafeBufferPointer<SQLValue> = UnsafeBufferPointer(start: nil, count: 0)
  private var indexes: Bytes = .none
  private var rowsLeft: Int64 = 0

  init(firstRow: Int, pages: [GroupedRun.Page], in store: SpillStore, grouping: Grouping) {
    self.firstRow = firstRow
    self.pages = pages[...]
    self.store = store
    keyCount = grouping.shared.count
    otherCount = grouping.others.count
  }

  /// Call it once the current group has no more rows.
  func startGroup() throws {
    let cells = values.isEmpty ? try turnPage() : group?.cells
    group = nil
    guard let cells, let head = take(2 + keyCount), case .blob(let start, let count) = head[0],
      case .integer(let rowCount) = head[1]
    else { return }
    group = Group(identity: cells.text(start: start, count: count), keys: head + 2, cells: cells)
    rowsLeft = rowCount
  }

  /// Its index in the table, and the values that it holds for itself. Nil at the end of the group.
  @inline(__always) func takeRow() -> (index: Int, values: UnsafePointer<SQLValue>)? {
    guard rowsLeft > 0, let values = take(otherCount) else { return nil }
    rowsLeft -= 1
    return (firstRow + Int(indexes.takeBits(as: UInt32.self)), values)
  }

  private func turnPage() throws -> Batch.Cells? {
    guard let page = pages.popFirst() else { return nil }
    bytes = try store.read(page.chunk)
    let first = UnsafeRawPointer(bytes.base).assumingMemoryBound(to: SQLValue.self)
    values = UnsafeBufferPointer(start: first, count: page.valueCount)
    let endOfValues = page.valueCount * MemoryLayout<SQLValue>.stride
    let endOfIndexes = endOfValues + page.rowCount * MemoryLayout<UInt32>.stride
    indexes = bytes.contents.part(endOfValues, endOfIndexes)
    return Batch.Cells(values: first, texts: bytes.base + endOfIndexes, rowCount: 1)
  }

  @inline(__always) private func take(_ count: Int) -> UnsafePointer<SQLValue>? {
    defer { values = UnsafeBufferPointer(rebasing: values[count...]) }
    return values.baseAddress
  }
}
