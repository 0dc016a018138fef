import SheetBase
import SheetKeys
import SheetLayout
import SheetRender
import SheetText
import SheetWindow

/// Draws the prompt or the question on the last line, and what goes with it on the line above.
struct PromptPainter {
  private static let mostCompletions: Int = 40
  /// How many completions stay in view before the chosen one.
  private static let completionsBefore: Int = 2

  let workspace: Workspace

  private var assistant: PromptAssistant {
    PromptAssistant(for: workspace.tabs.window, commands: workspace.bindings.keymap.commands)
  }

  func paint(on canvas: inout Canvas) {
    let width = canvas.bounds.width
    let y = canvas.bounds.height - 1
    if let question = workspace.input.question {
      return paintLine(question.text, from: 0, caret: question.text.displayWidth + 1, Style(isBold: true), on: &canvas)
    }
    guard let prompt = workspace.input.prompt else { return }
    let caret = (prompt.label + prompt.textBeforeCaret).displayWidth
    // A long line slides left, to keep the caret in view.
    let start = min(0, width - 2 - caret)
    paintLine(prompt.label + prompt.text, from: start, caret: start + caret, Style(), on: &canvas)
    guard prompt.kind != .commandPalette else {
      let matches = CommandSearch(keymap: workspace.bindings.keymap).matches(of: prompt.text)
      return CommandPalettePainter(matches: matches, choice: prompt.choice).paint(on: &canvas)
    }
    guard y > 1 else { return }
    canvas.clear(Rect(x: 0, y: y - 1, width: width, height: 1))
    let remark =
      prompt.fault.map { .mistake($0, place: prompt.caret) } ?? assistant.remark(on: prompt)
    guard case .mistake(let cause, let place) = remark, prompt.cycle == nil else {
      return Bar(left: labels(above: prompt), right: labels(of: remark)).draw(y: y - 1, on: &canvas)
    }
    guard prompt.kind != .find, prompt.kind != .answer else {
      return Bar(left: [Label(cause, Style(.error))]).draw(y: y - 1, on: &canvas)
    }
    let x = start + (prompt.label + prompt.text.prefix(place)).displayWidth
    let word = prompt.text.dropFirst(place).prefix { !$0.isWhitespace && $0 != "," && $0 != ")" }
    let xs = (x..<x + String(word).displayWidth).clamped(to: 0..<width)
    canvas.restyle(Rect(xs: xs, ys: y..<y + 1)) { style in
      style.ink = .error
      style.isUnderlined = true
    }
    paintMistake(cause, pointingAt: x, y: y - 1, on: &canvas)
  }

  /// The cause goes on the side of the arrow where it fits, and else takes the whole line, with no arrow.
  private func paintMistake(_ cause: String, pointingAt x: Int, y: Int, on canvas: inout Canvas) {
    let width = canvas.bounds.width
    let length = ("↓ " + cause).displayWidth
    var placed = (text: cause, x: 0)
    if x >= 0, x + length <= width {
      placed = ("↓ " + cause, x)
    } else if x < width, length <= x + 1 {
      placed = (cause + " ↓", x + 1 - length)
    }
    canvas.write(placed.text, xs: placed.x..<width, y: y, Style(.error))
  }

  private func paintLine(_ text: String, from start: Int, caret: Int, _ style: Style, on canvas: inout Canvas) {
    let width = canvas.bounds.width
    let y = canvas.bounds.height - 1
    canvas.clear(Rect(x: 0, y: y, width: width, height: 1))
    canvas.write(Glyphs.of(text)[...], from: start, within: 0..<width, y: y) { _ in style }
    canvas.caret = Pair(x: caret.clamped(0, width - 1), y: y)
  }

  private func labels(above prompt: Prompt) -> [Label] {
    guard prompt.kind != .find else { return [Label(findStatus, Style(.quiet))] }
    let example: String? =
      switch prompt.kind {
      case .filter: "text, or as in: amount > 100"
      case .addition: "as in: total = price * qty"
      case .command, .find, .column, .commandPalette, .answer: nil
      }
    guard let example, prompt.text.isEmpty else { return completions(of: prompt) }
    return [Label(example + " · Tab:", Style(.quiet), importance: 9)] + completions(of: prompt)
  }

  private func labels(of remark: PromptAssistant.Remark?) -> [Label] {
    switch remark {
    case .value(let text): [Label(text, Style(.accent), importance: 8)]
    case .hint(let text): [Label(text, Style(.notice), importance: 8)]
    case .mistake, nil: []
    }
  }

  private var findStatus: String {
    let window = workspace.tabs.window
    if let summary = window.search?.summary(cursor: window.cursor, in: window.grid) { return summary }
    return workspace.jobs.isBusy ? "finding…" : "type to find; Enter stays there, Esc goes back"
  }

  private func completions(of prompt: Prompt) -> [Label] {
    let options = prompt.cycle?.options ?? assistant.completions(of: prompt).options
    let chosen = prompt.cycle?.index
    let first = max(0, (chosen ?? 0) - Self.completionsBefore)
    let listsCommands = prompt.kind == .command && (!prompt.text.contains(" ") || prompt.text.hasPrefix("bind "))
    func key(of name: String) -> String {
      guard listsCommands, let label = workspace.bindings.keymap.labels(for: name).first else { return "" }
      return " (\(label))"
    }
    return options.enumerated().dropFirst(first).prefix(Self.mostCompletions).map { index, option in
      Label(option + key(of: option) + " ", index == chosen ? Style(.accent, isBold: true) : Style(.quiet))
    }
  }
}
