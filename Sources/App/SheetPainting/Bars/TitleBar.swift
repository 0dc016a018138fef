import SheetBase
import SheetDiff
import SheetDocument
import SheetFormats
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetRender
import SheetStore
import SheetTable
import SheetText
import SheetWindow

/// The file or the tabs, what was guessed, the caption, and the chips.
struct TitleBar {
  private static let mostCaptionLines: Int = 20

  let workspace: Workspace

  var bar: Bar<ClickTarget> {
    Bar(
      left: names + edits + guesses.map { Label("· " + $0, Style(.quiet), importance: 3) } + caption,
      right: offer + chips)
  }

  private var tabs: Tabs { workspace.tabs }
  private var width: Int { workspace.display.size.x }
  private var keymap: Keymap { workspace.bindings.keymap }
  private var grid: ViewGrid { tabs.window.grid }

  private var names: [Label] {
    let bold = Style(isBold: true)
    guard tabs.window === tabs.fileWindow else {
      var title = grid.document.name
      if case .otherView(let own) = tabs.window.role { title = own }
      return [Label(tabs.current.title + " ›", Style(.quiet), importance: 3), Label(title, bold, importance: 8)]
    }
    let fileName = Path.name(of: grid.document.name)
    guard grid.document.opened.entries.isEmpty else { return [Label(fileName, bold, importance: .min)] + tabLabels }
    guard tabs.all.count == 1 else { return tabLabels }
    let oldName = grid.options.diff.map { Path.name(of: $0) + " → " } ?? ""
    return [Label(oldName + fileName, bold, importance: 6)]
  }

  private var tabLabels: [Label] {
    let shown = tabs.shown
    let changes = changesOfSheets
    var labels = shown.map { index in
      let tab = tabs.all[index]
      let change = changes[tab.title]
      let title = (change?.sign ?? "") + (tab.isHidden ? tab.title + " (hidden)" : tab.title)
      guard index == tabs.index else {
        return Label(
          " \(title) ", Style(change?.ink ?? .quiet), importance: 4 - abs(index - tabs.index), target: .tab(index))
      }
      return Label("[\(title)]", Style(.accent, fill: .chip, isBold: true), importance: 8, target: .tab(index))
    }
    let areAllNamed = labels.map { $0.text.displayWidth + 1 }.reduce(0, +) < width
    if !areAllNamed, let place = shown.firstIndex(of: tabs.index) {
      let text = "\(place + 1)/\(shown.count) (\(keymap.key(for: "tab-by-name")))"
      labels.append(Label(text, Style(.quiet), importance: 7, target: .tabByName))
    }
    let hiddenCount = tabs.all.count - shown.count
    if hiddenCount > 0 { labels.append(Label("+\(hiddenCount) hidden", Style(.quiet), importance: 4)) }
    return labels
  }

  /// Under a comparison, the tables of this file that differ, by their names.
  private var changesOfSheets: [String: (sign: String, ink: Style.Ink)] {
    var changes: [String: (sign: String, ink: Style.Ink)] = [:]
    let siblings = tabs.siblings(of: tabs.fileWindow).map { tabs.all[$0].fileWindow }
    for change in siblings.flatMap({ $0.grid.result.lastDifferences?.sheets ?? [] }) where change.isDifference {
      if case .added = change.fate {
        changes[change.name] = ("+", .added)
      } else {
        changes[change.name] = ("~", .changed)
      }
    }
    return changes
  }

  private var edits: [Label] {
    let edits = grid.options.reading.edits
    guard !edits.isEmpty else { return [] }
    let list = edits.map(\.description).joined(separator: ", ")
    return [
      Label("· not the file:", Style(.changed, isBold: true), importance: 9),
      Label(list, Style(.changed), importance: 5),
    ]
  }

  private var guesses: [String] {
    let origin = grid.schema.origin
    let liveness = grid.options.liveness.map { $0 == .watch ? "watching" : "following" }
    let circular = grid.options.circular == nil ? nil : "↻"
    return origin.labels
      + [grid.extent.lateEncoding ?? origin.encoding, origin.compression, liveness, circular].compactMap { $0 }
  }

  /// A workbook's titles are drawn as cells instead.
  private var caption: [Label] {
    guard grid.schema.titleRows.isEmpty, !grid.schema.caption.isEmpty else { return [] }
    var style = Style()
    style.isItalic = true
    let text = grid.schema.caption.prefix(Self.mostCaptionLines).joined(separator: " · ")
    return [Label("· " + text, style, importance: 2, target: .notices)]
  }

  /// The last view is offered until the user makes another.
  private var offer: [Label] {
    let window = tabs.window
    guard let view = window.lastView, !view.commands.isEmpty, window.history.depth == 0 else { return [] }
    let summary = view.commands.map(\.description).joined(separator: ", ").abridged
    return [
      Label("\(keymap.key(for: "resume")) resumes last view", Style(.accent), importance: 4, target: .resume),
      Label("(\(summary))", Style(.quiet), importance: .min, target: .resume),
    ]
  }

  private var chips: [Label] {
    let chips = Chip.all(of: tabs.window)
    let roomForName = 14
    let roomAroundChip = 5
    let room = max(10, (width - roomForName) / max(1, chips.count) - roomAroundChip)
    return chips.map { chip in
      let text = chip.text(in: tabs.window)
      let fitted = text.count > room ? text.prefix(room - 1) + "…" : text
      return Label(" \(fitted) × ", Style(fill: .chip), importance: 7, target: .chip(chip))
    }
  }
}
