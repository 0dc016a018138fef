import SheetBase
import SheetTable

/// Neighbouring rows or columns that lie in equally many groups.
package struct LevelRun: Sendable {
  package var members: ClosedRange<Int>
  package var level: Int
  package var isHidden: Bool

  package init(members: ClosedRange<Int>, level: Int, isHidden: Bool) {
    self.members = members
    self.level = level
    self.isHidden = isHidden
  }
}

extension [LevelRun] {
  /// Spreadsheets nest groups this deep.
  private static var deepest: Int { 8 }

  /// Joins it to the last run where it continues that.
  mutating func extend(with run: LevelRun) {
    guard let last, last.members.upperBound + 1 == run.members.lowerBound, last.level == run.level,
      last.isHidden == run.isHidden
    else { return append(run) }
    self[count - 1].members = last.members.lowerBound...run.members.upperBound
  }

  /// Outer groups come before those that they hold. `first` is the lowest number that a summary can have.
  func groups(summaryFollows: Bool, first: Int) -> [SheetDesign.Group] {
    var groups: [SheetDesign.Group] = []
    // The indexes of the groups that the last run lies in, outermost first.
    var open: [Int] = []
    var last = Int.min
    for run in sorted(by: { $0.members.lowerBound < $1.members.lowerBound }) where run.members.lowerBound > last {
      let level = run.level.clamped(0, Self.deepest)
      open = run.members.lowerBound == last + 1 ? [Int](open.prefix(level)) : []
      while open.count < level {
        open.append(groups.count)
        groups.append(SheetDesign.Group(members: run.members, summary: 0, isCollapsed: true))
      }
      last = run.members.upperBound
      for index in open {
        let start = groups[index].members.lowerBound
        groups[index].members = start...last
        groups[index].summary = summaryFollows || start <= first ? last + 1 : start - 1
        if !run.isHidden { groups[index].isCollapsed = false }
      }
    }
    return groups.withoutRepeats()
  }
}
