import SheetBase
import SheetColumns
import SheetJSON
import SheetTable
import SheetText
import SheetValues

/// Turns one column of a block into the values of the type that its survey has found.
struct ArrayFiller {
  let vector: ValueVector
  let block: Block
  let isTyped: Bool
  let rounded: RoundedCells

  private var column: Int { vector.column.index }

  func fill(_ array: ColumnArray) {
    switch array.field.kind {
    case .text, .bytes: fillTexts(array)
    case .list, .object:
      for row in 0..<block.count {
        array.append(json: block.isNull(row, column) ? .null : JSON(parsing: block.cell(row, column)) ?? .null)
      }
    case .boolean: fill(array, short: { digits, _ in digits != 0 }, other: { _ in nil })
    case .integer: fill(array, short: { $1 == 0 ? $0 : nil }, other: { Int64($0) })
    case .float: fillFloats(array)
    case .decimal(_, let places):
      fill(array) { digits, exponent in
        exponent == -places ? Int128(digits) : nil
      } other: { text in
        let written = text.drop { $0 != "." }.dropFirst().count
        return Int128(text.filter { $0 != "." } + String(repeating: "0", count: max(0, places - written)))
      }
    case .date: fill(array) { Int32(truncatingIfNeeded: $0.day) }
    case .time, .timestamp(.microseconds, _): fill(array) { $0.seconds &* 1_000_000 &+ $0.nanoseconds / 1000 }
    case .timestamp: fill(array) { $0.seconds &* 1_000_000_000 &+ $0.nanoseconds }
    }
  }

  /// What `short` cannot take is given to `other` in plain digits.
  @inline(__always) private func fill<Value: BitwiseCopyable>(
    _ array: ColumnArray, short: (_ digits: Int64, _ exponent: Int) -> Value?, other: (String) -> Value?
  ) {
    let numbers = vector.numbers
    for row in 0..<numbers.count {
      if let value = numbers.short(at: row).flatMap(short) ?? plainText(at: row).flatMap(other) {
        array.append(value)
      } else {
        array.appendNull()
      }
    }
  }

  @inline(never) private func plainText(at row: Int) -> String? {
    let text = vector.cells[row].trimmed
    return text.isEmpty ? nil : isTyped && text.isNotANumber ? text.string : vector.type.plainText(text)
  }

  @inline(__always) private func fill<Value: BitwiseCopyable>(_ array: ColumnArray, _ value: (Moment) -> Value) {
    for moment in vector.moments {
      if let moment { array.append(value(moment)) } else { array.appendNull() }
    }
  }

  private func fillFloats(_ array: ColumnArray) {
    guard let binary = block.exactVector(column), case .floats = binary.encoding else {
      return fill(
        array,
        short: {
          abs($0) < ColumnSurvey.floatLimit && abs($1) <= 18 ? Numeral(digits: $0, exponent: $1).approximate : nil
        }, other: { Double($0) })
    }
    for (row, value) in binary.floats.contents.enumerated() {
      if binary.isNull(row) { array.appendNull() } else { array.append(value) }
    }
  }

  private func fillTexts(_ array: ColumnArray) {
    let values = vector.cells
    let isAsRead = block.nullSpellings == nil && !block.mayStoreValues(in: column)
    let isBytes = array.field.kind == .bytes
    for row in values.indices {
      let text = isAsRead ? values[row] : rounded.text(block, row: row, column: column)
      // Only a typed table tells an empty text from none.
      if values[row].isEmpty, !isTyped || !text.isEmpty || block.isNull(row, column) {
        array.appendNull()
      } else if isBytes {
        array.values.append(bytesSpelled: text)
        array.endText()
      } else {
        array.append(text: text)
      }
    }
  }
}
