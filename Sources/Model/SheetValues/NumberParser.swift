import SheetBase

/// Reads the spellings of a number that need more than digits and a decimal mark.
@usableFromInline struct NumberParser {
  let text: Bytes
  let decimal: DecimalMark
  private var index: Int = 0
  private var end: Int
  private var number: Number = Number()
  private var hasSign: Bool = false

  private static let currencies: WordSet = WordSet(
    "$ € £ ¥ ₹ ₩ ₽ ¢ ₺ ₪ ฿ ₫ ₴ ₦ ₱ ￥ 円 元 R$ US$ A$ C$ NZ$ HK$ kr kr. zł Kč Fr. Rs Rs. USD EUR GBP JPY CHF CAD AUD NZD "
      + "CNY INR SEK NOK DKK PLN CZK BRL MXN ZAR")
  private static let wideMarks: WordSet = WordSet("\u{A0} \u{202F} \u{2009} ’")

  @usableFromInline init(text: Bytes, decimal: DecimalMark) {
    self.text = text
    self.decimal = decimal
    end = text.count
  }

  @usableFromInline @inline(never) mutating func parse() -> Number? {
    if end > 2, text[0] == "(", text[end - 1] == ")" {
      (index, end, hasSign, number.isNegative) = (1, end - 1, true, true)
    }
    readSign()
    guard skipCurrency() else { return nil }
    readSign()
    guard readDigits() else { return nil }
    readExponent()
    return readSuffix() ? number : nil
  }

  private var next: UInt8 { index < end ? text[index] : 0 }

  private mutating func readSign() {
    guard !hasSign else { return }
    let isWideMinus = end - index > 3 && text.part(index, index + 3).packed == 0x92_88E2
    guard next == "-" || next == "+" || isWideMinus else { return }
    (hasSign, number.isNegative) = (true, next != "+")
    index += isWideMinus ? 3 : 1
  }

  /// The length of the space or apostrophe at `place`, or 0.
  private func gap(at place: Int) -> Int {
    guard place < end else { return 0 }
    if text[place] < 128 { return text[place] == " " || text[place] == "'" ? 1 : 0 }
    let length = text[place] < 0xE0 ? 2 : 3
    return place + length <= end && Self.wideMarks.contains(text.part(place, place + length).packed) ? length : 0
  }

  private mutating func skipCurrency() -> Bool {
    guard !next.isDigit, next != decimal.byte else { return true }
    let start = index
    while index < end, index - start <= 4, !next.isDigit, next != "-", next != "+", gap(at: index) == 0 { index += 1 }
    guard index - start <= 4, Self.currencies.contains(text.part(start, index).packed) else { return false }
    number.currency = text.part(start, index).packed
    while gap(at: index) > 0 { index += gap(at: index) }
    return true
  }

  private mutating func readRun(isFraction: Bool) -> Int {
    let start = index
    while next.isDigit {
      if number.mantissa < Number.powersOfTen[17] {
        number.mantissa = number.mantissa * 10 + UInt64(next - 48)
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
    if (1...3).contains(count), text[start] != "0" {
      // Groups are of three, or of two before a last one of three, as in India.
      var (last, mark) = (3, UInt8(0))
      while case let length = next == decimal.groupByte ? 1 : gap(at: index), length > 0, index + length < end,
        text[index + length].isDigit
      {
        guard mark == 0 || mark == next else { return false }
        mark = next
        index += length
        last = readRun(isFraction: false)
        guard last == 3 || (last == 2 && mark == ",") else { return false }
      }
      guard last == 3 else { return false }
    }
    if next == decimal.byte {
      index += 1
      count += readRun(isFraction: true)
    }
    number.digits = start..<index
    return count > 0
  }

  /// At most four digits, since an exact sum holds every place between its largest and smallest term.
  private mutating func readExponent() {
    guard next.lowercased == "e", index + 1 < end else { return }
    let first = index + (text[index + 1] == "-" || text[index + 1] == "+" ? 2 : 1)
    guard (1...4).contains(end - first), text[first..<end].allSatisfy(\.isDigit) else { return }
    let power = text[first..<end].reduce(0) { $0 * 10 + Int($1 - 48) }
    number.exponent += text[index + 1] == "-" ? -power : power
    index = end
  }

  private mutating func readSuffix() -> Bool {
    if index < end, text[end - 1] == "-", !hasSign { (end, number.isNegative) = (end - 1, true) }
    while next != "'", gap(at: index) > 0 { index += gap(at: index) }
    let suffix = text.part(index, end)
    guard suffix.count <= 8 else { return false }
    if suffix.isEmpty || suffix.packed == 0x25 { return true }
    if Self.currencies.contains(suffix.packed) {
      number.currency = suffix.packed
      return true
    }
    number.unit = suffix.packed
    let endsInPower = suffix.count > 1 && (suffix[suffix.count - 1] == "2" || suffix[suffix.count - 1] == "3")
    return suffix.dropLast(endsInPower && suffix[suffix.count - 2] == "m" ? 1 : 0).allSatisfy {
      $0.isLetter || $0 >= 128 || $0 == "/"
    }
  }
}
