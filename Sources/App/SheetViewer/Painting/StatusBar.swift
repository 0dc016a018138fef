import SheetBase
import SheetLayout
import SheetRender
import SheetText

extension Viewer {
  /// The cursor's cell: where it is, and its text in full.
  var cellLabels: [Label] {
    let view = sheet.view
    guard !view.isEmpty else { return [] }
    let cell = view.cell(at: sheet.cursor)
    let content = view.content(of: cell)
    let name = Label(view.schema[content.column].name.abridged, Style(.quiet), importance: 4)
    switch content.kind {
    case .sectionHeader:
      return [Label(content.text), Label("· Enter folds or unfolds it, A all", Style(.quiet), importance: 2)]
    case .unchanged: return [Label(content.text), Label("· Enter shows them, A all", Style(.quiet), importance: 2)]
    case .sectionFooter:
      return content.text.isEmpty
        ? [] : [Label("sum", Style(.accent, isBold: true), importance: 6), name, Label(content.text)]
    case .cell: break
    }
    var labels = [Label(view.sourceAddress(of: cell)?.description ?? "", Style(.accent, isBold: true), importance: 8)]
    if view.body.contains(cell.first.row), name.text != content.column.letters { labels.append(name) }
    labels.append(Label(" " + content.text))
    if let stored = content.detail?.stored { labels.append(Label(" (\(stored))", Style(.quiet), importance: 5)) }
    if let formula = content.detail?.formula { labels.append(Label(" =" + formula, Style(.accent), importance: 5)) }
    let old = view.row(at: cell.first.row)?.change?.oldCells ?? [:]
    if let before = old[content.column.index] {
      labels.append(Label(" was " + (before.isEmpty ? "empty" : before), Style(.changed)))
    }
    if let column = view.projection.sections?.column, let before = old[column.index] {
      labels.append(Label(" from section " + (before.isEmpty ? "(empty)" : before), Style(.changed)))
    }
    return labels
  }

  /// The rows, the running work, the selection's figures, and what there is to say.
  func statusBar(includesCell: Bool) -> Bar<Target> {
    var bar = Bar<Target>()
    let view = sheet.view
    var parts = [Label(rowSummary, Style(.quiet), importance: 6)]
    if let totals = view.document.diff?.comparison.totals { parts.append(Label("\(totals)", importance: 7)) }
    if let summary = matchSummary { parts.append(Label(summary, Style(.accent), importance: 8)) }
    if let (label, progress) = jobs.activity {
      parts.append(
        Label(label + (progress.map { " \(Int($0 * 100))%" } ?? "…") + " (Esc stops)", Style(.accent), importance: 9))
    }
    if let figures = sheet.figures {
      let labels = figures.result?.labels ?? ["summing…"]
      parts += labels.enumerated().map { Label($1, importance: $0 == 1 ? 9 : $0 < 3 ? 8 : 7) }
    }
    let unread = sheet.notices.filter { !sheet.readNotices.contains($0) }
    let alarm = view.extent.failure.map { "\($0)" } ?? fileSheet.live.warning
    var said: Label?
    if let message {
      said = Label(message.text, Style(message.isError ? .error : .plain, isBold: message.isError), importance: 10)
    } else if let alarm {
      said = Label(alarm, Style(view.extent.failure == nil ? .notice : .error, isBold: true), importance: 7)
    } else if let first = unread.first, sheet.figures == nil {
      said = Label(
        unread.count > 1 ? unread.map(\.summary).joined(separator: " · ") : first.description, Style(.notice),
        importance: 5, target: .notices)
    }
    parts += said.map { [$0] } ?? []
    for index in parts.indices.dropFirst() { parts[index].text = "· " + parts[index].text }
    if includesCell, message == nil, sheet.figures == nil {
      parts[0].text = "│ " + parts[0].text
      (bar.left, bar.right) = (cellLabels, parts)
    } else {
      bar.left = parts
    }
    if let count { bar.right.append(Label(String(count), Style(.accent, isBold: true), importance: 9)) }
    let notices = sheet.notices.count
    if notices > 0 {
      bar.right.append(
        Label(" ! " + notices.counted("notice"), Style(.notice), importance: unread.count > 1 ? 6 : 3, target: .notices)
      )
    }
    bar.right.append(
      Label(" " + hint, Style(.quiet), importance: sheet === fileSheet && settings.action == nil ? 2 : 6, target: .help)
    )
    return bar
  }

  /// Draws the prompt or the question on the last line, and what goes with it on the line above.
  func paintPrompt(on canvas: inout Canvas) {
    let (width, y) = (canvas.bounds.width, canvas.bounds.height - 1)
    guard let line = question?.text ?? prompt.map({ $0.kind.label + $0.text }) else { return }
    canvas.clear(Rect(x: 0, y: y, width: width, height: 1))
    let caret = (prompt.map { $0.kind.label + $0.textBeforeCaret } ?? line + " ").displayWidth
    let start = question == nil ? min(0, width - 2 - caret) : 0
    canvas.write(Glyphs.of(line)[...], from: start, within: 0..<width, y: y) { _ in Style(isBold: question != nil) }
    canvas.caret = Pair(x: (start + caret).clamped(0, width - 1), y: y)
    guard let prompt, y > 1 else { return }
    var bar = Bar<Target>()
    if let fault = prompt.fault {
      let indent = prompt.kind == .find ? 0 : (start + caret - 1).clamped(0, width - fault.displayWidth - 5)
      bar.left = [
        Label(String(repeating: " ", count: indent) + (indent == start + caret - 1 ? "↓ " : "") + fault, Style(.error))
      ]
    } else if prompt.kind == .find {
      bar.left = [
        Label(
          matchSummary ?? (jobs.isBusy ? "finding…" : "type to find; Enter stays there, Esc goes back"), Style(.quiet))
      ]
    } else {
      let (options, chosen) = (prompt.cycle?.options ?? completions.options, prompt.cycle?.index)
      let first = max(0, (chosen ?? 0) - 2)
      if prompt.kind == .filter, prompt.text.isEmpty {
        bar.left = [Label("text, or as in: amount > 100 · Tab:", Style(.quiet), importance: 9)]
      }
      bar.left += options.enumerated().dropFirst(first).prefix(40).map {
        Label($1 + " ", $0 == chosen ? Style(.accent, isBold: true) : Style(.quiet))
      }
    }
    canvas.clear(Rect(x: 0, y: y - 1, width: width, height: 1))
    _ = bar.draw(y: y - 1, on: &canvas)
  }

  private var hint: String {
    switch sheet.role {
    case .file: if case .pick = settings.action { "Enter picks · ? help" } else { "? help" }
    case .record: "← → other rows · q back"
    case .frequency: "Enter filters · q back"
    case .panel, .statistics: "q back"
    }
  }

  private var rowSummary: String {
    let (view, extent) = (sheet.view, sheet.view.extent)
    if case .record = sheet.role { return extent.rows.counted("column") }
    if view.schema.columns.isEmpty, view.schema.isProvisional { return "waiting for input" }
    let noun = view.schema.origin.format == .text ? "line" : "row"
    // Without a terminal, reading stops wherever the frame has enough, which is no figure to show.
    guard extent.phase != .reading || isInteractive else { return "many \(noun)s" }
    var text = extent.rows.counted(noun)
    if view.projection.kept != nil { text = "\(view.positionCount.grouped) of \(text)" }
    if extent.phase == .reading { text += extent.progress.map { " so far, \(Int($0 * 100))% read" } ?? " so far" }
    if let sections = view.projection.sections { text += " in \(sections.count.counted("section"))" }
    return text
  }
}
