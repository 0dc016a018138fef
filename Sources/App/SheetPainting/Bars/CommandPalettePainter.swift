import SheetBase
import SheetKeys
import SheetLayout
import SheetRender
import SheetText

/// Draws the commands that match the command palette's text, in the lines above the prompt.
struct CommandPalettePainter {
  private static let mostLines: Int = 10
  private static let widthOfKeys: Int = 9

  let matches: [HelpEntry]
  let choice: Int

  func paint(on canvas: inout Canvas) {
    let bottom = canvas.bounds.height - 1
    let lineCount = min(Self.mostLines, max(1, matches.count), bottom - 1)
    guard lineCount > 0 else { return }
    let top = bottom - lineCount
    paint(heading, y: top - 1, fill: .chip, on: &canvas)
    let first = max(0, choice - lineCount + 1)
    for line in 0..<lineCount {
      let index = first + line
      let bar = matches[ifPresent: index].map(bar) ?? Bar(left: [Label("no command has these words", Style(.quiet))])
      paint(bar, y: top + line, fill: index == choice && !matches.isEmpty ? .selection : .bar, on: &canvas)
    }
  }

  private var heading: Bar<ClickTarget> {
    Bar(left: [Label(matches.count.counted("command"))], right: [Label("↑ ↓ choose · Enter runs · Esc closes")])
  }

  private func bar(for entry: HelpEntry) -> Bar<ClickTarget> {
    let key = String(entry.keys.prefix { $0 != " " })
    let padding = String(repeating: " ", count: max(0, Self.widthOfKeys - key.displayWidth))
    // Where there is no key, the name is how to run it next time.
    let importance = key.isEmpty ? 7 : 3
    let name = entry.name.isEmpty ? [] : [Label(":" + entry.name, Style(.quiet), importance: importance)]
    return Bar(
      left: [Label(key + padding, Style(.accent, isBold: true), importance: 6), Label(entry.text)], right: name)
  }

  private func paint(_ bar: Bar<ClickTarget>, y: Int, fill: Style.Fill, on canvas: inout Canvas) {
    let line = Rect(x: 0, y: y, width: canvas.bounds.width, height: 1)
    canvas.clear(line)
    canvas.fill(line, with: fill)
    bar.draw(y: y, on: &canvas)
  }
}
