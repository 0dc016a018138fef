import SheetBase
import SheetCheck
import SheetDiff
import SheetDocument
import SheetFormats
import SheetFormula
import SheetGrid
import SheetKeys
import SheetOptions
import SheetQuery
import SheetRender
import SheetSteps
import SheetTable
import SheetWindow

/// The rows, the running work, the selection's figures, and what there is to say.
struct StatusBar {
  private let workspace: Workspace
  private let window: Window
  private let grid: ViewGrid
  private let keymap: Keymap
  private let notices: [Notice]

  init(_ workspace: Workspace) {
    self.workspace = workspace
    window = workspace.tabs.window
    grid = window.grid
    keymap = workspace.bindings.keymap
    notices = window.notices
  }

  /// With `includesCell`, the cursor's cell has no line of its own, and shares this one while there is room.
  func bar(includesCell: Bool) -> Bar<ClickTarget> {
    let rows = link ?? Label(rowSummary, Style(.quiet), importance: Importance.rowCount)
    var parts = [rows] + progress + selectionAggregates
    if let news { parts.append(news) }
    for index in parts.indices.dropFirst() { parts[index].separator = "· " }
    guard includesCell, workspace.feedback.message == nil, window.summary == nil else {
      return Bar(left: parts, right: hints)
    }
    parts[0].separator = "│ "
    return Bar(left: CellLine(window: window, keymap: keymap).labels, right: parts + hints)
  }

  /// The chosen one of the cells that are lit.
  private var link: Label? {
    guard let lit = window.litCellsAtCursor else { return nil }
    let link = lit.links[lit.chosen]
    let place = lit.count > 1 ? "\(lit.chosen + 1)/\(lit.count.grouped) " : ""
    return Label(place + link.summary, Style(link.ink), importance: Importance.address)
  }

  private var rowSummary: String {
    let extent = grid.extent
    if case .record = window.role { return workspace.tabs.windowBelow.grid.columns.count.counted("column") }
    if case .steps(let listing) = window.role { return listing.steps.count.counted("step") }
    if case .choices = window.role { return grid.positionCount.counted("choice") }
    if grid.schema.columns.isEmpty, grid.schema.isProvisional {
      return grid.document.opened.isPostponed ? "formulas to compute" : "waiting for input"
    }
    let noun = grid.schema.traits.isProse ? "line" : "row"
    // Without a terminal, reading stops wherever the frame has enough, which is no figure to show.
    guard extent.phase != .reading || workspace.display.isInteractive else { return "many \(noun)s" }
    if let report = grid.report, report.areas.count > 1, let index = grid.areaIndex(at: window.cursor) {
      return "table \(index + 1) of \(report.areas.count)"
    }
    var text = grid.recordCount?.counted(noun) ?? "\(extent.rows.counted(noun)) in all"
    if grid.relation.kept != nil { text = "\(grid.positionCount.grouped) of \(text)" }
    if extent.phase == .reading { text += extent.progress.map { " so far, \(Self.percent($0)) read" } ?? " so far" }
    if let sections = grid.relation.sections { text += " in \(sections.count.counted("section"))" }
    return text
  }

  private var progress: [Label] {
    var labels: [Label] = []
    if let totals = grid.result.diff?.comparison.totals {
      labels.append(Label("\(totals)", importance: Importance.answer))
    }
    if let matches = window.search?.summary(cursor: window.cursor, in: grid) {
      labels.append(Label(matches, Style(.accent), importance: Importance.answer))
    }
    if let activity = workspace.jobs.activity {
      let share = activity.progress.map { " " + Self.percent($0) } ?? "…"
      labels.append(
        Label(
          "\(activity.label)\(share) (\(keymap.key(for: "cancel")) stops)", Style(.accent),
          importance: Importance.activity))
    }
    return labels
  }

  private var selectionAggregates: [Label] {
    // The second is the sum, which is what a selection is mostly made for, and the third may qualify it.
    let importances = [Importance.rowCount, Importance.sum, Importance.answer]
    let labels = window.summary?.labels ?? []
    return labels.enumerated().map { Label($1, importance: importances[ifPresent: $0] ?? Importance.remark) }
  }

  /// The most urgent of: a message, damage, a change on disk, notices that have not been seen.
  private var news: Label? {
    let file = workspace.tabs.fileWindow
    let isOfSameTable = window.role.isOtherView && grid.document.isOfSameTable(as: file.grid.document)
    let isOld = isOfSameTable && grid.document.base !== file.grid.document.base
    if isOld { return urgent("these rows are of the file's old version") }
    if let message = workspace.feedback.message {
      return Label(
        message.text, message.isError ? Style(.error, isBold: true) : Style(), importance: Importance.message)
    }
    if let failure = grid.extent.failure {
      return Label("\(failure)", Style(.error, isBold: true), importance: Importance.answer, target: .notices)
    }
    if let warning = file.live.warning { return urgent(warning.text(keymap)) }
    guard window.summary == nil else { return nil }
    let unread = notices.filter(window.isUnread)
    let warnings = unread.filter { !$0.isRoutine }
    guard warnings.isEmpty else {
      return Label(Self.line(of: warnings), Style(.notice), importance: Importance.warning, target: .notices)
    }
    guard !unread.isEmpty else { return nil }
    return Label(Self.line(of: unread), Style(.quiet), importance: Importance.routineNotice, target: .notices)
  }

  private func urgent(_ text: String) -> Label {
    Label(text, Style(.notice, isBold: true), importance: Importance.answer)
  }

  private static func line(of notices: [Notice]) -> String {
    notices.count == 1 ? notices[0].description : notices.map(\.summary).joined(separator: " · ")
  }

  private var hints: [Label] {
    let input = workspace.input
    let begun = (input.count.map(String.init) ?? "") + input.begunKeys.label
    var labels = begun.isEmpty ? [] : [Label(begun, Style(.accent, isBold: true), importance: Importance.activity)]
    if let noticeCount { labels.append(noticeCount) }
    let (keys, last) = keyHints
    if let keys { labels.append(Label(" " + keymap.spelling(keys), Style(.quiet), importance: Importance.remark)) }
    return labels + [Label(" " + keymap.spelling(last), Style(.quiet), importance: Importance.help, target: .help)]
  }

  /// It stays once they have been read. Routine notices are counted only where there is no warning.
  private var noticeCount: Label? {
    guard !notices.isEmpty else { return nil }
    let key = keymap.key(for: "notices")
    let warningCount = notices.count { !$0.isRoutine }
    guard warningCount > 0 else {
      let text = " \(key) \(notices.count.counted("notice"))"
      return Label(text, Style(.quiet), importance: Importance.routineCount, target: .notices)
    }
    let text = " \(key) \(warningCount.counted("warning"))"
    return Label(text, Style(.notice, isBold: true), importance: Importance.warningCount, target: .notices)
  }

  /// The keys that are special here, and the one that always shows.
  private var keyHints: (keys: String?, last: String) {
    let help = "{help} help"
    let back = "{back} back"
    if !grid.options.plot.isEmpty { return ("{enter} shows the rows  {column-by-name} against", back) }
    if grid.holdsListOfObjects(at: window.cursor) { return ("{enter} opens the list", help) }
    if let lit = window.litCellsAtCursor {
      let next = lit.count == 1 ? "" : lit.direction == .precedents ? "{precedents} next" : "{readers} next"
      return (next.isEmpty ? nil : next, "{enter} goes")
    }
    if grid.result.shown.subject(ofRow: 0) != nil {
      return ("{enter} goes there", window.role.isOtherView ? back : help)
    }
    let picks = workspace.isPicking && window === workspace.tabs.fileWindow
    if !picks, let link = workspace.tabs.rowLinkAtCursor {
      let name = link.end.table.abridged.replacing("{", with: "(")
      return ("{enter} goes to \(name)", window === workspace.tabs.fileWindow ? help : back)
    }
    switch window.role {
    case .steps: return ("{enter} looks  {new-column} edits  {narrower} {wider} move  {remove-last} removes", back)
    case .choices(let choices): return (choices.hint, back)
    case .file where picks: return ("{enter} picks", help)
    case .file: return (grid.result.pivot == nil ? nil : "{enter} rows", help)
    case .reading, .sourceColumns: return ("{enter} picks", back)
    case .record: return ("{left} {right} other rows", back)
    case .frequency: return ("{enter} filters", back)
    case .help: return ("{next-section} next topic  {find-as-typed} searches  {enter} tries", back)
    case .panel, .statistics, .otherView: return (nil, back)
    }
  }

  private static func percent(_ share: Double) -> String { "\(Int(share * 100))%" }
}
