import SheetBase

/// A currency as a cell names it. Two names of one currency are equal, as `€` and `EUR` are.
@usableFromInline package struct Currency: Hashable, BitwiseCopyable, Sendable, CustomStringConvertible {
  /// Its name, as `Bytes.packed` gives it.
  @usableFromInline let packed: UInt64

  @inlinable package static var none: Currency { Currency(packed: 0) }
  static var longestName: Int { 4 }
  private static var lettersOfCode: Int { 3 }
  /// The sign for any currency. In a stored result it marks the name of one that only a number format has had.
  static var sign: String { "¤" }

  /// The codes that are also common words, such as `ALL` and `TRY`, are left out.
  private static let names: WordSet = WordSet(
    "$ € £ ¥ ₹ ₩ ₽ ¢ ₺ ₪ ฿ ₫ ₴ ₦ ₱ ￥ 円 元 R$ US$ A$ C$ S$ NZ$ HK$ kr kr. Kr Kr. zł Kč Fr. Rs Rs. USD EUR GBP JPY CHF CAD AUD "
      + "NZD CNY INR SEK NOK DKK PLN CZK BRL MXN ZAR HUF RUB KRW SGD HKD THB IDR ILS AED MYR TWD VND NGN EGP UAH ISK")

  /// In another case they are short for seconds and auditorium.
  private static let onlyInCapitals: WordSet = WordSet("SEK AUD")

  /// Signs that several countries use, such as `$`, `¥` and `kr`, equal no code.
  private static let synonyms: [UInt64: UInt64] = Units.table(
    [
      ("€", "EUR"), ("£", "GBP"), ("₹", "INR"), ("₩", "KRW"), ("₽", "RUB"), ("₪", "ILS"), ("฿", "THB"), ("₫", "VND"),
      ("₴", "UAH"), ("₦", "NGN"), ("￥", "¥"), ("円", "JPY"), ("元", "CNY"), ("R$", "BRL"), ("US$", "USD"), ("A$", "AUD"),
      ("C$", "CAD"), ("S$", "SGD"), ("NZ$", "NZD"), ("HK$", "HKD"), ("kr.", "kr"), ("Kr", "kr"), ("Kr.", "kr"),
      ("zł", "PLN"), ("Kč", "CZK"),
      ("Fr.", "CHF"), ("Rs.", "Rs"),
    ].map { name, usual in (name, usual.withBytes(\.packed)) })

  @inlinable init(packed: UInt64) { self.packed = packed }

  /// Nil for a word that is no known currency.
  init?(named word: Bytes) {
    guard word.count <= Self.longestName, Self.names.contains(word.packed) else { return nil }
    packed = word.packed
  }

  /// The same, but a code may be in any case, as in `20 usd`.
  init?(typed word: Bytes) {
    if let known = Currency(named: word) {
      self = known
      return
    }
    guard word.count == Self.lettersOfCode, word.allSatisfy(\.isLetter) else { return nil }
    packed = word.reversed().reduce(0) { $0 << 8 | UInt64($1 & ~.lowercaseBit) }
    guard Self.names.contains(packed), !Self.onlyInCapitals.contains(packed) else { return nil }
  }

  /// From what `stored` puts after a number.
  init?(stored text: Bytes) {
    guard text.starts(with: Self.sign.utf8) else { return nil }
    packed = text.part(from: Self.sign.utf8.count).packed
  }

  /// The one that a number format has put before or after the digits. There any code or currency sign is one.
  @usableFromInline package init(shownIn text: Bytes) {
    func isOfNumber(_ byte: UInt8) -> Bool { byte.isDigit || byte.isBlank || "+-()".utf8.contains(byte) }
    guard text.contains(where: { !isOfNumber($0) && $0 != "." && $0 != "," }) else {
      self = .none
      return
    }
    let words = text.string.replacing("\u{A0}", with: " ").utf8.split(whereSeparator: isOfNumber)
    self = words.lazy.compactMap { Array($0).withUnsafeBufferPointer(Currency.init(inFormat:)) }.first ?? .none
  }

  private init?(inFormat word: Bytes) {
    let isCode = word.count == Self.lettersOfCode && word.allSatisfy(\.isCapital)
    let hasSign = word.string.unicodeScalars.contains { $0.properties.generalCategory == .currencySymbol }
    guard isCode || hasSign || Currency(named: word) != nil else { return nil }
    packed = word.packed
  }

  /// The same for all its names.
  @usableFromInline package var identity: UInt64 { Self.synonyms[packed] ?? packed }

  @inlinable @inline(__always) package static func == (left: Currency, right: Currency) -> Bool {
    left.packed == right.packed || (left.packed != 0 && right.packed != 0 && left.identity == right.identity)
  }

  @usableFromInline package func hash(into hasher: inout Hasher) { hasher.combine(identity) }

  @usableFromInline package var description: String { String(packed: packed) }

  /// This one, or `other` for an amount that names none.
  @inlinable @inline(__always) package func or(_ other: Currency) -> Currency { packed == 0 ? other : self }

  /// A plain number with this currency, as a result stores it. `Numeral` reads it back, whatever the currency.
  package func stored(with number: String) -> String {
    guard self != .none else { return number }
    return "\(number) \(Self.names.contains(packed) ? "" : Self.sign)\(self)"
  }

  /// `digits` are without a sign. The currency stands where those who use it put it.
  package func written(with digits: String, decimal: DecimalMark = .point) -> String {
    guard self != .none else { return digits }
    let name = description
    let isSign = !(name.last?.isLetter ?? false) && name.last != "."
    let usuallyFollows = ["kr", "kr.", "zł", "Kč", "円", "元"].contains(name)
    if usuallyFollows || (decimal == .comma && !name.hasSuffix("$")) { return "\(digits) \(name)" }
    return isSign ? name + digits : "\(name) \(digits)"
  }
}
