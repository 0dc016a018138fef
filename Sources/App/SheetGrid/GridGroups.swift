import SheetDocument
import SheetOptions
import SheetTable

/// What folds: a workbook's outline groups, and the rows under a heading. Columns that were saved folded are hidden in
/// the file, so opening them reads the sheet again.
extension ViewGrid {
  /// A group that ends the sheet has no summary after it, so the column before it bears its sign.
  package var columnGroups: [SheetDesign.Group] {
    (design?.columnGroups ?? []).map { stated in
      var group = stated
      if stated.summary >= schema.columns.count { group.summary = stated.members.lowerBound - 1 }
      return group
    }
  }

  package func isFolded(columns group: SheetDesign.Group) -> Bool {
    !columns.contains { group.members.contains($0.index) }
  }

  /// The group that the row at `place` sums up, or else the innermost that it is in.
  package func rowGroup(at place: Int) -> SheetDesign.Group? {
    let number = number(at: place) ?? positions(in: place..<place + 1).first.flatMap(row(atPosition:))?.number
    guard let number else { return nil }
    guard isBand(place) else { return rowGroups.group(at: number) }
    return rowGroups.filter { $0.members.contains(number) && options.isFolded(rows: $0) }.max {
      $0.members.count < $1.members.count
    }
  }

}

extension ViewOptions {
  package func isFolded(rows group: SheetDesign.Group) -> Bool {
    startsFolded(group, revealed: reading.revealedRows) != toggledGroups.contains(group.members)
  }

  package func startsFolded(_ group: SheetDesign.Group, revealed: [ClosedRange<Int>]) -> Bool {
    group.isCollapsed && !reading.showsHidden && !reading.isRaw && !revealed.contains { $0.contains(group.members) }
  }
}

extension QueryResult {
  /// The author's groups, and those of the headings that have none.
  var rowGroups: [SheetDesign.Group] {
    guard hasFoldableGroups else { return [] }
    let stated = table.design?.rowGroups ?? []
    guard let report = shownReport, !report.hasTablesSideBySide else { return stated }
    // The last section of a long table's first rows has not ended.
    let ended = report.areas.flatMap(\.sections).filter {
      report.rule == nil || $0.value.upperBound < report.lastJudged
    }
    let free = ended.filter { heading, members in
      !stated.contains { $0.summary == heading || ($0.members.overlaps(members) && !$0.members.contains(heading)) }
    }
    return stated + free.map { SheetDesign.Group(members: $0.value, summary: $0.key, isCollapsed: false) }
  }
}

extension [SheetDesign.Group] {
  /// The group that this row or column sums up, or else the innermost that it is in.
  package func group(at index: Int) -> SheetDesign.Group? {
    let summed = filter { $0.summary == index }.max { $0.members.count < $1.members.count }
    return summed ?? filter { $0.members.contains(index) }.min { $0.members.count < $1.members.count }
  }
}
