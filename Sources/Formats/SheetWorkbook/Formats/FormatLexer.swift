import SheetBase

/// Splits a format code into sections of tokens. What it does not know stands for itself.
struct FormatLexer {
  struct Section {
    var tokens: [FormatToken] = []
    var condition: FormatCondition?
    /// Its number in the `IndexedColours`.
    var colour: Int?
    var locale: DateLocale = DateLocale()
  }

  private let code: Bytes
  private var index: Int = 0
  private var section: Section = Section()

  /// A longer run of one letter shows no more.
  private static let widestField: Int = 6

  static func sections(of code: String) -> [Section] {
    code.withBytes { code in
      var lexer = FormatLexer(code: code)
      var sections: [Section] = []
      while lexer.index < code.count {
        if lexer.take(";") {
          sections.append(lexer.section)
          lexer.section = Section()
        } else {
          lexer.readToken()
        }
      }
      return sections + [lexer.section]
    }
  }

  private init(code: Bytes) { self.code = code }

  private mutating func readToken() {
    if take("general") { return add(.general) }
    if take("am/pm") || take("上午/下午") { return add(.meridiem) }
    if take("a/p") { return add(.meridiemLetter(morning: code[index - 3], evening: code[index - 1])) }
    if take("aaaa") { return add(.clock(.weekday, width: 4)) }
    if take("aaa") { return add(.clock(.weekday, width: 3)) }
    if take("e+") || take("e-") { return add(.exponent(letter: code[index - 2], showsPlus: code[index - 1] == "+")) }
    if take("b1") { return section.locale.choose(.gregorian) }
    if take("b2") { return section.locale.choose(.hijri) }
    let byte = code[index]
    index += 1
    switch Unicode.Scalar(byte.lowercased) {
    case "\"": add(literal: read(until: "\""))
    case "\\": add(literal: readCharacter())
    case "[": readBracket(read(until: "]"))
    case "_":
      _ = readCharacter()
      add(.literal(.space))
    // A fill takes up whatever room the column has, so it is no part of the text.
    case "*": _ = readCharacter()
    case "0": add(.digit(.zero))
    case "?": add(.digit(.space))
    case "#": add(.digit(.nothing))
    case ".": add(.point)
    case ",": add(.comma)
    case "%": add(.percent)
    case "/": add(.slash)
    case "@": add(.text)
    default: readLetters(byte)
    }
  }

  private mutating func readLetters(_ first: UInt8) {
    let letter = first.lowercased
    let isEra = letter == "g" || letter == "e"
    let isDateLetter = isEra ? !section.tokens.contains(where: \.isDigit) : Self.unit(letter) != nil
    guard isDateLetter else { return add(.literal(first)) }
    let width = 1 + code[index...].prefix { $0.lowercased == letter }.count
    index += width - 1
    if let unit = Self.unit(letter) {
      let isWeekday = unit == .day && width > 2
      add(.clock(isWeekday ? .weekday : unit, width: UInt8(min(width, Self.widestField))))
    }
  }

  /// A colour, a locale or a numeral system leaves no token.
  private mutating func readBracket(_ inner: Bytes) {
    guard let first = inner.first?.lowercased else { return }
    if first == "$" {
      // A currency, and then a locale, as in `[$€-407]`.
      let currencyEnd = inner.position(of: UInt8(ascii: "-")) ?? inner.count
      add(literal: inner.part(1, currencyEnd))
      if currencyEnd < inner.count { section.locale.take(code: inner.part(from: currencyEnd + 1).string) }
    } else if let colour = IndexedColours.number(named: inner.string) {
      section.colour = colour
    } else if let condition = FormatCondition(inner) {
      section.condition = condition
    } else if let unit = Self.elapsedUnit(first), inner.allSatisfy({ $0.lowercased == first }) {
      add(.elapsed(unit, width: UInt8(min(inner.count, Self.widestField))))
    }
  }

  private static func elapsedUnit(_ letter: UInt8) -> FormatToken.Unit? {
    switch Unicode.Scalar(letter) {
    case "h": .hour
    case "m": .minute
    case "s": .second
    default: nil
    }
  }

  private static func unit(_ letter: UInt8) -> FormatToken.Unit? {
    switch Unicode.Scalar(letter) {
    case "y": .year
    case "b": .buddhistYear
    case "g": .era
    case "e": .yearOfEra
    case "m": .month
    case "d": .day
    case "h": .hour
    case "s": .second
    default: nil
    }
  }

  private mutating func add(_ token: FormatToken) { section.tokens.append(token) }

  private mutating func add(literal: Bytes) { section.tokens += literal.map(FormatToken.literal) }

  private mutating func take(_ word: String) -> Bool {
    guard code[index...].starts(with: word.utf8, by: { $0.lowercased == $1 }) else { return false }
    index += word.utf8.count
    return true
  }

  private mutating func read(until closer: Unicode.Scalar) -> Bytes {
    let end = code.position(of: UInt8(ascii: closer), from: index) ?? code.count
    defer { index = min(end + 1, code.count) }
    return code.part(index, end)
  }

  private mutating func readCharacter() -> Bytes {
    let start = index
    index = min(index + 1, code.count)
    while index < code.count, UTF8.isContinuation(code[index]) { index += 1 }
    return code.part(start, index)
  }
}
