import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// A chunk of records in small pieces, each of which can be read alone.
private struct Pieces: Sendable {
  let chunk: SpillStore.Chunk
  /// Where each starts, and then where the next one would.
  let starts: [UInt32]

  var count: Int { starts.count - 1 }

  func read(_ piece: Int, from store: SpillStore, into records: Buffer<UInt8>) throws {
    records.count = 0
    try store.read(Int(starts[piece])..<Int(starts[piece + 1]), of: chunk, appendingTo: records)
  }
}

/// The keys of a table that is too large for an index in memory. Finding one reads the few that its hash leads to.
final class SpilledKeys: Sendable {
  private static let keysPerPiece: Int = 8

  /// The table's rows, group by group.
  let rows: Buffer<UInt32>
  /// Where each group starts in `rows`, and then where the next one would.
  let starts: Buffer<UInt32>
  private let store: SpillStore = SpillStore()
  private let parts: [Pieces]

  init(of table: any Table, by keys: [RowIdentities.Key], _ work: WorkHandle) throws {
    let partitions = try Self.deal(table, by: keys, work)
    let rows = Buffer<UInt32>(capacity: table.extent.rows)
    let starts = Locked(Buffer<UInt32>(capacity: table.extent.rows + 1))
    parts = try partitions.map(work) { [store] part in
      let index = TextIndex()
      var members: [UInt64] = []
      try partitions.forEachChunk(in: part) { chunk in
        chunk.forEachRecord {
          members.append(UInt64(first: index.number(of: $0.key), second: $0.payload.packed.second))
        }
      }
      members.sort()
      let firstGroup = starts.with { starts in
        let first = starts.count
        for member in members {
          if first + Int(member.first) == starts.count { starts.append(UInt32(rows.count)) }
          rows.append(member.second)
        }
        return first
      }
      return try Self.pieces(of: index, firstGroup: firstGroup, in: store)
    }
    self.rows = rows
    self.starts = starts.current
    self.starts.append(UInt32(rows.count))
  }

  func find(_ identities: UnsafeBufferPointer<Bytes>, into groups: UnsafeMutablePointer<UInt32>) throws {
    let records = Buffer<UInt8>()
    for (row, identity) in identities.enumerated() {
      groups[row] = Partners.none
      guard !identity.isEmpty else { continue }
      let hash = identity.hash()
      let part = parts[Partitions.part(forHash: hash, among: parts.count)]
      try part.read(Int(hash.first) % part.count, from: store, into: records)
      records.forEachRecord { if $0.key.equalsInBuffer(identity) { groups[row] = $0.payload.packed.second } }
    }
  }

  private static func deal(_ table: any Table, by keys: [RowIdentities.Key], _ work: WorkHandle) throws -> Partitions {
    let bytesPerRecord = 32
    let partitions = Partitions(count: Partitions.count(forBytes: table.extent.rows * bytesPerRecord))
    let states = try Scan(table, columns: keys.map(\.column), work).reduce {
      (identities: RowIdentities(keys, needsEveryKey: true), writer: Partitions.Writer(partitions))
    } visit: { state, block in
      for (row, identity) in state.identities.identities(in: block).enumerated() where !identity.isEmpty {
        try state.writer.add(to: partitions.part(forHash: identity.hash())) { bytes in
          bytes.appendRecord(
            key: { bytes.append(identity) }, payload: { bytes.append(bitsOf: UInt32(block.firstRow + row)) })
        }
      }
    }
    for state in states { try state.writer.finish() }
    return partitions
  }

  private static func pieces(of index: TextIndex, firstGroup: Int, in store: SpillStore) throws -> Pieces {
    var members = [[Int]](repeating: [], count: index.count / keysPerPiece + 1)
    for number in 0..<index.count { members[Int(index[number].hash().first) % members.count].append(number) }
    let records = Buffer<UInt8>()
    var starts: [UInt32] = [0]
    for piece in members {
      for number in piece {
        records.appendRecord(
          key: { records.append(index[number]) }, payload: { records.append(bitsOf: UInt32(firstGroup + number)) })
      }
      starts.append(UInt32(records.count))
    }
    return try withExtendedLifetime(records) { Pieces(chunk: try store.keep(records.contents), starts: starts) }
  }
}

/// One column of such a table.
final class SpilledCells: Sendable {
  private static let rowsPerPiece: Int = 16

  private let store: SpillStore
  private let blocks: [(firstRow: Int, pieces: Pieces)]
  let count: Int

  init(_ column: ColumnID, of table: any Table, in store: SpillStore, _ work: WorkHandle) throws {
    let schema = table.schema
    let states = try Scan(table, columns: [column], work).reduce {
      (records: Buffer<UInt8>(), blocks: [(firstRow: Int, pieces: Pieces)](), count: 0)
    } visit: { state, block in
      let records = state.records
      records.count = 0
      var starts: [UInt32] = []
      for row in 0..<block.count {
        if row % Self.rowsPerPiece == 0 { starts.append(UInt32(records.count)) }
        let cell = block.joinedCell(row, column, of: schema)
        records.appendRecord {
          records.append(cell.text)
        } payload: {
          records.append(bitsOf: cell.form)
          records.append(cell.stored)
        }
      }
      state.blocks.append(
        (block.firstRow, Pieces(chunk: try store.keep(records.contents), starts: starts + [UInt32(records.count)])))
      state.count += block.count
    }
    self.store = store
    blocks = states.flatMap(\.blocks).filter { $0.pieces.count > 0 }.sorted { $0.firstRow < $1.firstRow }
    count = states.map(\.count).reduce(0, +)
  }

  func fill(_ vector: ColumnVector, count: Int, keepsForms: Bool, row: (Int) -> Int?) throws {
    var appender = CellAppender(filling: vector, keepsForms: keepsForms)
    let records = Buffer<UInt8>()
    var loaded = 0..<0
    var cells: [BorrowedCell] = []
    for index in 0..<count {
      guard let row = row(index) else {
        appender.append(.null)
        continue
      }
      if !loaded.contains(row) { loaded = try load(pieceWith: row, into: records, cells: &cells) }
      appender.append(cells[row - loaded.lowerBound])
    }
    withExtendedLifetime(records) { appender.finish() }
  }

  /// Returns its rows.
  private func load(pieceWith row: Int, into records: Buffer<UInt8>, cells: inout [BorrowedCell]) throws -> Range<Int> {
    let block = blocks[blocks.indices.firstIndex { blocks[$0].firstRow > row } - 1]
    let piece = (row - block.firstRow) / Self.rowsPerPiece
    try block.pieces.read(piece, from: store, into: records)
    cells.removeAll(keepingCapacity: true)
    records.forEachRecord { record in
      var stored = record.payload
      let form = stored.takeBits(as: CellForm.self)
      cells.append(BorrowedCell(record.key, stored: stored, form: form))
    }
    let first = block.firstRow + piece * Self.rowsPerPiece
    return first..<first + cells.count
  }
}
