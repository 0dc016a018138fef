import SheetValues

/// What an expression can call. The parser, the type checker, completion, the help and the manual all go by `all`.
package struct Function: Sendable {
  package static let all: [Function] = ofNumbers + [bin] + ofDates + ofTexts + choices + conversions

  package let name: String
  let parameters: String
  /// What it gives, for the help and the manual.
  package let summary: String
  let argumentCounts: ClosedRange<Int>
  /// Whether it takes any value, as that is spelled.
  var takesText: Bool = false
  /// Whether its result is one of its arguments, and so of any type.
  var choosesAmongValues: Bool = false
  /// Whether its result is text, whatever type its values show.
  var keepsText: Bool = false
  /// Throws where the arguments do not suit it. Nil for a result that passes for any type.
  let type: @Sendable (Call, TypeChecker) throws -> ValueType?
  /// `Kind` is that of its result, or the wanted one where that passes for any.
  let build: @Sendable (Call, ValueType.Kind, EvaluatorBuilder) throws -> Evaluation

  /// In any case of letters.
  package static func named(_ name: some StringProtocol) -> Function? {
    let lowered = name.lowercased()
    return all.first { $0.name == lowered }
  }

  /// How a call is written, for messages and the prompt.
  package var usage: String { "\(name)(\(parameters))" }
}

/// A function with its arguments.
struct Call: Sendable {
  let function: Function
  let arguments: [Expression]

  subscript(index: Int) -> Expression { arguments[index] }
}
