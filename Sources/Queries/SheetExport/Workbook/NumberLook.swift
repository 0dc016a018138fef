import SheetBase
import SheetValues

/// Finds the number format that shows a value as its cell did, with its places, grouping, currency, unit or `%`.
enum NumberLook {
  /// The general format shows a longer whole number with an exponent.
  private static let longestGeneral: Int = 11
  private static let mostPlaces: Int = 30

  /// `digits` is the value as JSON spells it.
  static func write(_ digits: Bytes, shownAs text: Bytes, type: ValueType, format: Buffer<UInt8>, value: Buffer<UInt8>)
  {
    value.append(digits)
    let isBare = digits.equals(text)
    let hasFraction = digits.position(of: UInt8(ascii: ".")) != nil
    let suitsGeneral = hasFraction ? digits.last != "0" : digits.count <= longestGeneral
    if isBare, suitsGeneral { return }
    guard let start = text.firstIndex(where: \.isDigit), let last = text.lastIndex(where: \.isDigit),
      let shown = Numeral(text, decimal: type.spelling.decimal), let meant = Numeral(digits, decimal: .point)
    else { return }
    let body = text.part(start, last + 1)
    guard !body.contains(where: \.isLetter) else { return }
    let isFractionAlone = start > 0 && text[start - 1] == type.spelling.decimal.byte
    let whole = isFractionAlone ? 0 : body.position(of: type.spelling.decimal.byte) ?? body.count
    let places = body.part(from: whole).count(where: \.isDigit)
    let isPercent = text.position(of: UInt8(ascii: "%")) != nil
    let lastPlace = Double("1e-\(places + (isPercent ? 2 : 0))") ?? 0
    let difference = abs(abs(meant.approximate) - abs(shown.approximate))
    // `1.8T` and `2 min` are in another unit than their values.
    guard difference <= max(lastPlace, meant.approximate.ulp * 4) else { return }
    appendLiteral(text.part(0, isFractionAlone ? start - 1 : start), to: format)
    format.append(body.part(0, whole).allSatisfy(\.isDigit) ? "0" : "#,##0")
    if places > 0 { format.append(UInt8(ascii: ".")) }
    format.append(UInt8(ascii: "0"), times: min(places, mostPlaces))
    if isPercent { format.append(UInt8(ascii: "%")) }
    // DR and CR are signs.
    if case .ledger = type.spelling.measure { return }
    appendLiteral(text.part(from: last + 1), to: format)
    guard meant.approximate < 0, text.position(of: UInt8(ascii: "(")) != nil else { return }
    let positive = format.contents.string
    format.append(";\\(\(positive)\\)")
  }

  /// A currency or a unit, without the signs that the format has its own way to show.
  private static func appendLiteral(_ affix: Bytes, to format: Buffer<UInt8>) {
    guard !affix.isEmpty else { return }
    let signs = "+-\u{2212}()%\"".unicodeScalars
    let scalars = affix.string.unicodeScalars.filter { !signs.contains($0) && !CellWriter.isControl($0.value) }
    let literal = String(String.UnicodeScalarView(scalars))
    if !literal.trimmed.isEmpty { format.append("\"\(literal)\"") }
  }
}
