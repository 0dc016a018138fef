import SheetBase
import SheetPlatform
import SheetRender

typealias Label = Bar<Target>.Label

extension Sheet {
  /// What narrows or orders the view. Each can be removed.
  var chips: [(text: String, target: Target)] {
    let query = options.query
    var chips: [(text: String, target: Target)] = query.filters.enumerated().map { index, filter in
      switch filter {
      case .text(let text): (query.matching.isRegex ? "/\(text)/" : "“\(text)”", .filter(index))
      case .expression(let source): (source, .filter(index))
      }
    }
    if !query.sort.isEmpty {
      chips.append((query.sort.map { ($0.isDescending ? "↓ " : "↑ ") + $0.column }.joined(separator: " "), .sort))
    }
    if let group = query.group { chips.append(("by \(group)", .group)) }
    let hidden = view.extent.columns - view.columns.count
    if hidden > 0 { chips.append(("\(hidden.counted("column")) hidden", .hiddenColumns)) }
    return chips
  }
}

extension Viewer {
  /// The file or the tabs, what was guessed, the caption, and the chips.
  var titleBar: Bar<Target> {
    var bar = Bar<Target>()
    let (view, shown) = (sheet.view, shownTabs)
    let name = Path.name(of: fileSheet.view.document.name)
    if sheet !== fileSheet {
      bar.left = [
        Label(tabs[tabIndex].title + " ›", Style(.quiet), importance: 3),
        Label(view.document.name, Style(isBold: true), importance: 8),
      ]
    } else if tabs.count == 1, view.schema.origin.sheets.isEmpty {
      bar.left = [
        Label((view.options.diff.map { Path.name(of: $0) + " → " } ?? "") + name, Style(isBold: true), importance: 6)
      ]
    } else {
      if !view.schema.origin.sheets.isEmpty { bar.left = [Label(name, Style(isBold: true), importance: -1000)] }
      bar.left += shown.map { index in
        let style = index == tabIndex ? Style(.accent, fill: .chip, isBold: true) : Style(.quiet)
        let title = tabs[index].title + (tabs[index].isHidden ? " (hidden)" : "")
        return Label(
          index == tabIndex ? "[\(title)]" : " \(title) ", style,
          importance: index == tabIndex ? 8 : 4 - abs(index - tabIndex), target: .tab(index))
      }
      if shown.count < tabs.count {
        bar.left.append(Label("+\(tabs.count - shown.count) hidden", Style(.quiet), importance: 4))
      }
    }
    bar.left += Self.guesses(in: view).map { Label("· " + $0, Style(.quiet), importance: 3) }
    if view.schema.titleRows.isEmpty, !view.schema.caption.isEmpty {
      var style = Style()
      style.isItalic = true
      bar.left.append(
        Label("· " + view.schema.caption.prefix(20).joined(separator: " · "), style, importance: 2, target: .notices))
    }
    let room = max(10, (size.x - 14) / max(1, sheet.chips.count) - 5)
    bar.right = sheet.chips.map { text, target in
      Label(
        " \(text.count > room ? text.prefix(room - 1) + "…" : text) × ", Style(fill: .chip), importance: 7,
        target: target)
    }
    return bar
  }

  private static func guesses(in view: SheetView) -> [String] {
    let origin = view.schema.origin
    let names = [",": "comma", "\t": "tab", " ": "space"]
    let kind: String? =
      switch origin.format {
      case .csv: origin.delimiter.map { names[$0] ?? $0 } ?? (view.schema.columns.isEmpty ? nil : "one column")
      case .boxed, .aligned, .text: origin.format.rawValue
      case .xlsx, .derived: nil
      }
    let isText = origin.format != .xlsx && origin.format != .derived
    return [
      kind, origin.quote == "'" ? "quote '" : nil, isText ? view.extent.lateEncoding ?? origin.encoding : nil,
      origin.compression,
      view.options.liveness.map { $0 == .watch ? "watching" : "following" }, view.options.circular.map { _ in "↻" },
    ].compactMap { $0 }
  }
}
