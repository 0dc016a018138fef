import SheetPlatform
import SheetValues

/// Longer signs come first, so that the first that fits is the right one.
enum Operator: String, CaseIterable, Sendable {
  case unequal = "<>"
  case atMost = "<="
  case atLeast = ">="
  case equal = "="
  case less = "<"
  case greater = ">"
  case join = "&"
  case plus = "+"
  case minus = "-"
  case times = "*"
  case over = "/"
  case power = "^"

  /// A higher one binds more tightly.
  var precedence: Int {
    switch self {
    case .unequal, .atMost, .atLeast, .equal, .less, .greater: 0
    case .join: 1
    case .plus, .minus: 2
    case .times, .over: 3
    case .power: 4
    }
  }

  var compares: Bool { precedence == 0 }

  func apply(_ left: FormulaValue, _ right: FormulaValue, _ conventions: Conventions) -> FormulaValue {
    do throws(ErrorValue) {
      if compares { return .boolean(accepts(order: try left.checked().order(against: right.checked()))) }
      if self == .join { return FormulaValue(text: try left.text(conventions) + right.text(conventions)) }
      return try apply(left.number(conventions), right.number(conventions))
    } catch {
      return .error(error)
    }
  }

  func accepts(order: Int) -> Bool {
    switch self {
    case .unequal: order != 0
    case .atMost: order <= 0
    case .atLeast: order >= 0
    case .less: order < 0
    case .greater: order > 0
    default: order == 0
    }
  }

  private func apply(_ left: Double, _ right: Double) throws(ErrorValue) -> FormulaValue {
    switch self {
    case .plus: return FormulaValue((left + right).withoutNoise(beside: left))
    case .minus: return FormulaValue((left - right).withoutNoise(beside: left))
    case .times: return FormulaValue(left * right)
    case .over: return FormulaValue(try left.over(right))
    default:
      if left == 0, right <= 0 { throw right == 0 ? .number : .division }
      let isOddRoot =
        left < 0 && right != right.rounded() && (1 / right).significant.remainder(dividingBy: 2).magnitude == 1
      return FormulaValue(isOddRoot ? -Numerics.power(-left, right) : Numerics.power(left, right))
    }
  }
}

/// A spreadsheet works to 15 digits, and hides what binary fractions leave beyond those.
extension Double {
  static var noise: Double { 0x1p-50 }

  /// Zero for a difference that is only noise among figures of that `size`. Whole numbers are exact.
  func withoutNoise(beside size: Double) -> Double {
    magnitude < size.magnitude * Self.noise && (self != rounded() || size.magnitude > 0x1p53) ? 0 : self
  }

  /// The nearest multiple of a half, if only noise lies between. Rounding it then goes as its 15 digits do.
  var significant: Double {
    let nearest = (self * 2).rounded() / 2
    return (self - nearest).magnitude <= magnitude * Self.noise ? nearest : self
  }

  func agrees(with other: Double) -> Bool { self == other || (self - other).withoutNoise(beside: self) == 0 }

  func rounded(_ rule: FloatingPointRoundingRule, places: Int) -> Double {
    let scale = Numerics.ten(toThe: Swift.min(abs(places), 308))
    guard places >= 0 else { return (self / scale).significant.rounded(rule) * scale }
    return (self * scale).magnitude < 1e15 ? (self * scale).significant.rounded(rule) / scale : self
  }

  func over(_ divisor: Double) throws(ErrorValue) -> Double {
    guard divisor != 0 else { throw .division }
    return self / divisor
  }
}
