import SheetBase
import SheetTable
import SheetValues

/// Joins each row's values into one key of bytes, on one thread.
struct RowKeyMaker {
  private(set) var misfits: Misfits = Misfits()
  private let keys: [(key: Sorter.Key, type: ValueType)]
  private let writer: KeyWriter = KeyWriter()
  private let batch: ByteKeys.Batch = ByteKeys.Batch()
  /// For each key, room for the cells of its column.
  private let spaces: [Buffer<Bytes>]

  init(keys: [(key: Sorter.Key, type: ValueType)]) {
    self.keys = keys
    spaces = keys.map { _ in Buffer<Bytes>() }
  }

  mutating func makeKeys(for block: Block, kept: RowSet?) -> ByteKeys.Packed {
    let keys = keys
    let writer = writer
    let bytes = batch.bytes
    let values = zip(keys, spaces).map { block.cells(in: $0.key.column.index, usesValues: true, space: $1) }
    block.forEachRow(in: kept) { row in
      batch.add {
        let start = bytes.count
        var groupLength = 0
        var identity: UInt64 = 0
        for (rank, (key, type)) in keys.enumerated() {
          let value = values[rank][row].trimmed
          let isReadable: Bool
          if key.isGroup {
            let cell = SpelledValue(value: value, shown: block.cell(row, key.column.index))
            isReadable = writer.appendDistinct(cell, type: type, isDescending: key.isDescending, to: bytes)
            identity = KeyWriter.joinIdentity(endingIn: bytes, to: identity)
            groupLength = bytes.count - start
          } else {
            isReadable = writer.append(value, type: type, isDescending: key.isDescending, to: bytes)
          }
          if !isReadable { misfits.note(value, in: key.column) }
        }
        return groupLength
      }
    }
    return batch.take()
  }
}
