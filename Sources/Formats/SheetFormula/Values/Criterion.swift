/// What `COUNTIF` and its kin look for: a value, a pattern, or a comparison as in `">5"`.
struct Criterion {
  private var sign: Operator = .equal
  private var wanted: FormulaValue
  private var pattern: TextSearch?
  /// Whether it is an empty text, which an empty cell and an empty text both meet. A bare `=` takes only the first.
  private var takesEmptyText: Bool = false
  private let conventions: Conventions

  init(_ value: FormulaValue, _ conventions: Conventions) {
    self.conventions = conventions
    wanted = value.asResult
    guard var text = value.text else { return }
    takesEmptyText = text.isEmpty
    if let stated = Operator.allCases.first(where: { $0.compares && text.hasPrefix($0.rawValue) }) {
      sign = stated
      text.removeFirst(stated.rawValue.count)
    }
    wanted = FormulaValue(typed: text, conventions)
    if wanted.text != nil, sign == .equal || sign == .unequal, TextSearch.hasWildcards(text) {
      pattern = TextSearch(text, isLoose: true)
    }
  }

  /// Set where only cells that equal it can meet it, so that an index can find them.
  var key: FormulaValue? { sign == .equal && pattern == nil && !wanted.isBlank ? wanted : nil }

  func accepts(_ value: FormulaValue) -> Bool {
    guard sign == .equal || sign == .unequal else {
      return value.rank == wanted.rank && !value.isBlank && sign.accepts(order: value.order(against: wanted))
    }
    return equals(value) == (sign == .equal)
  }

  private func equals(_ value: FormulaValue) -> Bool {
    if let pattern { return value.text.map(pattern.matchesWhole) ?? false }
    switch (wanted, value) {
    case (.blank, _): return value.isBlank || (takesEmptyText && value == .text(""))
    case (.number(let number), .text(let text)): return sign == .equal && conventions.number(typedAs: text) == number
    case (.error, _): return value == wanted
    default: return value.rank == wanted.rank && value.order(against: wanted) == 0
    }
  }
}

extension FormulaValue {
  /// As if it were typed into a cell.
  package init(typed text: String, _ conventions: Conventions) {
    if let number = conventions.number(typedAs: text) {
      self = .number(number)
    } else if let truth = Bool(text.lowercased()) {
      self = .boolean(truth)
    } else {
      self = ErrorValue(rawValue: text.uppercased()).map(FormulaValue.error) ?? (text.isEmpty ? .blank : .text(text))
    }
  }
}
