import SheetBase
import SheetPlatform
import SheetValues

/// The part of a number format between two semicolons, and the numbers that it is for.
final class FormatSection: Sendable {
  private enum Pattern {
    /// Text, with the number in the General format wherever `General` or `@` stands.
    case general([FormatToken])
    case decimal(DecimalPattern)
    case fraction(FractionPattern)
  }

  /// Nil takes every number that reaches it.
  let condition: FormatCondition?
  /// Its number in the `IndexedColours`.
  let colour: Int?
  /// Whether it is General and nothing more.
  let isPlain: Bool
  /// A section for negative numbers alone spells its own sign.
  private let dropsSign: Bool
  /// Whether at most a colour tells its negative numbers from positive ones.
  private let hidesSign: Bool
  private let date: DatePattern?
  /// For a date section, what shows the numbers that are no date.
  private let pattern: Pattern
  private let knownCurrency: Locked<Currency?> = Locked(nil)

  init(
    _ stated: FormatLexer.Section, condition: FormatCondition?, dropsSign: Bool, hidesSign: Bool = false,
    system: DateSystem
  ) {
    let tokens = stated.tokens
    colour = stated.colour
    self.condition = condition
    self.dropsSign = dropsSign
    self.hidesSign = hidesSign
    isPlain = tokens == [.general] && !dropsSign
    date = tokens.contains(.general) ? nil : DatePattern(tokens, system: system, locale: stated.locale)
    if date != nil {
      pattern = .general([.general])
    } else if tokens.contains(.general) || !tokens.contains(where: \.isDigit) {
      pattern = .general(tokens)
    } else {
      pattern = FractionPattern(tokens).map(Pattern.fraction) ?? .decimal(DecimalPattern(tokens))
    }
  }

  /// The one that it writes beside its numbers. Few readings ask for it.
  var currency: Currency {
    knownCurrency.with { known in
      if let known { return known }
      let text = Buffer<UInt8>()
      if date == nil { write(DecimalDigits(1), to: text) }
      let currency = withExtendedLifetime(text) { Currency(shownIn: text.contents) }
      known = currency
      return currency
    }
  }

  /// Returns whether the text has all of the number's digits, and its sign.
  @discardableResult func write(_ number: DecimalDigits, to out: Buffer<UInt8>) -> Bool {
    var value = number
    if dropsSign { value.isNegative = false }
    let hasAllDigits = writeByPattern(value, to: out)
    return hasAllDigits && !(hidesSign && number.isNegative)
  }

  private func writeByPattern(_ value: DecimalDigits, to out: Buffer<UInt8>) -> Bool {
    if let date, date.canShow(value.double) { return date.write(value.double, to: out) }
    switch pattern {
    case .decimal(let pattern): return pattern.write(value, to: out)
    case .fraction(let pattern): return pattern.write(value, to: out)
    case .general(let tokens):
      if value.isNegative, !tokens.isEmpty { out.append(ascii: "-") }
      var hasAllDigits = value.isZero
      for token in tokens {
        if token == .general || token == .text {
          hasAllDigits = value.writeGeneral(to: out)
        } else if let byte = token.byte {
          out.append(byte)
        }
      }
      return hasAllDigits
    }
  }

  func writeStored(_ number: DecimalDigits, withMidnight: Bool = false, to out: Buffer<UInt8>) {
    guard let date, date.canShow(number.double) else {
      number.writeExact(to: out)
      return
    }
    date.writeStored(number.double, withMidnight: withMidnight, to: out)
  }

  /// Whether a number whose stored text has this length is sure to be shown just so.
  func keepsSpelling(length: Int) -> Bool { isPlain && length <= DecimalDigits.generalWidth }

  var showsDates: Bool { date != nil }
}
