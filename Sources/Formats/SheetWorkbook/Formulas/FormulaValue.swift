import SheetBase

/// What a cell holds, or a formula gives.
enum FormulaValue: Sendable {
  case blank
  case number(Double)
  case text(String)
  case boolean(Bool)
  case error

  /// An error for nil, and for what is no finite number.
  init(_ number: Double?) {
    guard let number, number.isFinite else {
      self = .error
      return
    }
    self = .number(number)
  }

  var isError: Bool { if case .error = self { true } else { false } }

  var isBlank: Bool { if case .blank = self { true } else { false } }

  var isText: Bool { if case .text = self { true } else { false } }

  /// Nil unless it is a number itself.
  var number: Double? { if case .number(let number) = self { number } else { nil } }

  /// As arithmetic takes it.
  var asNumber: Double? {
    switch self {
    case .blank: 0
    case .number(let number): number
    case .text(let text): text.withBytes { $0.trimmed.spelledNumber }
    case .boolean(let isTrue): isTrue ? 1 : 0
    case .error: nil
    }
  }

  var asText: String? {
    switch self {
    case .blank: ""
    case .number(let number): Self.general.storedText(for: number)
    case .text(let text): text
    case .boolean(let isTrue): isTrue ? "TRUE" : "FALSE"
    case .error: nil
    }
  }

  /// As a test takes it.
  var asBoolean: Bool? { isText ? nil : asNumber.map { $0 != 0 } }

  private static let general: NumberFormat = NumberFormat("General")
  /// Numbers that agree in 15 digits are equal.
  private static let tolerance: Double = 1e-15

  /// Negative, zero or positive. Numbers come before text and text before booleans, and case is ignored.
  func order(against other: FormulaValue) -> Int? {
    guard !isError, !other.isError else { return nil }
    if let rank, let otherRank = other.rank, rank != otherRank { return rank - otherRank }
    if isText || other.isText {
      guard let left = asText?.lowercased(), let right = other.asText?.lowercased(), left != right else { return 0 }
      return left < right ? -1 : 1
    }
    guard let left = asNumber, let right = other.asNumber, abs(left - right) > abs(left) * Self.tolerance else {
      return 0
    }
    return left < right ? -1 : 1
  }

  /// Nil for a blank, which is of whatever kind it meets.
  private var rank: Int? {
    switch self {
    case .number: 0
    case .text: 1
    case .boolean: 2
    case .blank, .error: nil
    }
  }
}
