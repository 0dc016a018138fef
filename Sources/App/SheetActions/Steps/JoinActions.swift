import SheetBase
import SheetDocument
import SheetGrid
import SheetKeys
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// A join in three questions: with which table, by which keys, and which rows to keep.
package struct JoinActions: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let input: InputLine
  let panels: PanelStack
  let changer: ViewChanger

  /// Offers the other tabs, or else asks for a file.
  package func begin() throws {
    guard grid.document.isOfFiles else { throw Failure("this list is of no file; go back to the table to join it") }
    let others = tabs.shown.filter { $0 != tabs.index }.compactMap { joinedInput(for: tabs.all[$0]) }
    guard !others.isEmpty else { return askForFile() }
    let choices = Choices(hint: "{enter} picks") { indexes in
      if let other = others[ifPresent: indexes[0]] { proposeKeys(for: other) } else { askForFile() }
    }
    try panels.offer(others.map { [$0.name] } + [["another file…"]], columns: ["table"], titled: "join with", choices)
  }

  func proposeKeys(for other: JoinedInput) {
    let chosen = window.chosenColumns
    startPanelJob(in: jobs, "looking for keys") { [result = grid.result] work in
      try JoinPreview(of: result, with: other, preferring: chosen, work)
    } then: { preview in
      guard !preview.proposals.isEmpty else {
        return input.open(.command, text: "\(CommandText(name: JoinStep.flag.name, value: other.text)) --on ")
      }
      let lines = preview.proposals.map { proposal in
        let found = proposal.found.map { "\($0.count.grouped) of \($0.of.counted("value"))" }
        return [preview.keys(of: proposal).joined(separator: ", "), found ?? ""]
      }
      let choices = Choices(hint: "{enter} picks  {select-rows} several") { indexes in
        count(indexes.map { preview.proposals[$0] }, in: preview, of: other)
      }
      try panels.offer(lines, columns: ["keys", "found, in the first rows"], titled: "join \(other.name) on", choices)
    }
  }

  private func joinedInput(for tab: Tabs.Tab) -> JoinedInput? {
    let document = tab.fileWindow.grid.document
    let entries = document.opened.entries
    let sheet = entries.count > 1 ? entries[document.opened.index].name : nil
    if document.name == grid.document.name { return sheet.map(JoinedInput.sheet) }
    return document.input?.path.map { .file($0, sheet: sheet) }
  }

  private func askForFile() {
    input.request(Prompt.Request("join with the file", offers: .paths)) { text in
      if !text.isEmpty { proposeKeys(for: try Self.input(named: text)) }
    }
  }

  static func input(named text: String) throws -> JoinedInput {
    let input = JoinedInput(text)
    try input.path.flatMap(Document.stamp(ofPath:))?.checkCanBeOpenedOnScreen(as: text)
    return input
  }

  private func count(_ chosen: [KeyProposal], in preview: JoinPreview, of other: JoinedInput) {
    let keys = chosen.flatMap(preview.keys(of:)).withoutRepeats()
    startPanelJob(in: jobs, "matching") { work in
      try preview.counts(by: chosen, work)
    } then: { counts in
      try offerRows(counts, of: other, on: keys)
    }
  }

  private func offerRows(_ counts: JoinPreview.Counts, of other: JoinedInput, on keys: [String]) throws {
    let hasRepeats = counts.pairs > counts.matched
    let repeated = hasRepeats ? ", once for each partner" : ""
    let ways: [(keep: JoinStep.Keep, text: String, rows: Int)] = [
      (.all, "all our rows" + repeated, counts.pairs + counts.unmatched),
      (.matched, "those that match" + repeated, counts.pairs),
      (.unmatched, "those with no match", counts.unmatched),
      (.both, "the rows of both tables" + repeated, counts.pairs + counts.unmatched + counts.unused),
    ]
    let choices = Choices(hint: hasRepeats ? "repeated rows multiply sums  {enter} joins" : "{enter} joins") {
      indexes in
      let keep = ways[indexes[0]].keep
      try changer.change { options in
        options.put([other.text], for: JoinStep.flag)
        options.put(keys, for: JoinStep.keysFlag)
        if keep != .all { options.put([keep.rawValue], for: JoinStep.keepFlag) }
        if hasRepeats, keep != .unmatched { options.put([""], for: JoinStep.manyFlag) }
      }
      window.selection = Selection()
    }
    let title = "\(counts.matched.grouped) of \((counts.matched + counts.unmatched).counted("row")) match"
    try panels.offer(ways.map { [$0.text, $0.rows.grouped] }, columns: ["keep", "rows"], titled: title, choices)
  }
}
