import SheetBase
import SheetPlatform
import SheetSQLite
import SheetTable
import SheetValues

/// What the threads of one query come across, and its user should know.
final class Findings: Sendable {
  private struct State {
    var notices: [Notice] = []
    var columnsWithStrays: Set<String> = []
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
  func noteStray(_ example: String, in column: String, kind: ValueType.Kind) {
    state.with { state in
      guard state.columnsWithStrays.insert(column).inserted else { return }
      let summary = "\(column.abridged): values such as '\(example)' are unreadable as a \(kind), and stay text in SQL"
      state.notices.append(Notice(summary, remedy: "--null makes them empty"))
    }
  }

  func noteUse(of rule: ReadingOptions.TypeRule) { state.with { $0.usedRules.append(rule) } }

  func hasUsed(_ rule: ReadingOptions.TypeRule) -> Bool { state.with { $0.usedRules.contains(rule) } }
}
