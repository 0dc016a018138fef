import SheetBase
import SheetPlatform
import SheetSQLite
import SheetText

/// Some rows of a table, ready for SQLite: the used columns of one block. It never changes once it is filled.
final class Batch: Sendable {
  private let firstRow: Int
  /// Each row's index in the table, unless they follow `firstRow`.
  private let indexes: [Int]
  let rowCount: Int
  /// Column after column.
  let values: Buffer<SQLValue>
  let texts: Buffer<UInt8>

  init(firstRow: Int = 0, rowCount: Int = 0, columnCount: Int = 0) {
    self.firstRow = firstRow
    self.rowCount = rowCount
    values = Buffer(capacity: rowCount * columnCount)
    texts = Buffer()
    indexes = []
  }

  /// Of the table's rows at `indexes`, which are not none. `rows` has one after another, and `other` their texts.
  init(rows: UnsafeBufferPointer<SQLValue>, at indexes: [Int], textsOf other: Batch) {
    firstRow = 0
    rowCount = indexes.count
    values = Buffer(capacity: rows.count)
    texts = other.texts
    self.indexes = indexes
    let (width, target) = (rows.count / indexes.count, values.resize(to: rows.count))
    for place in 0..<width {
      for row in indexes.indices { target[place &* indexes.count &+ row] = rows[row &* width &+ place] }
    }
  }

  func index(ofRow row: Int) -> Int { indexes.isEmpty ? firstRow + row : indexes[row] }

  var size: Int { values.capacity * MemoryLayout<SQLValue>.stride + texts.capacity }

  @inline(__always) func keep(_ text: Bytes) -> SQLValue {
    let start = UInt32(truncatingIfNeeded: texts.count)
    texts.append(text)
    texts.append(0)
    return .text(start: start, count: UInt32(truncatingIfNeeded: text.count), hasZero: text.position(of: 0) != nil)
  }

  @inline(__always) func keep(blob: Bytes) -> SQLValue {
    defer { texts.append(blob) }
    return .blob(start: UInt32(truncatingIfNeeded: texts.count), count: UInt32(truncatingIfNeeded: blob.count))
  }

  /// Of a cell whose form says that it is of bytes.
  func keepBlob(spelled text: Bytes) -> SQLValue {
    let start = texts.count
    texts.append(bytesSpelled: text)
    return .blob(start: UInt32(truncatingIfNeeded: start), count: UInt32(truncatingIfNeeded: texts.count - start))
  }

  /// A value of another batch, with its text.
  @inline(__always) func copy(_ value: SQLValue, of other: Cells) -> SQLValue {
    switch value {
    case .text(let start, let count, let hasZero):
      defer { texts.append(inBuffer: other.text(start: start, count: count &+ 1)) }
      return .text(start: UInt32(truncatingIfNeeded: texts.count), count: count, hasZero: hasZero)
    case .blob(let start, let count): return keep(blob: other.text(start: start, count: count))
    case .null, .integer, .float: return value
    }
  }

  /// It lasts as long as the batch does, and until that gains a value.
  @inline(__always) var cells: Cells { Cells(values: values.base, texts: texts.base, rowCount: rowCount) }
}

extension Batch {
  /// A batch's content as plain values, which the loops over rows can pass around without counting references.
  struct Cells: BitwiseCopyable {
    let values: UnsafePointer<SQLValue>
    let texts: UnsafePointer<UInt8>
    let rowCount: Int

    /// `place` counts the used columns.
    @inline(__always) func value(row: Int, place: Int) -> SQLValue { values[place &* rowCount &+ row] }

    @inline(__always) func text(start: UInt32, count: UInt32) -> Bytes {
      Bytes(start: texts + Int(start), count: Int(count))
    }

    /// Asks the cache for all of a row at once, where each part would else be waited for in turn.
    @inline(__always) func prefetchValues(row: Int, columnCount: Int) {
      for place in 0..<columnCount { Memory.prefetch(values + place &* rowCount + row) }
    }

    @inline(__always) func prefetchTexts(row: Int, columnCount: Int) {
      for place in 0..<columnCount {
        if case .text(let start, _, _) = value(row: row, place: place) { Memory.prefetch(texts + Int(start)) }
      }
    }

    /// Makes a cell the result of a call from SQLite. What `isHeld` outlasts the statement.
    @inline(__always) func give(row: Int, place: Int, isHeld: Bool, to call: FunctionCall) {
      switch value(row: row, place: place) {
      case .text(let start, _, false): call.give(upToZero: texts + Int(start), isLasting: isHeld)
      case .text(let start, let count, true): call.give(text: text(start: start, count: count))
      case .blob(let start, let count): call.give(blob: text(start: start, count: count))
      case let number: call.give(number: number)
      }
    }
  }
}
