import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// What is worked out for each group of rows, such as `count` or `mean(delay)`.
package struct Aggregate: Equatable, Sendable {
  package enum Function: String, CaseIterable, Sendable {
    case count, sum, mean, median, min, max, distinct

    var needsNumbers: Bool { self == .sum || self == .mean || self == .median }

    var isExtreme: Bool { self == .min || self == .max }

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
  package var column: ColumnID?
  /// Whether `argument` is a test, once that has been looked up. Its count is then of the rows in which it holds.
  package var isOfTest: Bool = false

  package init(_ function: Function, of argument: String?) {
    self.function = function
    self.argument = argument
    formula = function.rawValue + (argument.map { "(\($0))" } ?? "")
    givenName = nil
  }

  /// Of a column that has been looked up.
  package init(_ function: Function, of column: ColumnID, in schema: Schema) {
    self.init(function, of: ColumnName.written(schema[column].name))
    self.column = column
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
  package func check(type guess: TypeGuess) throws {
    guard !function.takes(guess.type.kind), guess.basis != .nothing else { return }
    let codes = guess.exampleOfCode.map { "codes such as '\($0)', which number(x) reads as numbers" }
    let found = codes ?? (guess.type.kind == .date ? "dates" : "text")
    throw Failure("\(formula.abridged) needs numbers, and \((argument ?? "").abridged) has \(found)")
  }

  /// That of its results, which are plain whatever the source's spelling.
  package func resultType(_ types: ColumnTypes, figures: Figures) -> ValueType {
    let source = column.map { types[$0] } ?? .number
    return ValueType(function.isExtreme ? source.kind : .number, unit: figures.unit(ofValuesIn: source.unit))
  }

  /// For `amounts` that it has come to, if they are in several currencies.
  package func refusal(of amounts: [Amount]) -> Failure? {
    guard amounts.count > 1 else { return nil }
    let names = amounts.map { $0.currency == .none ? "none" : $0.currency.description }.joined(separator: ", ")
    return Failure(
      "\(formula.abridged) would mix currencies (\(names.abridged)); "
        + "--pivot 'currency(\(argument ?? ""))' takes each by itself")
  }

  func sharesAccumulator(with other: Aggregate) -> Bool {
    let areBothSums = [function, other.function].allSatisfy { $0 == .sum || $0 == .mean }
    return column == other.column && (function == other.function || areBothSums)
  }
}
