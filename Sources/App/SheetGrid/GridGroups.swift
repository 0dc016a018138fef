import SheetOptions
import SheetTable

/// A workbook's outline groups. One that was saved folded is hidden in the file, so opening it reads the sheet again.
extension ViewGrid {
  package var rowGroups: [SheetDesign.Group] { result.hasFoldableGroups ? design?.rowGroups ?? [] : [] }

  package var columnGroups: [SheetDesign.Group] { design?.columnGroups ?? [] }

  package func isFolded(rows group: SheetDesign.Group) -> Bool {
    options.foldedGroups.contains(group.members) || isUnread(group, revealed: options.reading.revealedRows)
  }

  package func isFolded(columns group: SheetDesign.Group) -> Bool {
    !columns.contains { group.members.contains($0.index) }
  }

  /// The group that the row at `place` sums up, or else the innermost that it is in.
  package func rowGroup(at place: Int) -> SheetDesign.Group? {
    let number = number(at: place) ?? positions(in: place..<place + 1).first.flatMap(row(atPosition:))?.number
    guard let number else { return nil }
    guard isBand(place) else { return rowGroups.group(at: number) }
    return rowGroups.filter { $0.members.contains(number) && isFolded(rows: $0) }.max {
      $0.members.count < $1.members.count
    }
  }

  package func isUnread(_ group: SheetDesign.Group, revealed: [ClosedRange<Int>]) -> Bool {
    let showsHidden = options.reading.showsHidden || options.reading.isRaw
    return group.isCollapsed && !showsHidden && !revealed.contains { $0.contains(group.members) }
  }
}

extension [SheetDesign.Group] {
  /// The group that this row or column sums up, or else the innermost that it is in.
  package func group(at index: Int) -> SheetDesign.Group? {
    let summed = filter { $0.summary == index }.max { $0.members.count < $1.members.count }
    return summed ?? filter { $0.members.contains(index) }.min { $0.members.count < $1.members.count }
  }
}
