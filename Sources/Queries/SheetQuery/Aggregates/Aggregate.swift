import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// What is worked out for each group of rows, such as `count` or `mean(delay)`.
package struct Aggregate: Equatable, Sendable {
  package enum Function: Hashable, Sendable, CustomStringConvertible {
    case count, sum, mean, median, min, max, distinct, stdev, first, last
    /// Of the way from the least value to the greatest.
    case percentile(millionths: Int)
    /// On other figures.
    case arithmetic

    package static let all: [Function] = [
      .count, .sum, .mean, .median, .min, .max, .distinct, .percentile(millionths: 0), .stdev, .first, .last,
    ]

    static var million: Int { 1_000_000 }

    /// In any case of letters. A percentile has yet to be given its percent.
    package static func named(_ name: some StringProtocol) -> Function? {
      let lowered = name.lowercased()
      return lowered == "avg" ? .mean : all.first { $0.name == lowered }
    }

    /// From a number from 0 to 100.
    package init(percent: String) throws {
      let digits = percent.hasSuffix("%") ? String(percent.dropLast()) : percent
      let millionths = BigDecimal(plain: digits).flatMap { Int($0.shifted(by: 4).description) }
      guard let millionths, (0...Self.million).contains(millionths) else {
        throw Failure("percentile needs a percent from 0 to 100, as in percentile(x, 95), not '\(percent.abridged)'")
      }
      self = .percentile(millionths: millionths)
    }

    package var name: String {
      switch self {
      case .count: "count"
      case .sum: "sum"
      case .mean: "mean"
      case .median: "median"
      case .min: "min"
      case .max: "max"
      case .distinct: "distinct"
      case .stdev: "stdev"
      case .first: "first"
      case .last: "last"
      case .percentile: "percentile"
      case .arithmetic: "arithmetic"
      }
    }

    var summary: String {
      switch self {
      case .count: "how many values are filled, or how often a test holds; alone, how many rows"
      case .sum: "their exact sum"
      case .mean: "their average, which is also called avg"
      case .median: "the middle one"
      case .min: "the least"
      case .max: "the greatest"
      case .distinct: "how many different ones there are"
      case .stdev: "the standard deviation of a sample"
      case .first: "the first that is filled"
      case .last: "the last that is filled"
      case .percentile: "that percentile, interpolated as in a spreadsheet"
      case .arithmetic: "arithmetic on other figures"
      }
    }

    /// As a label has it: `mean`, `p95`.
    package var description: String { percent.map { "p" + $0 } ?? name }

    package var isPercentile: Bool { percent != nil }

    var percent: String? {
      guard case .percentile(let millionths) = self else { return nil }
      return BigDecimal(Int128(millionths), exponent: -4).description
    }

    /// Nil unless it is found among the sorted values.
    var millionths: Int? {
      if case .percentile(let millionths) = self { return millionths }
      return self == .median ? Self.million / 2 : nil
    }

    /// Whether its result is one of the values, of whatever type they are.
    package var picksValue: Bool { self == .min || self == .max || goesByOrder }

    package var goesByOrder: Bool { self == .first || self == .last }

    /// Whether its result is a count, and not in the unit of what it reads.
    package var isCount: Bool { self == .count || self == .distinct }

    /// Whether it can be worked out from values of this kind. A truth counts as 1 or 0.
    package func takes(_ kind: ValueType.Kind) -> Bool { isCount || picksValue || kind == .number || kind == .boolean }
  }

  package static let rowCount: Aggregate = Aggregate(.count, of: nil)

  /// As it was typed, without any name.
  package let formula: String
  /// The `days` of `days = mean(x)`.
  package let givenName: String?
  package let function: Function
  /// A column or an expression. Nil for the count of rows, and for arithmetic.
  package let argument: String?
  /// Where `argument` is, once it has been looked up.
  package var column: ColumnID?
  /// Whether `argument` is a test, once that has been looked up. Its count is then of the rows in which it holds.
  package var isOfTest: Bool = false
  /// What the formula of `.arithmetic` says, once it has been looked up.
  package var arithmetic: FigureArithmetic?

  package init(_ function: Function, of argument: String?) {
    self.function = function
    self.argument = argument
    let arguments = [argument, function.percent].compactMap(\.self).joined(separator: ", ")
    formula = function.name + (argument == nil ? "" : "(\(arguments))")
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
    guard let named = Function.named(call.name) else {
      let isExpression = SheetQuery.Function.named(call.name) != nil || call.name.contains { "(+-*/%<>=".contains($0) }
      guard isExpression else { throw Self.unknown(call.name, in: formula) }
      function = .arithmetic
      argument = nil
      return
    }
    var operand = call.argument.trimmed
    if named.isPercentile {
      let parts = Expression.split(operand)
      function = try Function(percent: parts.count > 1 ? parts[parts.count - 1] : "")
      operand = parts.dropLast().joined(separator: ",")
    } else {
      function = named
    }
    let countsRows = function == .count && ["", "*"].contains(operand)
    guard countsRows || !operand.isEmpty else {
      throw Failure("\(named.name) needs a column or an expression, as in \(named.name)(x)")
    }
    argument = countsRows ? nil : operand
  }

  static func unknown(_ name: String, in formula: String) -> Failure {
    let known = Function.all.map(\.name)
    let synonyms = ["average": "mean", "std": "stdev", "stddev": "stdev", "quantile": "percentile(x, 95)"]
    let percent = name.lowercased().hasPrefix("p") ? Int(name.dropFirst()) : nil
    let meant = percent.map { "percentile(x, \($0))" } ?? synonyms[name.lowercased()] ?? name.nearest(among: known)
    let hint = meant.map { "did you mean \($0)?" } ?? "there are \(known.joined(separator: ", ")), as in sum(x)"
    return Failure("'\(formula.abridged)' is no figure; \(hint)")
  }

  /// What its column is called.
  package var name: String { givenName ?? formula }

  /// Those that have to be gathered from the rows for it.
  package var parts: [Aggregate] { arithmetic?.parts ?? [self] }

  /// A column with no values at all passes for any type.
  package func check(type guess: TypeGuess) throws {
    guard !function.takes(guess.type.kind), guess.basis != .nothing else { return }
    let codes = guess.exampleOfCode.map { "codes such as '\($0)', which number(x) reads as numbers" }
    let times =
      guess.hasTimesOfDay ? "times of day; --type '\((argument ?? "").abridged)=number' makes lengths of them" : nil
    let found = codes ?? times ?? (guess.type.kind == .date ? "dates" : "text")
    throw Failure("\(formula.abridged) needs numbers, and \((argument ?? "").abridged) has \(found)")
  }

  /// That of its results, which are plain whatever the source's spelling.
  package func resultType(_ types: ColumnTypes, figures: Figures) -> ValueType {
    if let computed = figures.computed { return computed.type }
    let source = column.map { types[$0] } ?? .number
    return ValueType(function.picksValue ? source.kind : .number, unit: figures.unit(ofValuesIn: source.unit))
  }

  /// For `amounts` that it has come to, if they are in several currencies.
  package func refusal(of amounts: [Amount]) -> Failure? {
    guard amounts.count > 1 else { return nil }
    return Failure(
      "\(formula.abridged) would mix currencies (\(amounts.map(\.currency).listed)); "
        + "--pivot 'currency(\(argument ?? ""))' takes each by itself")
  }

  func sharesAccumulator(with other: Aggregate) -> Bool {
    let areBothSums = [function, other.function].allSatisfy { $0 == .sum || $0 == .mean }
    let areBothRanks = function.millionths != nil && other.function.millionths != nil
    return column == other.column && (function == other.function || areBothSums || areBothRanks)
  }
}

extension [Currency] {
  /// For a message.
  var listed: String { map { $0 == .none ? "none" : $0.description }.joined(separator: ", ").abridged }
}
