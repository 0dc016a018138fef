import SheetBase

/// A formula of the plain kind that conditional formats have. Its references are those of the cell A1.
indirect enum Formula: Sendable {
  case constant(FormulaValue)
  case cells(CellReference, CellReference)
  case operation(Operator, Formula, Formula)
  case call(FormulaFunction, [Formula])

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

    /// A higher one binds more tightly.
    var precedence: Int {
      switch self {
      case .unequal, .atMost, .atLeast, .equal, .less, .greater: 0
      case .join: 1
      case .plus, .minus: 2
      case .times, .over: 3
      }
    }

    var compares: Bool { precedence == 0 }

    func apply(_ left: FormulaValue, _ right: FormulaValue) -> FormulaValue {
      if compares { return left.order(against: right).map { .boolean(accepts(order: $0)) } ?? .error }
      if self == .join {
        guard let start = left.asText, let end = right.asText else { return .error }
        let longestText = 32_767
        return start.utf8.count + end.utf8.count <= longestText ? .text(start + end) : .error
      }
      guard let left = left.asNumber, let right = right.asNumber else { return .error }
      switch self {
      case .plus: return FormulaValue(left + right)
      case .minus: return FormulaValue(left - right)
      case .times: return FormulaValue(left * right)
      default: return FormulaValue(left / right)
      }
    }

    private func accepts(order: Int) -> Bool {
      switch self {
      case .unequal: order != 0
      case .atMost: order <= 0
      case .atLeast: order >= 0
      case .less: order < 0
      case .greater: order > 0
      default: order == 0
      }
    }
  }
}
