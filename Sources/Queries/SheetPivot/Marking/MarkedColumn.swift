import SheetBase
import SheetQuery
import SheetTable
import SheetValues

/// A column of a pivot's source, and the keys and figures that can be made of it without typing them.
package struct MarkedColumn {
  /// In the order in which a key goes through them.
  private static let periods: [String] = ["month", "year", "day"]
  /// Those of a column with times of day.
  private static let periodsWithTimes: [String] = periods + ["hour"]
  private static let functions: [Aggregate.Function] = [
    .sum, .mean, .median, .min, .max, .distinct, .count, .percentile(millionths: 950_000), .stdev, .first, .last,
  ]
  private static let sampledRows: Int = 32

  package let column: ColumnID
  private let rows: Relation
  private let schema: Schema

  package init(_ column: ColumnID, of rows: Relation) {
    self.column = column
    self.rows = rows
    schema = rows.table.schema
  }

  /// The column that a key is, or is a period of. Nil for any other expression.
  package init?(key: String, of rows: Relation) {
    let schema = rows.table.schema
    let names = [key, Self.binned(key)?.operand].compactMap { $0 }
    guard let column = try? schema.columns(named: names, isLenient: true).first else { return nil }
    self.init(column, of: rows)
  }

  package var name: String { schema[column].name }

  /// Times of day alone have no months or years.
  package var hasPeriods: Bool {
    guard rows.types[column].kind == .date else { return false }
    return sampledMoments.first { _ in true }?.hasDate ?? true
  }

  private var sampledMoments: some Sequence<Moment> {
    let type = rows.types[column]
    let sample = (0..<min(Self.sampledRows, rows.table.extent.rows)).lazy.compactMap(rows.table.row)
    return sample.compactMap { $0.withValue(column.index) { type.moment($0.trimmed) } }
  }

  /// Dates go by their months, since few questions are about single days.
  package var key: String { hasPeriods ? key(period: Self.periods[0]) : operand }

  package func isBehind(key: String) -> Bool { MarkedColumn(key: key, of: rows)?.column == column }

  package func isBehind(figure: String) -> Bool {
    let argument = (try? Aggregate(parsing: figure))?.argument
    return argument.flatMap { try? schema.column(named: $0) } == column
  }

  /// The key for the period that follows that of `key`.
  package func key(after key: String) -> String {
    let hasTimes = sampledMoments.contains { $0.timeOfDay > 0 }
    let periods = hasTimes ? Self.periodsWithTimes : Self.periods
    let current = Self.binned(key).flatMap { periods.firstIndex(of: $0.period) }
    return self.key(period: periods[current.map { ($0 + 1) % periods.count } ?? 0])
  }

  /// The likeliest figure of it that is not among `taken`.
  package func figure(besides taken: [String]) -> String? {
    let likeliest: Aggregate.Function
    switch rows.types[column].kind {
    case .number: likeliest = LabelColumns(of: rows.table, types: rows.types).contains(column) ? .distinct : .sum
    case .boolean: likeliest = .mean
    case .date: likeliest = .min
    case .text: likeliest = .distinct
    }
    return Self.figure(of: operand, kind: rows.types[column].kind, from: likeliest, besides: taken)
  }

  /// `figure` with the next function that its argument's `kind` takes, and that makes none of `taken`.
  /// A name that the user gave it stays, since other options may use that.
  package static func figure(after figure: Aggregate, kind: ValueType.Kind, besides taken: [String]) -> String? {
    guard let argument = figure.argument,
      let next = self.figure(of: argument, kind: kind, from: figure.function, besides: taken + [figure.formula])
    else { return nil }
    return figure.givenName.map { ColumnDefinition(name: $0, source: next).description } ?? next
  }

  /// `month` for `bin(date, 'month')`. Nil for a key that is no period.
  package static func period(ofKey key: String) -> String? {
    binned(key).flatMap { periodsWithTimes.contains($0.period) ? $0.period : nil }
  }

  /// A month or a year without the first day that stands for it, as the screen shows it: `2025-03`.
  package static func label(of value: String, inKey key: String) -> String {
    let firstDays = ["month": "-01", "year": "-01-01"]
    guard let firstDay = period(ofKey: key).flatMap({ firstDays[$0] }), value.hasSuffix(firstDay) else { return value }
    return String(value.dropLast(firstDay.count))
  }

  private var operand: String { ColumnName.written(name) }

  private func key(period: String) -> String { "bin(\(operand), \(Expression.quoted(period)))" }

  private static func figure(
    of argument: String, kind: ValueType.Kind, from first: Aggregate.Function, besides taken: [String]
  ) -> String? {
    let start = functions.firstIndex(of: first) ?? 0
    let takenFunctions = taken.compactMap { try? Aggregate(parsing: $0) }.filter { $0.argument == argument }.map(
      \.function)
    let function = (functions[start...] + functions[..<start]).first { $0.takes(kind) && !takenFunctions.contains($0) }
    return function.map { Aggregate($0, of: argument).name }
  }

  /// The parts of `bin(date, 'month')`.
  private static func binned(_ key: String) -> (operand: String, period: String)? {
    guard let call = Expression.call(in: key), call.name.lowercased() == "bin" else { return nil }
    let arguments = Expression.split(call.argument)
    guard arguments.count == 2 else { return nil }
    return (arguments[0], arguments[1].lowercased().filter(\.isLetter))
  }
}
