import SheetBase
import SheetWork

/// A table's rows in the order of a GROUP BY. Within a group, they keep the table's order.
///
/// SQLite can group only by sorting every row, which takes several times as long as hashing them. Here the rows are
/// grouped a run at a time and put aside, and the runs are then merged group by group.
final class GroupedRows: Sendable {
  /// One pass over the rows.
  private final class Merger {
    private static var mostRows: Int { 1024 }
    private static var mostTextBytes: Int { 1 << 20 }

    private let grouping: Grouping
    /// The one whose group is next comes last.
    private var readers: [GroupReader] = []
    private let row: Buffer<SQLValue>
    private let rows: Buffer<SQLValue> = Buffer()

    init(_ source: GroupedRows) throws {
      grouping = source.grouping
      row = Buffer(repeating: .null, count: grouping.columnCount)
      for (firstRow, pages) in source.runs {
        try enqueue(GroupReader(firstRow: firstRow, pages: pages, in: source.store, grouping: grouping))
      }
    }

    /// Nil after the last.
    func nextBatch() throws -> Batch? {
      let texts = Batch()
      var indexes: [Int] = []
      func hasRoom() -> Bool {
        indexes.isEmpty || (indexes.count < Self.mostRows && texts.texts.count < Self.mostTextBytes)
      }
      let (row, rows, others) = (row, rows, grouping.others)
      rows.count = 0
      while hasRoom(), let reader = readers.last, let group = reader.group {
        let (keys, cells) = (group.keys, group.cells)
        for (index, place) in grouping.shared.enumerated() { row[place] = texts.copy(keys[index], of: cells) }
        while hasRoom() {
          guard let (index, values) = reader.takeRow() else {
            try enqueue(readers.removeLast())
            break
          }
          for other in others.indices { row[others[other]] = texts.copy(values[other], of: cells) }
          for value in row.contents { rows.append(value) }
          indexes.append(index)
        }
      }
      return indexes.isEmpty ? nil : Batch(rows: rows.contents, at: indexes, textsOf: texts)
    }

    /// Moves `reader` on to its next group, and gives it its turn.
    private func enqueue(_ reader: GroupReader) throws {
      try reader.startGroup()
      guard let identity = reader.group?.identity else { return }
      let turn = readers.withUnsafeBufferPointer { readers in
        readers.indices.firstIndex { index in
          let sign = readers[index].group?.identity.compare(identity) ?? 0
          return sign == 0 ? readers[index].firstRow < reader.firstRow : sign < 0
        }
      }
      readers.insert(reader, at: turn)
    }
  }

  private let grouping: Grouping
  private let store: SpillStore = SpillStore()
  private let runs: [(firstRow: Int, pages: [GroupedRun.Page])]

  /// `nextBatch` gives the table's rows, in order. A run ends once it has `runSize` bytes.
  init(
    _ grouping: Grouping, runSize: Int = 8 << 20, budget: MemoryBudget, _ work: WorkHandle,
    nextBatch: () throws -> Batch?
  ) throws {
    self.grouping = grouping
    var runs: [(firstRow: Int, pages: [GroupedRun.Page])] = []
    var run = GroupedRun(grouping, firstRow: 0)
    while let batch = try nextBatch() {
      withExtendedLifetime(batch) { run.add($0.cells) }
      guard run.byteCount >= runSize else { continue }
      // A merge holds one page of each run.
      try budget.take(GroupedRun.pageSize)
      runs.append((run.firstRow, try run.write(to: store, work)))
      run = GroupedRun(grouping, firstRow: run.endRow)
    }
    self.runs = runs + [(run.firstRow, try run.write(to: store, work))]
  }

  /// Hands over all rows.
  func merge(_ work: WorkHandle, take: (Batch) throws -> Void) throws {
    let merger = try Merger(self)
    while let batch = try merger.nextBatch() {
      try work.check()
      try take(batch)
    }
  }
}
