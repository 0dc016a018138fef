import SheetBase
import SheetDocument
import SheetFormula
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetSteps
import SheetTable
import SheetWindow

/// Reviewing a workbook: where a figure comes from, what it feeds, and what if it were another.
package struct FormulaActions: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let bindings: Bindings
  let input: InputLine
  let changer: ViewChanger
  let panels: PanelStack
  let drillDown: DrillDown
  let jumps: CellJumps

  package func toggleFormulas() throws {
    _ = try book()
    try changer.change { $0.reading.showsFormulas.toggle() }
  }

  /// Again, it chooses the next of those that are lit.
  package func light(_ direction: Trace.Direction) throws {
    guard let lit = window.litCellsAtCursor, lit.direction == direction else {
      return try light(direction, choosing: 0)
    }
    window.litCells?.chosen = (lit.chosen + 1) % lit.links.count
  }

  /// Goes to the chosen link, and lights that cell's own. False unless the cursor's cell has lit some.
  func followLink() throws -> Bool {
    guard let lit = window.litCellsAtCursor else { return false }
    let link = lit.links[lit.chosen]
    tabs.visits.append((grid.document.name, lit.visit))
    window.litCells = nil
    try jumps.go(to: link.area.first.address, in: link.sheet) { try light(lit.direction, choosing: 0) }
    return true
  }

  package func goBack() throws {
    guard let index = tabs.visits.lastIndex(where: { $0.input == tabs.fileWindow.grid.document.name }) else {
      return feedback.say(
        "nowhere to go back to; \(bindings.key(for: "precedents")) and \(bindings.key(for: "enter")) follow a reference"
      )
    }
    let visit = tabs.visits.remove(at: index).visit
    window.litCells = nil
    try jumps.go(to: visit.address, in: visit.sheet) { try light(visit.direction, choosing: visit.chosen) }
  }

  /// Of the cursor's cell: what rests on it where those are lit or it has no formula, and else what it rests on.
  package func showTree() throws {
    let hasFormula = !grid.isEmpty && grid.content(of: grid.cell(at: window.cursor)).detail?.formula != nil
    try showTree(window.litCellsAtCursor?.direction ?? (hasFormula ? .precedents : .dependents), of: "")
  }

  /// With no `name`, of the cursor's cell.
  func showTree(_ direction: Trace.Direction, of name: String) throws {
    _ = try book()
    let step = TraceStep(direction, of: name.isEmpty ? try cursorsCell().address.description : name)
    drillDown.open(
      options: window.options.replacingSteps(by: [step]), titled: direction == .precedents ? "trace" : "dependents")
  }

  package func listNames() throws {
    let shared = try book()
    startPanelJob(in: jobs, "reading") { work in
      try shared.with(work) { try $0.listedNames() }
    } then: { names in
      guard !names.isEmpty else { return feedback.say("this workbook defines no names") }
      let choices = Choices(hint: "{enter} goes there") { indexes in
        guard let place = names[indexes[0]].place else { return feedback.say("it names no cell") }
        try jumps.go(to: place.address, in: place.sheet)
      }
      try panels.offer(
        names.map { [$0.name, $0.value, $0.formula] }, columns: ["name", "value", "refers to"], titled: "names", choices
      )
    }
  }

  package func askForValue() throws { input.open(.command, text: "set \(try cursorsCell().address)=") }

  /// `text` is as in `B2=5`, or else just what goes into the cursor's cell.
  func set(_ text: String) throws {
    _ = try book()
    let edit = try (try? CellEdit(text)) ?? CellEdit("\(cursorsCell().address)=\(text)")
    var options = window.options
    options.reading.edits.removeAll { $0.cell == edit.cell }
    options.reading.edits.append(edit)
    changer.change(to: options) {
      feedback.say("\(bindings.key(for: "next-change")) goes to what has moved, \(bindings.key(for: "undo")) undoes it")
    }
  }

  private func light(_ direction: Trace.Direction, choosing chosen: Int) throws {
    let (shared, cell, source) = (try book(), try cursorsCell(), window)
    jobs.start(.panel, for: source, label: "tracing") { work in
      try shared.with(work) { try LitCells(direction, of: cell, in: $0) }
    } done: { result in
      var lit = try result.get()
      lit.chosen = min(chosen, lit.links.count - 1)
      source.litCells = lit.links.isEmpty ? nil : lit
      guard lit.links.isEmpty else { return }
      let back = tabs.visits.isEmpty ? "" : "; \(bindings.key(for: "go-back")) goes back"
      feedback.say(
        (direction == .precedents ? "\(cell.address) reads no other cell" : "no formula reads \(cell.address)") + back)
    }
  }

  private func book() throws -> SharedBook {
    guard let book = grid.document.book else { throw Failure("only a workbook has formulas") }
    return book
  }

  private func cursorsCell() throws -> Cell {
    _ = try book()
    guard let cell = window.cellOfBook else { throw Failure("the cursor is on no cell of the sheet") }
    return cell
  }
}
