import SheetBase
import SheetPlatform

/// The numbers of a query that have more digits than a float holds. SQLite computes with the nearest floats, and
/// where one of those comes out again, in a sum or in the result, its digits are taken from here.
package final class LongNumbers: Sendable {
  private struct State {
    /// Nil for a float that stands for several numbers.
    var spellings: [Double: String?] = [:]
    var firstRounded: String?
  }

  private static let mostKept: Int = 200_000

  private let state: Locked<State> = Locked(State())

  package init() {}

  /// Says so where digits have been lost.
  package var notice: Notice? {
    state.with { $0.firstRounded }.map { example in
      Notice("numbers such as \(example.abridged) are rounded in SQL", remedy: "--type COLUMN=text keeps their digits")
    }
  }

  /// `spelling` is plain, as in `-1234.5`.
  package func keep(_ spelling: String, nearest float: Double) {
    state.with { state in
      let earlier = state.spellings[float]
      guard earlier != spelling else { return }
      if earlier == nil, state.spellings.count < Self.mostKept, float.isFinite, float != 0 {
        state.spellings[float] = spelling
        return
      }
      if earlier != nil { state.spellings.updateValue(nil, forKey: float) }
      state.firstRounded = state.firstRounded ?? spelling
    }
  }

  package func spelling(of float: Double) -> String? {
    state.with { $0.spellings.isEmpty ? nil : $0.spellings[float] ?? nil }
  }
}
