import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues

/// What is worked out for each group of rows, such as `count` or `mean(delay)`.
package struct Aggregate: Equatable, Sendable {
  package enum Function: String, CaseIterable, Sendable {
    case count, sum, mean, median, min, max, distinct

    var needsNumbers: Bool { self == .sum || self == .mean || self == .median }

    /// Whether its result is a count, and not in the unit of what it reads.
    package var isCount: Bool { self == .count || self == .distinct }

    /// Whether it can be worked out from values of this kind. A truth counts as 1 or 0.
    package func takes(_ kind: ValueType.Kind) -> Bool { !needsNumbers || kind == .number || kind == .boolean }
  }

  /// As it was typed, without any name.
  package let formula: String
  /// The `days` of `days = mean(x)`.
  package let givenName: String?
  package let function: Function
  /// A column or an expression. Nil for the count of rows.
  package let argument: String?
  /// Where `argument` is, once it has been looked up.
  package internal(set) var column: ColumnID?

  package init(_ function: Function, of argument: String?) {
    self.function = function
    self.argument = argument
    formula = function.rawValue + (argument.map { "(\($0))" } ?? "")
    givenName = nil
  }

  package init(parsing text: String) throws {
    let definition = Expression.call(in: text) == nil ? try? ColumnDefinition(parsing: text) : nil
    givenName = definition?.name
    formula = definition?.source ?? text.trimmed
    let call = Expression.call(in: formula) ?? (name: formula, argument: "")
    let known = Function.allCases.map(\.rawValue)
    guard let function = Function(rawValue: call.name.lowercased()) else {
      let meant = call.name.lowercased() == "avg" ? "mean" : call.name.nearest(among: known)
      let hint = meant.map { "did you mean \($0)?" } ?? "there are \(known.joined(separator: ", ")), as in sum(x)"
      throw Failure("'\(formula.abridged)' is no figure; \(hint)")
    }
    self.function = function
    let countsRows = function == .count && ["", "*"].contains(call.argument.trimmed)
    guard countsRows || !call.argument.trimmed.isEmpty else {
      throw Failure("\(function) needs a column or an expression, as in \(function)(x)")
    }
    argument = countsRows ? nil : call.argument.trimmed
  }

  /// What its column is called.
  package var name: String { givenName ?? formula }

  /// A column with no values at all passes for any type.
  func check(type guess: TypeGuess) throws {
    guard !function.takes(guess.type.kind), guess.basis != .nothing else { return }
    let found = guess.type.kind == .date ? "dates" : "text"
    throw Failure("\(formula.abridged) needs numbers, and \((argument ?? "").abridged) has \(found)")
  }

  /// How its results are read, which are plain whatever the source's spelling.
  func resultType(_ types: ColumnTypes) -> ValueType {
    guard function == .min || function == .max, let column else { return .number }
    return ValueType(types[column].kind)
  }

  func sharesAccumulator(with other: Aggregate) -> Bool {
    let areBothSums = [function, other.function].allSatisfy { $0 == .sum || $0 == .mean }
    return column == other.column && (function == other.function || areBothSums)
  }
}
