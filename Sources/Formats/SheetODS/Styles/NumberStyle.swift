import SheetBase
import SheetWorkbook
import SheetXML

/// Spells a number style, which is a run of elements, as the code of a number format.
struct NumberStyle: Sendable {
  private let kind: String
  private var prefix: String = ""
  private var body: String = ""
  /// Other styles that take over where a condition holds, as in `>=0`.
  private var cases: [(condition: String, style: String)] = []
  /// Whether the next unit of time counts on, rather than starting again each day or hour.
  private var isElapsed: Bool
  /// The digits of a `number` element, until the texts that stand among them have been read.
  private var digits: (whole: [String], rest: String)?
  private var embeddedPlace: Int = 0
  /// False where it has a part that no code can spell, such as the currency of whoever opens it.
  private(set) var isSpelledInFull: Bool = true

  private static let kinds: Set<String> = [
    "number-style", "percentage-style", "currency-style", "date-style", "time-style", "boolean-style", "text-style",
  ]
  /// Those in which months and days differ from the Gregorian.
  private static let calendarCodes: [String: String] = ["hijri": "[$-60401]", "jewish": "[$-8040D]"]
  private static let mostCases: Int = 3
  private static let mostDigits: Int = 30
  private static let longestBody: Int = 1024
  private static let groupSize: Int = 3

  /// Nil for an element of any other kind.
  init?(_ element: String, _ attributes: XMLAttributes) {
    guard Self.kinds.contains(element) else { return nil }
    kind = element
    isElapsed = !(attributes.flag("truncate-on-overflow") ?? true)
    if element == "date-style", let language = attributes.string("language") {
      prefix = "[$-\(language)-\(attributes.string("country") ?? "")]"
    }
  }

  /// A format such as `dd/mm/yyyy;@` is a style of text, with a case for all numbers.
  func showsDates(others: (String) -> NumberStyle?) -> Bool {
    ([self] + cases.compactMap { others($0.style) }).contains { $0.kind == "date-style" || $0.kind == "time-style" }
  }

  func code(others: (String) -> NumberStyle?) -> String {
    let sections = cases.compactMap { condition, name in
      let takesAllNumbers = kind == "text-style" && cases.count == 1
      return others(name).map { (takesAllNumbers ? "" : "[\(condition)]") + $0.prefix + $0.body }
    }
    return (sections + [prefix + body]).joined(separator: ";")
  }

  mutating func start(_ element: String, _ attributes: XMLAttributes) {
    guard body.utf8.count < Self.longestBody else { return }
    func count(_ name: StaticString) -> Int? { attributes.integer(name).map { min($0, Self.mostDigits) } }
    switch element {
    case "number": readNumber(attributes, count: count)
    case "embedded-text": embeddedPlace = count("position") ?? 0
    case "scientific-number":
      let whole = max(count("min-integer-digits") ?? 1, 1)
      body += Self.run("#", (count("exponent-interval") ?? 1) - whole) + Self.run("0", whole) + Self.decimals(count)
      body += "E+" + Self.run("0", count("min-exponent-digits") ?? 2)
    case "fraction":
      if let whole = count("min-integer-digits") { body += whole > 0 ? "0 " : "# " }
      let widest = max(count("min-denominator-digits") ?? 1, attributes.string("max-denominator-value")?.count ?? 1)
      body += Self.run("?", max(count("min-numerator-digits") ?? 1, 1)) + "/"
      body += attributes.integer("denominator-value").map(String.init) ?? Self.run("?", min(widest, Self.mostDigits))
    case "boolean": body += #""TRUE";"TRUE";"FALSE""#
    case "text-content": body += "@"
    case "text-properties":
      guard let colour = attributes.string("color").flatMap(RGB.init(hash:)), prefix.utf8.count < Self.longestBody
      else { return }
      prefix += IndexedColours().code(nearest: colour)
    case "map":
      guard cases.count < Self.mostCases, let condition = attributes.string("condition"),
        let style = attributes.string("apply-style-name")
      else { return }
      let comparison = condition.dropFirst("value()".count).filter { $0 != " " }
      cases.append((comparison.hasPrefix("!=") ? "<>" + comparison.dropFirst(2) : comparison, style))
    default: readDatePart(element, attributes, decimals: count("decimal-places") ?? 0)
    }
  }

  mutating func end(_ element: String, text: String) {
    guard body.utf8.count < Self.longestBody else { return }
    switch element {
    case "quarter", "week-of-year": isSpelledInFull = false
    case "currency-symbol" where text.isEmpty: isSpelledInFull = false
    case "text", "currency-symbol": body += literal(text)
    case "embedded-text":
      guard var whole = digits?.whole else { return }
      whole.insert(contentsOf: repeatElement("#", count: max(0, embeddedPlace + 1 - whole.count)), at: 0)
      let place = whole.count - 1 - embeddedPlace
      if whole[place].utf8.count < Self.longestBody { whole[place] += literal(text) }
      digits?.whole = whole
    case "number":
      if let digits { body += digits.whole.joined() + digits.rest }
      digits = nil
    default: break
    }
  }

  private mutating func readNumber(_ attributes: XMLAttributes, count: (StaticString) -> Int?) {
    let isGrouped = attributes.flag("grouping") ?? false
    let least = count("min-integer-digits") ?? 1
    guard count("decimal-places") != nil || isGrouped || least > 1 || kind != "number-style" else {
      body += "General"
      return
    }
    let width = max(least, isGrouped ? Self.groupSize + 1 : 1)
    var whole = (0..<width).map { $0 < width - least ? "#" : "0" }
    if isGrouped { whole[width - Self.groupSize - 1] += "," }
    // Each comma after the digits divides by a thousand.
    let thousands = (attributes["display-factor"]?.prefix(while: \.isDigit).count ?? 0) / Self.groupSize
    digits = (whole, Self.decimals(count) + Self.run(",", min(thousands, Self.mostDigits)))
  }

  private mutating func readDatePart(_ element: String, _ attributes: XMLAttributes, decimals: Int) {
    let isLong = attributes.string("style") == "long"
    let calendar = attributes.string("calendar")
    let width = isLong ? 2 : 1
    if let code = calendar.flatMap({ Self.calendarCodes[$0] }), !prefix.hasSuffix(code) { prefix += code }
    switch element {
    case "year" where calendar == "gengou" || calendar == "ROC": body += Self.run("e", width)
    case "year": body += Self.run(calendar == "buddhist" ? "b" : "y", 2 * width)
    case "era": body += isLong ? "ggg" : "g"
    case "month": body += Self.run("m", attributes.flag("textual") ?? false ? width + 2 : width)
    case "day": body += Self.run("d", width)
    case "day-of-week": body += Self.run("d", width + 2)
    case "am-pm": body += "AM/PM"
    case "hours", "minutes", "seconds":
      let letters = Self.run(element.prefix(1), width)
      body += isElapsed ? "[\(letters)]" : letters
      isElapsed = false
      if decimals > 0 { body += "." + Self.run("0", decimals) }
    default: break
    }
  }

  /// Only in a percentage does `%` multiply.
  private func literal(_ text: String) -> String {
    text.unicodeScalars.map { $0 == "%" && kind == "percentage-style" ? "%" : "\\" + String($0) }.joined()
  }

  private static func decimals(_ count: (StaticString) -> Int?) -> String {
    guard let most = count("decimal-places"), most > 0 else { return "" }
    let least = min(count("min-decimal-places") ?? most, most)
    return "." + run("0", least) + run("#", most - least)
  }

  private static func run(_ letter: Substring, _ count: Int) -> String {
    String(repeating: String(letter), count: max(0, count))
  }
}
