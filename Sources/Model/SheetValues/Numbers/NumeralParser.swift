import SheetBase

/// Reads the spellings of a number that need more than digits and a decimal mark.
@usableFromInline struct NumeralParser {
  let text: Bytes
  let decimal: DecimalMark
  private var index: Int = 0
  private var end: Int
  private var number: Numeral = Numeral()
  private var hasSign: Bool = false

  private static let wideMarks: WordSet = WordSet("\u{A0} \u{202F} \u{2009} ’")

  @usableFromInline init(text: Bytes, decimal: DecimalMark) {
    self.text = text
    self.decimal = decimal
    end = text.count
  }

  @usableFromInline @inline(never) mutating func parse() -> Numeral? {
    guard !FullWidth.hasDigit(text) else { return parseNarrowed() }
    readBrackets()
    readSign()
    guard skipCurrency() else { return nil }
    readBrackets()
    readSign()
    guard readDigits() else { return nil }
    readExponent()
    return readSuffix() ? number : nil
  }

  private func parseNarrowed() -> Numeral? {
    var parsed = FullWidth.narrowed(text).withUnsafeBufferPointer { Numeral($0, decimal: decimal) }
    guard parsed?.droppedDigits == 0 else { return nil }
    parsed?.digits = Numeral.notSpelled
    return parsed
  }

  /// They mark a debit, outside the currency or inside it.
  private mutating func readBrackets() {
    guard !hasSign, end - index > 2, next == "(", text[end - 1] == ")" else { return }
    index += 1
    end -= 1
    hasSign = true
    number.isNegative = true
  }

  private var next: UInt8 { index < end ? text[index] : 0 }

  private mutating func readSign() {
    guard !hasSign else { return }
    let wideMinus = Bytes(literal: "\u{2212}")
    let isWideMinus =
      end - index > wideMinus.count && text.part(index, index + wideMinus.count).packed == wideMinus.packed
    guard next.isPlusOrMinus || isWideMinus else { return }
    hasSign = true
    number.isNegative = next != "+"
    index += isWideMinus ? wideMinus.count : 1
    // `- 5` is more likely an item of a list, so a space may only come before a currency.
    if next == " ", index + 1 < end, !text[index + 1].isDigit { index += 1 }
  }

  /// The length of the space or apostrophe that comes next, or 0.
  private var gapLength: Int {
    guard index < end else { return 0 }
    let first = text[index]
    if first.isASCII { return first == " " || first == "'" ? 1 : 0 }
    let lowestThreeByteLead: UInt8 = 0xE0
    let length = first < lowestThreeByteLead ? 2 : 3
    guard index + length <= end, Self.wideMarks.contains(text.part(index, index + length).packed) else { return 0 }
    return length
  }

  private var isAtEndOfCurrency: Bool {
    index >= end || next.isDigit || next.isPlusOrMinus || next == "(" || gapLength > 0
  }

  /// False where something other than a currency stands before the digits.
  private mutating func skipCurrency() -> Bool {
    guard !next.isDigit, next != decimal.byte else { return true }
    let start = index
    while index - start <= Currency.longestName, !isAtEndOfCurrency { index += 1 }
    // `cad001` is more likely an id.
    let word = text.part(start, index)
    guard let currency = gapLength > 0 ? Currency(typed: word) : Currency(named: word) else { return false }
    number.currency = currency
    while gapLength > 0 { index += gapLength }
    return true
  }

  private mutating func readRun(isFraction: Bool) -> Int {
    let start = index
    while next.isDigit {
      if number.mantissa < Numeral.powersOfTen[Numeral.mantissaDigits - 1] {
        number.mantissa = number.mantissa * 10 + UInt64(next.digitValue)
        if isFraction { number.exponent -= 1 }
      } else {
        number.droppedDigits += 1
        if !isFraction { number.exponent += 1 }
      }
      index += 1
    }
    return index - start
  }

  private mutating func readDigits() -> Bool {
    let start = index
    var count = readRun(isFraction: false)
    let mayBeGrouped = (1...3).contains(count) && text[start] != "0"
    if mayBeGrouped, !readGroups() { return false }
    if next == decimal.byte {
      index += 1
      count += readRun(isFraction: true)
    }
    number.digits = start..<index
    return count > 0
  }

  /// Groups are of three, or of two before a last one of three, as in India. False where they are neither.
  private mutating func readGroups() -> Bool {
    var groupSize = 3
    var mark: UInt8?
    while let length = groupMarkLength {
      guard mark == nil || mark == next else { return false }
      mark = next
      index += length
      groupSize = readRun(isFraction: false)
      let isIndian = groupSize == 2 && mark == UInt8(ascii: ",")
      guard groupSize == 3 || isIndian else { return false }
    }
    return groupSize == 3
  }

  /// Nil unless a mark between thousands comes next, and then a digit.
  private var groupMarkLength: Int? {
    let length = next == decimal.groupByte ? 1 : gapLength
    guard length > 0, index + length < end, text[index + length].isDigit else { return nil }
    return length
  }

  /// At most four digits, since an exact sum holds every digit between its largest and smallest term.
  private mutating func readExponent() {
    guard next.lowercased == "e", index + 1 < end else { return }
    let sign = text[index + 1]
    let digits = text.part(index + (sign.isPlusOrMinus ? 2 : 1), end)
    guard (1...4).contains(digits.count), digits.allSatisfy(\.isDigit) else { return }
    let power = digits.reduce(0) { $0 * 10 + Int($1.digitValue) }
    number.exponent += sign == "-" ? -power : power
    index = end
  }

  private mutating func readSuffix() -> Bool {
    let hasTrailingMinus = index < end && text[end - 1] == "-" && !hasSign
    if hasTrailingMinus {
      end -= 1
      number.isNegative = true
    }
    while next != "'", gapLength > 0 { index += gapLength }
    let suffix = text.part(index, end)
    if suffix.isEmpty { return true }
    if let currency = Currency(typed: suffix) ?? Currency(stored: suffix) {
      number.currency = currency
      return true
    }
    guard suffix.count <= Word.longest else { return false }
    if suffix.packed == UInt64(UInt8(ascii: "%")) {
      number.isPercent = true
      number.exponent -= 2
      return true
    }
    number.unit = suffix.packed
    return Self.isUnit(suffix)
  }

  /// As in `kg`, `km/h`, `°C` and `m2`.
  private static func isUnit(_ suffix: Bytes) -> Bool {
    let last = suffix.count - 1
    let isAreaOrVolume = last > 0 && suffix[last - 1] == "m" && (suffix[last] == "2" || suffix[last] == "3")
    return suffix.dropLast(isAreaOrVolume || (last > 0 && suffix[last] == ".") ? 1 : 0).allSatisfy {
      $0.isLetter || !$0.isASCII || $0 == "/"
    }
  }
}
