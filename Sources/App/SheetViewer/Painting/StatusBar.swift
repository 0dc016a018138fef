import SheetBase
import SheetRender

/// The rows, the running work, the selection's figures, and what there is to say.
struct StatusBar {
  private let workspace: Workspace
  private let window: Window
  private let grid: ViewGrid
  private let unread: [Notice]

  init(_ workspace: Workspace) {
    self.workspace = workspace
    window = workspace.tabs.window
    grid = window.grid
    unread = window.unreadNotices
  }

  /// With `includesCell`, the cursor's cell has no line of its own, and shares this one while there is room.
  func bar(includesCell: Bool) -> Bar<ClickTarget> {
    var parts = [Label(rowSummary, Style(.quiet), importance: 6)] + progress + selectionFigures
    if let news { parts.append(news) }
    for index in parts.indices.dropFirst() { parts[index].text = "· " + parts[index].text }
    guard includesCell, workspace.feedback.message == nil, window.summary == nil else {
      return Bar(left: parts, right: hints)
    }
    parts[0].text = "│ " + parts[0].text
    return Bar(left: CellLine(window: window).labels, right: parts + hints)
  }

  private var rowSummary: String {
    let extent = grid.extent
    if case .record = window.role { return extent.rows.counted("column") }
    if grid.schema.columns.isEmpty, grid.schema.isProvisional { return "waiting for input" }
    let noun = grid.schema.traits.isProse ? "line" : "row"
    // Without a terminal, reading stops wherever the frame has enough, which is no figure to show.
    guard extent.phase != .reading || workspace.isInteractive else { return "many \(noun)s" }
    var text = extent.rows.counted(noun)
    if grid.projection.kept != nil { text = "\(grid.positionCount.grouped) of \(text)" }
    if extent.phase == .reading { text += extent.progress.map { " so far, \(Self.percent($0)) read" } ?? " so far" }
    if let sections = grid.projection.sections { text += " in \(sections.count.counted("section"))" }
    return text
  }

  private var progress: [Label] {
    var labels: [Label] = []
    if let totals = grid.result.diff?.comparison.totals { labels.append(Label("\(totals)", importance: 7)) }
    if let matches = window.search?.summary(cursor: window.cursor, in: grid) {
      labels.append(Label(matches, Style(.accent), importance: 8))
    }
    if let activity = workspace.jobs.activity {
      let share = activity.progress.map { " " + Self.percent($0) } ?? "…"
      labels.append(
        Label("\(activity.label)\(share) (\(Commands.key(for: "cancel")) stops)", Style(.accent), importance: 9))
    }
    return labels
  }

  private var selectionFigures: [Label] {
    // The second is the sum, which is what a selection is mostly made for.
    let importances = [8, 9, 8]
    return (window.summary?.labels ?? []).enumerated().map { Label($1, importance: importances[ifPresent: $0] ?? 7) }
  }

  /// The most urgent of: a message, damage, a change on disk, notices that have not been seen.
  private var news: Label? {
    let isStale = window.role.isOtherView && grid.document.base !== workspace.tabs.fileWindow.grid.document.base
    if isStale { return Label("these rows are of the file's old version", Style(.notice, isBold: true), importance: 9) }
    if let message = workspace.feedback.message {
      return Label(message.text, message.isError ? Style(.error, isBold: true) : Style(), importance: 10)
    }
    if let failure = grid.extent.failure { return Label("\(failure)", Style(.error, isBold: true), importance: 7) }
    if let warning = workspace.tabs.fileWindow.live.warning {
      return Label("\(warning)", Style(.notice, isBold: true), importance: 7)
    }
    guard let first = unread.first, window.summary == nil else { return nil }
    let text = unread.count > 1 ? unread.map(\.summary).joined(separator: " · ") : first.description
    return Label(text, Style(.notice), importance: 5, target: .notices)
  }

  private var hints: [Label] {
    var labels: [Label] = []
    if let count = workspace.input.count {
      labels.append(Label(String(count), Style(.accent, isBold: true), importance: 9))
    }
    let noticeCount = window.notices.count
    if noticeCount > 0 {
      let text = " \(Commands.key(for: "notices")) \(noticeCount.counted("notice"))"
      labels.append(Label(text, Style(.notice), importance: unread.count > 1 ? 6 : 3, target: .notices))
    }
    let isPlainBrowsing =
      window === workspace.tabs.fileWindow && workspace.settings.action == nil && grid.options.plot.isEmpty
    return labels + [Label(" " + keyHint, Style(.quiet), importance: isPlainBrowsing ? 2 : 6, target: .help)]
  }

  private var keyHint: String {
    let enter = Commands.key(for: "enter")
    let help = "\(Commands.key(for: "help")) help"
    let back = "\(Commands.key(for: "back")) back"
    if !grid.options.plot.isEmpty {
      return "\(enter) shows the rows · \(Commands.key(for: "column-by-name")) against · \(back)"
    }
    if grid.holdsListOfObjects(at: window.cursor) { return "\(enter) opens the list · \(help)" }
    switch window.role {
    case .file where window.grid.result.pivot != nil && !workspace.isPicking: return "\(enter) rows · \(help)"
    case .file: return workspace.isPicking ? "\(enter) picks · \(help)" : help
    case .reading, .sourceColumns: return "\(enter) picks · \(back)"
    case .record: return "← → other rows · \(back)"
    case .frequency: return "\(enter) filters · \(back)"
    case .panel, .statistics, .otherView: return back
    }
  }

  private static func percent(_ share: Double) -> String { "\(Int(share * 100))%" }
}
