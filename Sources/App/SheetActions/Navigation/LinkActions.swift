import SheetBase
import SheetDocument
import SheetGrid
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetWindow

/// Following the foreign keys of a database. The rows open over the window, so going back retraces the way.
struct LinkActions: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let panels: PanelStack
  let drillDown: DrillDown

  func follow(_ link: RowLink) throws {
    let (base, options) = try view(of: link)
    drillDown.open(options: options, from: base, titled: link.end.table) {
      guard grid.positionCount == 0 else { return }
      panels.close()
      feedback.say("no row of \(link.end.table.abridged) has \(link.test.abridged)")
    }
  }

  /// Counts the rows of each link for the window, while the user goes on.
  func count(_ links: [RowLink], then show: @escaping ([Int?]) throws -> Void) throws {
    let views = try links.map(view)
    jobs.start(.count, for: window, label: nil) { work in
      views.map { try? $0.base.updated(for: $0.options, work).relation.count }
    } done: {
      try show($0.get())
    }
  }

  /// The table is read as its own tab reads it.
  private func view(of link: RowLink) throws -> (base: QueryResult, options: ViewOptions) {
    let siblings = tabs.siblings(of: tabs.fileWindow).map { tabs.all[$0] }
    guard let other = siblings.first(where: { $0.title == link.end.table })?.fileWindow else {
      throw Failure("there is no table '\(link.end.table.abridged)'")
    }
    let filter = Stage([Argument(FilterStep.whereFlag.name, link.test)]).steps
    return (other.settledGrid.result, other.optionsForShowing.replacingSteps(by: filter))
  }
}
