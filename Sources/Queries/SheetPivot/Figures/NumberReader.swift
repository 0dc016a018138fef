import SheetBase
import SheetQuery
import SheetTable
import SheetText
import SheetValues

/// A number of up to eighteen digits: `digits` times ten to the power of `exponent`.
struct ShortNumber: BitwiseCopyable {
  static var mostDigits: Int { 18 }
  static var limit: UInt64 { 1_000_000_000_000_000_000 }

  var digits: Int64
  var exponent: Int

  var exact: BigDecimal { BigDecimal(Int128(digits), exponent: exponent) }
}

/// Reads the numbers of one column, on one thread. A truth is 1 or 0, so that its mean is a share.
final class NumberReader {
  /// A float that reads back from this many places is spelled as that decimal.
  private static var floatPlaces: Int { 6 }
  private static var floatScale: Double { 1e6 }
  private static var exactFloatLimit: Double { 1e15 }
  /// A float this large has no fraction, so adding it rounds a smaller one. `rounded` would be a call.
  private static var roundingBias: Double { 0x1.8p52 }

  private(set) var misfits: Misfits = Misfits()
  private let column: ColumnID
  private let type: ValueType
  private let plainNumbers: PlainNumbers = PlainNumbers()

  init(_ column: ColumnID, type: ValueType) {
    self.column = column
    self.type = type
  }

  /// `long` gets the numbers that are not short, with the text that each was read from.
  @inline(__always) func forEachNumber(
    in rows: GroupedBlock, short: (_ group: Int, ShortNumber) -> Void, long: (_ group: Int, Number, Bytes) -> Void
  ) {
    let type = type
    @inline(never) func read(_ text: Bytes, group: Int) {
      guard !text.isEmpty else { return }
      guard type.kind == .number, let number = type.number(text) else {
        if let truth = truth(of: text) { short(group, truth) }
        return
      }
      guard number.droppedDigits == 0 else { return long(group, number, text) }
      let size = Int64(truncatingIfNeeded: number.mantissa)
      short(group, ShortNumber(digits: number.isNegative ? 0 &- size : size, exponent: number.exponent))
    }
    guard let vector = vectorOfNumbers(in: rows.block) else {
      let plain = plainNumbers.read(column, in: rows.block, as: type)
      return rows.forEachRow { row, group in
        guard plain.exponents[row] != Kernels.notShort else { return read(plain.cells[row].trimmed, group: group) }
        short(group, ShortNumber(digits: plain.digits[row], exponent: Int(plain.exponents[row])))
      }
    }
    let nulls = vector.nulls.contents
    if case .decimals(let places) = vector.encoding {
      let values = vector.integers.base
      return rows.forEachRow { row, group in
        guard nulls.isEmpty || !nulls[row] else { return }
        guard values[row].magnitude < ShortNumber.limit else { return read(vector.cells[row], group: group) }
        short(group, ShortNumber(digits: values[row], exponent: 0 &- places))
      }
    }
    let values = vector.floats.base
    rows.forEachRow { row, group in
      guard nulls.isEmpty || !nulls[row] else { return }
      let scaled = (values[row] * Self.floatScale + Self.roundingBias) - Self.roundingBias
      guard scaled.magnitude < Self.exactFloatLimit, scaled / Self.floatScale == values[row] else {
        return read(vector.cells[row], group: group)
      }
      short(group, ShortNumber(digits: Int64(scaled), exponent: 0 &- Self.floatPlaces))
    }
  }

  /// Nil unless the block holds the column as decimals or floats that mean what their text would.
  private func vectorOfNumbers(in block: Block) -> ColumnVector? {
    let takesPlainNumbers = type.kind == .number && type.measure.takesBareNumbers && block.nullSpellings == nil
    guard takesPlainNumbers, let vector = block.vector(column.index) else { return nil }
    switch vector.encoding {
    case .decimals, .floats: return vector
    default: return nil
    }
  }

  /// Anything else is noted as a misfit.
  @inline(never) private func truth(of text: Bytes) -> ShortNumber? {
    if type.kind == .boolean, let isTrue = Word.truth(text) { return ShortNumber(digits: isTrue ? 1 : 0, exponent: 0) }
    misfits.note(text, in: column)
    return nil
  }
}
