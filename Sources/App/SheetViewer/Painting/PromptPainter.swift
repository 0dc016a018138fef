import SheetBase
import SheetLayout
import SheetRender
import SheetText

/// Draws the prompt or the question on the last line, and what goes with it on the line above.
struct PromptPainter {
  private static let mostCompletions: Int = 40
  /// How many completions stay in view before the chosen one.
  private static let completionsBefore: Int = 2

  let workspace: Workspace

  func paint(on canvas: inout Canvas) {
    let width = canvas.bounds.width
    let y = canvas.bounds.height - 1
    if let question = workspace.input.question {
      return paintLine(question.text, from: 0, caret: question.text.displayWidth + 1, Style(isBold: true), on: &canvas)
    }
    guard let prompt = workspace.input.prompt else { return }
    let caret = (prompt.kind.label + prompt.textBeforeCaret).displayWidth
    // A long line slides left, to keep the caret in view.
    let start = min(0, width - 2 - caret)
    paintLine(prompt.kind.label + prompt.text, from: start, caret: start + caret, Style(), on: &canvas)
    guard y > 1 else { return }
    canvas.clear(Rect(x: 0, y: y - 1, width: width, height: 1))
    Bar(left: labels(above: prompt, caret: start + caret, width: width)).draw(y: y - 1, on: &canvas)
  }

  private func paintLine(_ text: String, from start: Int, caret: Int, _ style: Style, on canvas: inout Canvas) {
    let width = canvas.bounds.width
    let y = canvas.bounds.height - 1
    canvas.clear(Rect(x: 0, y: y, width: width, height: 1))
    canvas.write(Glyphs.of(text)[...], from: start, within: 0..<width, y: y) { _ in style }
    canvas.caret = Pair(x: caret.clamped(0, width - 1), y: y)
  }

  private func labels(above prompt: Prompt, caret: Int, width: Int) -> [Label] {
    if let fault = prompt.fault {
      let roomForArrow = 5
      let indent = prompt.kind == .find ? 0 : (caret - 1).clamped(0, width - fault.displayWidth - roomForArrow)
      let arrow = indent == caret - 1 ? "↓ " : ""
      return [Label(String(repeating: " ", count: indent) + arrow + fault, Style(.error))]
    }
    guard prompt.kind != .find else { return [Label(findStatus, Style(.quiet))] }
    let isFreshFilter = prompt.kind == .filter && prompt.text.isEmpty
    let hint = isFreshFilter ? [Label("text, or as in: amount > 100 · Tab:", Style(.quiet), importance: 9)] : []
    return hint + completions(of: prompt)
  }

  private var findStatus: String {
    let window = workspace.tabs.window
    if let summary = window.search?.summary(cursor: window.cursor, in: window.grid) { return summary }
    return workspace.jobs.isBusy ? "finding…" : "type to find; Enter stays there, Esc goes back"
  }

  private func completions(of prompt: Prompt) -> [Label] {
    let options = prompt.cycle?.options ?? workspace.prompting.completions.options
    let chosen = prompt.cycle?.index
    let first = max(0, (chosen ?? 0) - Self.completionsBefore)
    return options.enumerated().dropFirst(first).prefix(Self.mostCompletions).map { index, option in
      Label(option + " ", index == chosen ? Style(.accent, isBold: true) : Style(.quiet))
    }
  }
}
