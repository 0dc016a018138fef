import CSQLite
import SheetBase
import SheetSQLite

/// Some rows of a table, ready for SQLite: the used columns of one block. It never changes once it is filled.
final class Batch: Sendable {
  let firstRow: Int
  let rowCount: Int
  /// Column after column.
  let values: Buffer<SQLValue>
  let texts: Buffer<UInt8> = Buffer()

  init(firstRow: Int, rowCount: Int, columnCount: Int) {
    self.firstRow = firstRow
    self.rowCount = rowCount
    values = Buffer(capacity: rowCount * columnCount)
  }

  var size: Int { values.capacity * MemoryLayout<SQLValue>.stride + texts.capacity }

  /// `place` counts the used columns.
  @inline(__always) func value(row: Int, place: Int) -> SQLValue { values[place &* rowCount &+ row] }

  @inline(__always) func text(start: UInt32, count: UInt32) -> Bytes {
    Bytes(start: texts.base + Int(start), count: Int(count))
  }

  @inline(__always) func keep(_ text: Bytes) -> SQLValue {
    let start = UInt32(truncatingIfNeeded: texts.count)
    texts.append(text)
    return .text(start: start, count: UInt32(truncatingIfNeeded: text.count))
  }

  /// Makes a cell the result of a call from SQLite.
  @inline(__always) func give(row: Int, place: Int, to context: OpaquePointer?) {
    switch value(row: row, place: place) {
    case .null: break
    case .integer(let number): sqlite.sqlite3_result_int64(context, number)
    case .float(let number): sqlite.sqlite3_result_double(context, number)
    case .text(let start, let count):
      let first = UnsafeRawPointer(texts.base + Int(start)).assumingMemoryBound(to: CChar.self)
      sqlite.sqlite3_result_text(context, first, Int32(truncatingIfNeeded: count), sqlite_transient())
    }
  }
}
