import SheetBase
import SheetJSON
import SheetTable
import SheetValues

/// A cell of either table.
struct ComparedCell {
  let text: Bytes
  /// What is stored behind the text, or else the text.
  let value: Bytes
  let isNull: Bool
}

/// How the cells of one column are read, so that they give the same bytes as their partners where they mean the same.
struct CellReading: Sendable {
  private enum Tag: UInt8 {
    case emptyText = 1
    case number, date, text
  }

  /// A workbook keeps no more.
  private static let digitsOfWorkbooks: Int = 15
  private static let nanosecondsPerMillisecond: Int = 1_000_000

  var type: ValueType
  var isBySpelling: Bool = false
  var tellsNullFromEmpty: Bool = false
  /// Nil where words such as `n/a` stand for themselves. Else those that either table has for the empty value.
  var nullSpellings: [NullSpellings]?
  /// Only where both columns have a unit, since most formats cannot store one.
  var keepsUnit: Bool = false
  /// Whether one of the two tables is a workbook, and the other may have more digits.
  var isRounded: Bool = false

  /// Empty for the empty value. It lies in `space`, or in the cell.
  func meaning(of cell: ComparedCell, space: Buffer<UInt8>) -> Bytes {
    guard !isBySpelling else { return cell.text }
    space.count = 0
    let text = cell.value.trimmed
    if cell.value.isEmpty {
      if tellsNullFromEmpty, !cell.isNull { space.append(Tag.emptyText.rawValue) }
    } else if !isWordForEmpty(text), !appendValue(text, of: cell, to: space) {
      space.append(Tag.text.rawValue)
      Self.append(text: cell.value, to: space)
    }
    return space.contents
  }

  /// A remark after a number is part of what is compared, so with one it is text.
  func number(of cell: ComparedCell) -> Numeral? {
    let text = cell.value.trimmed
    return type.kind == .number && text.beforeRemark == nil ? type.number(text) : nil
  }

  /// Zero for none.
  func unit(of number: Numeral, in cell: ComparedCell) -> UInt64 {
    guard keepsUnit else { return 0 }
    if case .named(let name) = type.unit { return name }
    let ofFormat = cell.text.equals(cell.value) ? .none : Currency(shownIn: cell.text)
    return number.currency.or(ofFormat).or(type.unit.currency).identity
  }

  private func isWordForEmpty(_ text: Bytes) -> Bool {
    guard let nullSpellings, !text.isEmpty else { return false }
    return !type.isFilled(text) || nullSpellings.contains { $0.value(of: text).isEmpty }
  }

  /// False where its type cannot read it.
  private func appendValue(_ text: Bytes, of cell: ComparedCell, to space: Buffer<UInt8>) -> Bool {
    switch type.kind {
    case .text:
      return false
    case .boolean:
      guard let isTrue = Word.truth(text) else { return false }
      space.append(Tag.number.rawValue)
      ValueType.number.appendExactKey(Bytes(literal: isTrue ? "1" : "0"), to: space)
    case .number:
      guard let number = number(of: cell) else { return false }
      space.append(Tag.number.rawValue)
      append(number, spelled: text, to: space)
      let unit = unit(of: number, in: cell)
      if unit != 0 { space.append(bitsOf: unit) }
    case .date:
      guard let moment = type.moment(text) else { return false }
      let step = isRounded ? Self.nanosecondsPerMillisecond : 1
      let nanoseconds =
        Int128(moment.seconds) * 1_000_000_000 + Int128(moment.nanoseconds + step / 2) / Int128(step) * Int128(step)
      space.append(Tag.date.rawValue)
      space.append(bitsOf: nanoseconds)
    }
    return true
  }

  /// A whole number keeps all its digits, since it may be an id.
  private func append(_ number: Numeral, spelled text: Bytes, to space: Buffer<UInt8>) {
    let hasTooMany = isRounded && number.digitCount > Self.digitsOfWorkbooks && number.exponent < 0
    guard hasTooMany else { return number.appendExactKey(from: text, to: space) }
    let rounded = number.exact(from: text).rounded(significantDigits: Self.digitsOfWorkbooks)
    rounded.description.withBytes { ValueType.number.appendExactKey($0, to: space) }
  }

  /// Within a list or an object, `3.0` is 3 too.
  private static func append(text: Bytes, to space: Buffer<UInt8>) {
    let mayHaveFractions = (text[0] == "[" || text[0] == "{") && text.contains(UInt8(ascii: "."))
    guard mayHaveFractions, JSON(parsing: text) != nil else { return space.append(text) }
    var isInString = false
    var isEscaped = false
    var isInFraction = false
    for byte in text {
      if isInFraction, ",]}".utf8.contains(byte) {
        while space[space.count - 1] == "0" { space.count -= 1 }
        if space[space.count - 1] == "." { space.count -= 1 }
      }
      isInFraction = !isInString && (byte == "." || (isInFraction && byte.isDigit))
      if byte == "\"", !isEscaped { isInString.toggle() }
      isEscaped = byte == "\\" && !isEscaped
      space.append(byte)
    }
  }
}
