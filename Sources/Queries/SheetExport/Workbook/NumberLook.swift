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
      let shown = Number(text, decimal: type.decimal), let meant = Number(digits, decimal: .point)
    else { return }
    let body = text.part(start, last + 1)
    guard !body.contains(where: \.isLetter) else { return }
    let isFractionAlone = start > 0 && text[start - 1] == type.decimal.byte
    let whole = isFractionAlone ? 0 : body.position(of: type.decimal.byte) ?? body.count
    let places = body.part(from: whole).count(where: \.isDigit)
    let isPercent = text.position(of: UInt8(ascii: "%")) != nil
    func isShown(_ number: Double) -> Bool {
      let unit = Double("1e-\(places)") ?? 0
      return abs(abs(number) - abs(shown.approximate)) <= max(unit, number.ulp * 4)
    }
    // A workbook has stored 5% as 0.05 already, and a text has not.
    let isHundredfold = isPercent && meant.approximate == shown.approximate
    if isHundredfold {
      value.count = 0
      value.append(meant.exact(from: digits).divided(by: 100, extraPlaces: 2).description)
    }
    // `1.8T` and `2 min` are in another unit than their values.
    guard isHundredfold || isShown(meant.approximate * (isPercent ? 100 : 1)) else { return }
    appendLiteral(text.part(0, isFractionAlone ? start - 1 : start), to: format)
    format.append(body.part(0, whole).allSatisfy(\.isDigit) ? "0" : "#,##0")
    if places > 0 { format.append(UInt8(ascii: ".")) }
    format.append(UInt8(ascii: "0"), times: min(places, mostPlaces))
    if isPercent { format.append(UInt8(ascii: "%")) }
    // DR and CR are signs.
    if case .ledger = type.measure { return }
    appendLiteral(text.part(from: last + 1), to: format)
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
