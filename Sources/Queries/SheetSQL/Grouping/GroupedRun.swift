import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// Some consecutive rows of a table, in groups, with the keys that each group's rows share held once.
final class GroupedRun {
  /// It has values, then each row's index in the run, and then the values' texts.
  ///
  /// The values of a group are its identity, the count of its rows, its shared keys, and then each row's others.
  /// A page starts with a group, so one group may go on in several.
  struct Page {
    let chunk: SpillStore.Chunk
    let valueCount: Int
    let rowCount: Int
  }

  /// In bytes, but for its last row.
  static var pageSize: Int { 32 << 10 }

  let firstRow: Int
  private let grouping: Grouping
  /// They number the groups.
  private let identities: TextIndex = TextIndex()
  private let identitiesOfRows: ColumnVector = ColumnVector()
  private let groupOfRow: Buffer<UInt32> = Buffer()
  private let sizes: Buffer<Int> = Buffer()
  /// Group after group, and row after row. Their texts are in `texts`.
  private let keyValues: Buffer<SQLValue> = Buffer()
  private let otherValues: Buffer<SQLValue> = Buffer()
  private let texts: Batch = Batch()

  init(_ grouping: Grouping, firstRow: Int) {
    self.grouping = grouping
    self.firstRow = firstRow
  }

  var endRow: Int { firstRow + groupOfRow.count }

  var byteCount: Int {
    let valueCount = keyValues.count + otherValues.count + groupOfRow.count
    return valueCount * MemoryLayout<SQLValue>.stride + texts.texts.count + identities.byteCount
  }

  func add(_ cells: Batch.Cells) {
    let (grouping, start) = (grouping, groupOfRow.count)
    identitiesOfRows.reset(to: .text)
    for row in 0..<cells.rowCount {
      grouping.appendIdentity(ofRow: row, in: cells, to: identitiesOfRows.storage)
      identitiesOfRows.endText()
    }
    identitiesOfRows.pointTextsIntoStorage()
    groupOfRow.append(0, times: cells.rowCount)
    let groups = groupOfRow.base + start
    identities.number(identitiesOfRows.cells, marks: groups, into: groups)
    for row in 0..<cells.rowCount {
      if Int(groups[row]) == sizes.count {
        sizes.append(0)
        for place in grouping.shared { keyValues.append(texts.copy(cells.value(row: row, place: place), of: cells)) }
      }
      sizes[Int(groups[row])] += 1
    }
    let width = grouping.others.count
    let target = otherValues.resize(to: groupOfRow.count * width) + start * width
    for (other, place) in grouping.others.enumerated() {
      for row in 0..<cells.rowCount {
        target[row * width + other] = texts.copy(cells.value(row: row, place: place), of: cells)
      }
    }
  }

  /// The groups in order.
  func write(to store: SpillStore, _ work: WorkHandle) throws -> [Page] {
    var pages: [Page] = []
    let (page, indexes, bytes) = (Batch(), Buffer<UInt32>(), Buffer<UInt8>())
    func endPage() throws {
      bytes.count = 0
      bytes.append(UnsafeRawBufferPointer(page.values.contents).assumingMemoryBound(to: UInt8.self))
      bytes.append(UnsafeRawBufferPointer(indexes.contents).assumingMemoryBound(to: UInt8.self))
      bytes.append(page.texts.contents)
      pages.append(Page(chunk: try store.keep(bytes.contents), valueCount: page.values.count, rowCount: indexes.count))
      (page.values.count, page.texts.count, indexes.count) = (0, 0, 0)
    }
    let (values, cells, keyCount, otherCount) = (page.values, texts.cells, grouping.shared.count, grouping.others.count)
    var (lastGroup, placeOfCount, firstIndex) = (-1, 0, 0)
    for row in try rowsInOrder(work).lazy.map(Int.init) {
      let group = Int(groupOfRow[row])
      if group != lastGroup || values.count == 0 {
        values.append(page.keep(blob: identities[group]))
        (lastGroup, placeOfCount, firstIndex) = (group, values.count, indexes.count)
        values.append(.null)
        for key in 0..<keyCount { values.append(page.copy(keyValues[group * keyCount + key], of: cells)) }
      }
      for other in 0..<otherCount { values.append(page.copy(otherValues[row * otherCount + other], of: cells)) }
      indexes.append(UInt32(row))
      values[placeOfCount] = .integer(Int64(indexes.count - firstIndex))
      let size = values.count * MemoryLayout<SQLValue>.stride + indexes.count * MemoryLayout<UInt32>.stride
      if size + page.texts.count >= Self.pageSize { try endPage() }
    }
    if values.count > 0 { try endPage() }
    return withExtendedLifetime((self, bytes)) { pages }
  }

  /// Within a group, rows keep the table's order.
  private func rowsInOrder(_ work: WorkHandle) throws -> [UInt32] {
    let keys = try ByteKeys(count: identities.count, budget: MemoryBudget(), work) { $2.append(identities[$0]) }
    let sorted = try keys.order(work)
    var nextPlaces = [Int](repeating: 0, count: sizes.count)
    var start = 0
    for position in 0..<sorted.count {
      nextPlaces[Int(sorted[position])] = start
      start += sizes[Int(sorted[position])]
    }
    var order = [UInt32](repeating: 0, count: groupOfRow.count)
    for (row, group) in groupOfRow.contents.enumerated() {
      order[nextPlaces[Int(group)]] = UInt32(row)
      nextPlaces[Int(group)] += 1
    }
    return order
  }
}
