import SheetBase

/// How worked-out numbers are written for people: with their unit, and the same decimal places down a column.
package struct FigureStyle: Equatable, Sendable {
  /// A workbook's number format.
  package final class Format: Equatable, Sendable {
    /// A format writes a float, which has too few digits for a larger number.
    fileprivate static var limit: Double { 1e15 }

    package let write: @Sendable (Double) -> String

    package init(_ write: @escaping @Sendable (Double) -> String) { self.write = write }

    /// By what they make of one telling number.
    package static func == (left: Format, right: Format) -> Bool { left.write(-1234.5678) == right.write(-1234.5678) }
  }

  /// More come from floats, and not from anyone's measure.
  private static var mostMeasuredPlaces: Int { 6 }
  private static var placesOfMoney: Int { 2 }

  package private(set) var unit: Unit
  package var decimal: DecimalMark = .point
  package var isGrouped: Bool
  /// It is not used for an amount of another currency than the unit's.
  package var format: Format?
  /// Each number has at least so many, and where it `rounds`, no more.
  private var places: Int = 0
  private var rounds: Bool = false

  /// `sample` decides the places. With `rounds`, as for means, they are only as many as a reader can use.
  package init(unit: Unit, sample: [BigDecimal] = [], rounds: Bool = false) {
    self.unit = unit
    isGrouped = unit.isMoney
    let shown = sample.map { unit.isPercent ? $0.shifted(by: 2) : $0 }
    places = shown.map(\.places).max() ?? 0
    self.rounds = rounds || places > Self.mostMeasuredPlaces
    if self.rounds {
      let wanted = shown.map(\.readablePlaces).sorted()
      places = wanted[ifPresent: (wanted.count - 1) / 2] ?? BigDecimal.zero.readablePlaces
    }
    if unit.isMoney, places > 0 { places = max(places, Self.placesOfMoney) }
  }

  /// The same, with sizes in bytes and durations in seconds however large they are.
  package var unscaled: FigureStyle {
    var style = self
    if case .bytes = unit { style.unit = .named(Bytes(literal: "B").packed) }
    if unit == .seconds { style.unit = .named(Bytes(literal: "s").packed) }
    return style
  }

  /// `currency` is that of an amount which has its own.
  package func text(of number: BigDecimal, currency given: Currency = .none) -> String {
    guard !number.isInfinite else { return number.description }
    let currency = given.or(unit.currency)
    if let format, currency == unit.currency, number.approximate.magnitude < Format.limit {
      return format.write(number.approximate)
    }
    switch unit {
    case .percent: return digits(of: number.shifted(by: 2)) + "%"
    case .bytes(let isDecimal): return size(number, isDecimal: isDecimal)
    case .seconds: return duration(number)
    case .named(let name): return digits(of: number) + " " + String(packed: name)
    case .none, .currency, .currencies:
      let digits = digits(of: number)
      let sign = digits.prefix { $0 == "-" }
      return sign + currency.written(with: String(digits.dropFirst(sign.count)), decimal: decimal)
    }
  }

  /// The same for a result as its table has it: plain, but for a currency. Anything else stays as it is.
  package func text(ofValue value: Bytes) -> String {
    guard let number = ValueType.number.number(value) else { return value.string }
    return text(of: number.exact(from: value), currency: number.currency)
  }

  private func digits(of number: BigDecimal) -> String {
    (rounds ? number.rounded(places: places) : number).spelled(decimal: decimal, isGrouped: isGrouped, places: places)
  }

  /// As in `512 B`, `1.50 GiB` and `1.61 GB`.
  private func size(_ bytes: BigDecimal, isDecimal: Bool) -> String {
    let step = isDecimal ? 1000 : 1024
    var value = bytes
    var names = ArraySlice(isDecimal ? ["B", "kB", "MB", "GB", "TB", "PB"] : ["B", "KiB", "MiB", "GiB", "TiB", "PiB"])
    while names.count > 1, value.rounded(places: 2).approximate.magnitude >= Double(step) {
      value = value.divided(by: step, extraPlaces: 4)
      names.removeFirst()
    }
    let name = names[names.startIndex]
    let places = name == "B" ? 0 : 2
    return value.rounded(places: places).spelled(decimal: decimal, isGrouped: false, places: places) + " " + name
  }

  /// As in `1.25s`, or from a minute on, `2d 3h 4m 5s`.
  private func duration(_ seconds: BigDecimal) -> String {
    let parts: [(length: Int, name: String)] = [(86400, "d"), (3600, "h"), (60, "m"), (1, "s")]
    guard seconds.approximate.magnitude >= 60, var rest = Int(seconds.rounded(places: 0).description)?.magnitude else {
      return digits(of: seconds) + "s"
    }
    var words: [String] = []
    for (length, name) in parts where rest >= length {
      words.append("\(rest / UInt(length))\(name)")
      rest %= UInt(length)
    }
    return (seconds.isNegative ? "-" : "") + words.joined(separator: " ")
  }
}

/// Figures with no more digits than a reader can use.
extension BigDecimal {
  /// A workbook's numbers add at 15 significant digits. The rest is the noise of binary fractions.
  package var asInSpreadsheet: BigDecimal { places == 0 ? self : rounded(significantDigits: 15) }

  /// Two places, or as many as show three digits of a small number.
  package var readablePlaces: Int {
    let fewestPlaces = 2
    let fewestSignificantDigits = 3
    let leadingZeros = places - digits.count
    guard leadingZeros >= 0 else { return fewestPlaces }
    return max(fewestPlaces, min(withoutTrailingZeros.places, leadingZeros + fewestSignificantDigits))
  }
}
