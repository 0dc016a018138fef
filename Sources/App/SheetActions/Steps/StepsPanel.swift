import SheetBase
import SheetDocument
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// The list of a window's steps, where each can be looked at, edited, moved and removed.
package struct StepsPanel: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let input: InputLine
  let panels: PanelStack
  let changer: ViewChanger
  let drillDown: DrillDown

  package func toggle() throws {
    guard listing == nil else {
      _ = panels.close()
      return
    }
    let basis = StepListing.Basis(of: window, isRunning: true)
    let opened = StepListing(basis, inputName: window === tabs.fileWindow ? tabs.current.title : "the input")
    try panels.push(opened.table, titled: "steps", role: .steps(opened)) { $0.wraps = true }
    window.jump(to: Place(row: .max, column: .max))
    count(for: opened)
  }

  /// Returns whether the list is on screen, and the command means something of its own there.
  package func handle(command name: String, times: Int) throws -> Bool {
    guard let listing else { return false }
    switch name {
    case "enter": look(in: listing)
    case "new-column": try askForEdit(in: listing)
    case "remove-last", "unmark", "hide-column": try replace(try chosenIndex(), by: [])
    case "narrower", "select-up": try move(by: -times)
    case "wider", "select-down": try move(by: times)
    default: return false
    }
    return true
  }

  /// Keeps the list abreast of its window. The cursor stays on its step.
  package func update() throws {
    guard let listing else { return }
    let basis = StepListing.Basis(of: source, isRunning: jobs.isRunning(.view, for: source))
    guard basis != listing.basis else { return }
    let hasSameSteps = basis.steps == listing.basis.steps
    // Rows may come faster than they are counted.
    if hasSameSteps, basis.rows != nil, jobs.isRunning(.count, for: window) { return }
    let index = (try? chosenIndex()) ?? -1
    let step = listing.steps[ifPresent: index]
    let unchanged = zip(listing.steps, basis.steps.steps).prefix { $0.isEqual(to: $1) }.count
    listing.basis = basis
    if !hasSameSteps {
      listing.outlines = Array(listing.outlines.prefix(unchanged + 1))
      try panels.refill(window, with: listing.table)
      let places = listing.steps.indices.filter { step?.isEqual(to: listing.steps[$0]) ?? false }
      if let nearest = places.min(by: { abs($0 - index) < abs($1 - index) }) { jump(toStep: nearest) }
    }
    count(for: listing)
  }

  private var listing: StepListing? {
    if case .steps(let listing) = window.role { listing } else { nil }
  }

  private var source: Window { tabs.windowBelow }

  /// How many steps come before the cursor's line ends. The first line is the input's.
  private var chosenCount: Int { grid.position(at: window.cursor.row) ?? 0 }

  private func chosenIndex() throws -> Int {
    guard chosenCount > 0 else { throw Failure("this is the input; move to a step") }
    return chosenCount - 1
  }

  private func jump(toStep index: Int) { window.jump(toRow: grid.place(ofPosition: index + 1)) }

  private func count(for listing: StepListing) {
    let panel = window
    jobs.stop(.count, for: panel)
    guard listing.basis.rows != nil else { return }
    func show(_ outlines: [StepOutline?]) throws {
      listing.outlines = outlines + listing.outlines.dropFirst(outlines.count)
      try panels.refill(panel, with: listing.table)
    }
    let reads = !source.grid.document.base.extent.isOpenPipe
    jobs.start(.count, for: panel, label: nil) { [result = source.grid.result, options = source.options] work, early in
      try result.outlines(for: options, reads: reads, work, early: early)
    } early: {
      try show($0)
    } done: {
      try show($0.get())
    }
  }

  private func look(in listing: StepListing) {
    let options = source.options.replacingSteps(by: Array(listing.steps.prefix(chosenCount)))
    let title = chosenCount == 0 ? "before any step" : "after step \(chosenCount)"
    drillDown.open(options: options, from: source.settledGrid.result, titled: title)
  }

  private func askForEdit(in listing: StepListing) throws {
    let index = try chosenIndex()
    let columns = (listing.outlines[ifPresent: index] ?? nil)?.columns ?? []
    let request = Prompt.Request("step \(index + 1)", offers: .columns(columns))
    input.request(request, text: StepText(listing.steps[index]).description) { text in
      try replace(index, by: text.isEmpty ? [] : Self.steps(in: text))
    }
  }

  private static func steps(in text: String) throws -> [any Step] {
    let arguments = try StepText(CommandText(text)).parts.flatMap { part in
      guard let flag = StepText.flag(named: part.name) else {
        throw Failure("a step starts with its name, such as where or sort, not '\(part.name.abridged)'")
      }
      return try flag.values(in: part.value).map { Argument(flag.name, $0) }
    }
    return Stage(arguments).steps
  }

  private func replace(_ index: Int, by steps: [any Step]) throws {
    var list = source.options.steps.steps
    guard list.indices.contains(index) else { return }
    list.replaceSubrange(index...index, with: steps)
    try changer.change(source) { $0.setSteps(list) }
    try update()
  }

  private func move(by distance: Int) throws {
    let index = try chosenIndex()
    let list = source.options.steps.steps
    let first = list.prefix { $0.kind.effect == .opensInput }.count
    guard index >= first else { throw Failure("the files are made one table before any other step") }
    let target = (index + distance).clamped(first, list.count - 1)
    guard target != index else { return feedback.say("this step is the \(distance < 0 ? "first" : "last") already") }
    changer.rearrange(source) { options in
      let swaps = target > index ? Array(index..<target) : (target..<index).reversed()
      for swap in swaps { options.swapStep(at: swap) }
    }
    try update()
    jump(toStep: target)
  }
}
