import SheetBase
import SheetPlatform
import SheetSQLite
import SheetTable
import SheetValues

/// What the threads of one query come across, and its user should know.
final class Findings: Sendable {
  private struct State {
    var notices: [Notice] = []
    var columnsWithMisfits: Set<String> = []
    /// The first that was met in each column that is added up.
    var currencies: [String: Currency] = [:]
    var usedRules: [ReadingOptions.TypeRule] = []
  }

  let longNumbers: LongNumbers = LongNumbers()
  private let state: Locked<State> = Locked(State())

  var notices: [Notice] { state.with { $0.notices } + [longNumbers.notice].compactMap { $0 } }

  func add(_ notices: [Notice], about table: String) {
    let named = notices.map { $0.about(table.abridged) }
    state.with { $0.notices = ($0.notices + named).withoutRepeats() }
  }

  /// Only a column's first is told.
  func noteMisfit(_ example: String, in column: String, kind: ValueType.Kind) {
    state.with { state in
      guard state.columnsWithMisfits.insert(column).inserted else { return }
      let summary = "\(column.abridged): values such as '\(example)' are unreadable as a \(kind), and are text in SQL"
      state.notices.append(Notice(summary, remedy: "--null makes them empty"))
    }
  }

  /// Throws once a column has had two. SQLite is given bare numbers, so it could not keep them apart.
  func noteCurrencies(of values: ValueVector, named column: String, in table: String) throws {
    guard let foreign = values.currencies() else { return }
    try state.with { state in
      var known = state.currencies[table + "." + column] ?? values.type.unit.currency
      for currency in foreign where currency != .none {
        known = known.or(currency)
        guard known != currency else { continue }
        let operand = ColumnName.writtenAsOperand(column)
        throw Failure(
          "\(column.abridged) is in several currencies (\(known), \(currency)), which a query cannot keep apart; "
            + "--pivot 'currency(\(operand))' takes each by itself, and number(\(operand)) leaves them out")
      }
      state.currencies[table + "." + column] = known
    }
  }

  func noteUse(of rule: ReadingOptions.TypeRule) { state.with { $0.usedRules.append(rule) } }

  func hasUsed(_ rule: ReadingOptions.TypeRule) -> Bool { state.with { $0.usedRules.contains(rule) } }
}
