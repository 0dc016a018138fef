import SheetBase
import SheetValues

package enum ErrorValue: String, CaseIterable, Error, Sendable {
  case null = "#NULL!"
  case division = "#DIV/0!"
  case value = "#VALUE!"
  case reference = "#REF!"
  case name = "#NAME?"
  case number = "#NUM!"
  case notAvailable = "#N/A"
  case spill = "#SPILL!"
  case emptyArray = "#CALC!"
  /// The result of a formula that cannot be computed here. No function ever sees it.
  case unknown = "#UNKNOWN!"

  fileprivate var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }
}

/// Ends a formula whose result cannot be known here, whatever would catch an error in it.
package struct Unknown: Error {
  /// As in "calls FOO".
  package let cause: String
  /// The cell that has that cause, where it is another.
  var origin: Cell?

  package init(_ cause: String) { self.cause = cause }
}

/// How a workbook counts its dates and spells its numbers.
package struct Conventions: Sendable {
  package let dateSystem: DateSystem
  /// By a number format, or with none by all its 15 digits.
  let spell: @Sendable (FormulaValue, _ format: String?) -> String

  package init(dateSystem: DateSystem, spell: @escaping @Sendable (FormulaValue, _ format: String?) -> String) {
    self.dateSystem = dateSystem
    self.spell = spell
  }

  /// What a text means where it is typed into a cell: a number, an amount, a percentage, a date or a time.
  package func number(typedAs text: String) -> Double? {
    text.withBytes { stated in
      let text = stated.trimmed
      guard text.contains(where: \.isDigit) else { return nil }
      if text.allSatisfy({ $0.isDigit || "+-.eE".utf8.contains($0) }), let plain = Double(text.string) {
        return plain.isFinite ? plain : nil
      }
      if !text.contains(.space), let numeral = Numeral(text, decimal: .point), numeral.unit == 0 {
        return numeral.approximate
      }
      return Moment(text, order: .mdy).flatMap(dateSystem.serial(of:))
    }
  }
}

/// What a cell holds, or a formula gives.
package enum FormulaValue: Hashable, Sendable {
  case blank
  case number(Double)
  case text(String)
  case boolean(Bool)
  case error(ErrorValue)

  /// Excel's own limit, in characters.
  static var longestText: Int { 32_767 }

  /// An error for what is no finite number.
  package init(_ number: Double) { self = number.isFinite ? .number(number + 0) : .error(.number) }

  init(_ count: Int) { self = .number(Double(count)) }

  /// An error for one that is too long.
  init(text: String) {
    self = text.utf8.count <= Self.longestText || text.utf16.count <= Self.longestText ? .text(text) : .error(.value)
  }

  package var isBlank: Bool { if case .blank = self { true } else { false } }

  /// Each is nil unless it is of that kind itself.
  package var number: Double? { if case .number(let number) = self { number } else { nil } }
  package var text: String? { if case .text(let text) = self { text } else { nil } }
  var boolean: Bool? { if case .boolean(let isTrue) = self { isTrue } else { nil } }
  package var error: ErrorValue? { if case .error(let error) = self { error } else { nil } }

  /// A formula that gives an empty cell gives 0.
  var asResult: FormulaValue { isBlank ? .number(0) : self }

  /// Equal for values that differ only in case.
  package var folded: FormulaValue { text.map { .text($0.lowercased()) } ?? self }

  @discardableResult func checked() throws(ErrorValue) -> FormulaValue {
    if case .error(let error) = self { throw error }
    return self
  }

  /// As arithmetic takes it.
  func number(_ conventions: Conventions) throws(ErrorValue) -> Double {
    switch self {
    case .blank: return 0
    case .number(let number): return number
    case .text(let text):
      guard let number = conventions.number(typedAs: text) else { throw .value }
      return number
    case .boolean(let isTrue): return isTrue ? 1 : 0
    case .error(let error): throw error
    }
  }

  func text(_ conventions: Conventions) throws(ErrorValue) -> String { try checked().spelled(conventions) }

  /// As a cell with no format shows all of it.
  package func spelled(_ conventions: Conventions) -> String {
    switch self {
    case .blank: ""
    case .number: conventions.spell(self, nil)
    case .text(let text): text
    case .boolean(let isTrue): isTrue ? "TRUE" : "FALSE"
    case .error(let error): error.rawValue
    }
  }

  /// As a test takes it.
  package func truth() throws(ErrorValue) -> Bool {
    switch self {
    case .blank: return false
    case .number(let number): return number != 0
    case .text(let text):
      guard let truth = Bool(text.lowercased()) else { throw .value }
      return truth
    case .boolean(let isTrue): return isTrue
    case .error(let error): throw error
    }
  }

  /// Negative, zero or positive. Numbers come before texts, texts before booleans, and those before errors.
  /// Case is ignored, and a blank is of whatever kind it meets.
  package func order(against other: FormulaValue) -> Int {
    switch (self, other) {
    case (.number(let left), .number(let right)): left.agrees(with: right) ? 0 : left < right ? -1 : 1
    case (.text(let left), .text(let right)): left == right ? 0 : Self.order(left, right)
    case (.boolean(let left), .boolean(let right)): (left ? 1 : 0) - (right ? 1 : 0)
    case (.error(let left), .error(let right)): left.rank - right.rank
    case (.blank, .blank): 0
    case (.blank, _): other.emptyOfKind.order(against: other)
    case (_, .blank): order(against: emptyOfKind)
    default: rank - other.rank
    }
  }

  /// The same for values of one kind.
  var rank: Int {
    switch self {
    case .number: 0
    case .text: 1
    case .boolean: 2
    case .error: 3
    case .blank: 4
    }
  }

  private var emptyOfKind: FormulaValue { text != nil ? .text("") : boolean != nil ? .boolean(false) : .number(0) }

  /// Signs come before digits, and digits before letters.
  private static func order(_ left: String, _ right: String) -> Int {
    func weights(of text: String) -> some Sequence<UInt32> {
      text.lowercased().unicodeScalars.lazy.map { scalar in
        let isSign = scalar.isASCII && !UInt8(scalar.value).isLetter && !UInt8(scalar.value).isDigit
        return scalar.value + (isSign ? 0 : 0x80)
      }
    }
    if weights(of: left).lexicographicallyPrecedes(weights(of: right)) { return -1 }
    return weights(of: left).elementsEqual(weights(of: right)) ? 0 : 1
  }
}
