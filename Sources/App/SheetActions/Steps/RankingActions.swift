import SheetBase
import SheetGrid
import SheetKeys
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// The commands that set rows against the others of their group: window columns, and the top rows.
package struct RankingActions: WindowAction {
  package enum End { case largest, smallest, first }

  private static let usualCount: Int = 3

  let tabs: Tabs
  let input: InputLine
  let changer: ViewChanger
  let groups: GroupChooser

  package func add(_ kind: WindowColumn) throws {
    guard cursorColumn != nil else { return }
    let values: [ColumnID] =
      switch kind.operand {
      case .nothing: []
      case .numbers: try groups.numbers()
      case .anyValues: groups.orderedValues
      }
    let operands = values.map { grid.schema[$0].name }
    let title = operands.isEmpty ? "row number" : "\(kind.name) of \(operands.joined(separator: ", "))"
    try groups.chooseGroups(for: values, kind.direction, titled: title) { keys in
      let partition = keys.isEmpty ? "" : " per " + keys.joined(separator: ", ")
      let wanted = operands.isEmpty ? [kind.name] : operands.map { ColumnName.plain(kind.name + " " + $0) }
      let names = ColumnName.madeUnique(grid.schema.columns.map(\.name) + wanted).suffix(wanted.count)
      let definitions = zip(names, operands.isEmpty ? [""] : operands).map { name, operand in
        ColumnDefinition(name: name, source: kind.source(ColumnName.writtenAsOperand(operand)) + partition)
      }
      try changer.change { $0.put(definitions.map(\.description), for: AddStep.flag) }
    }
  }

  /// `count` is asked for where it is empty.
  package func keepTop(_ end: End, count: String) throws {
    guard cursorColumn != nil else { return }
    guard count.isEmpty else { return try keepTop(end, values: TopStep.flag.read(count)) }
    input.request(Prompt.Request("how many rows (\(Self.usualCount))")) { text in
      try keepTop(end, values: TopStep.flag.read(text.isEmpty ? String(Self.usualCount) : text))
    }
  }

  private func keepTop(_ end: End, values count: [String]) throws {
    let values = end == .first ? [] : groups.orderedValues
    let order = values.map { SortKey(column: grid.writtenName(of: $0), isDescending: end == .largest).description }
    let measure = values.map { grid.schema[$0].name }.joined(separator: ", ")
    let title = end == .first ? "first \(count[0])" : "\(end == .largest ? "top" : "bottom") \(count[0]) by \(measure)"
    try groups.chooseGroups(for: values, .acrossLastKey, titled: title) { keys in
      // Sections keep the groups together by themselves.
      let groupOrder = grid.relation.sections == nil ? keys : []
      try changer.change { options in
        if end != .first { options.put(groupOrder + order, for: SortStep.keysFlag) }
        options.put(count, for: TopStep.flag)
        options.put(keys, for: TopStep.groupsFlag)
      }
    }
  }
}

extension ColumnName {
  /// A name that needs no brackets: `running_sum_amount` for `running sum(amount)`.
  static func plain(_ text: String) -> String {
    text.split { !$0.isLetter && !$0.isNumber }.joined(separator: "_")
  }
}
