import SheetBase
import SheetTable
import SheetWorkbook

/// A spreadsheet's styles, which refer to one another by name.
struct StatedStyles: Sendable {
  private struct Key: Hashable {
    let family: String
    let name: String
  }

  /// The style that all others descend from.
  static let rootName: String = "Default"

  private var styles: [Key: StatedStyle] = [:]
  private var numberStyles: [String: NumberStyle] = [:]
  /// Conditional formats use the names that people see.
  private var namesByShownName: [String: String] = [:]

  private static let cellFamily: String = "table-cell"
  /// It also ends a loop of parents.
  private static let mostAncestors: Int = 16

  mutating func add(_ style: StatedStyle, named name: String) {
    guard style.family.hasPrefix("table"), styles.count < StyleSheet.mostStyles else { return }
    styles[Key(family: style.family, name: name)] = style
    if let shown = style.shownName { namesByShownName[shown] = name }
  }

  mutating func add(_ style: NumberStyle, named name: String) {
    if numberStyles.count < StyleSheet.mostFormats { numberStyles[name] = style }
  }

  func hidesSheet(_ name: String) -> Bool { styles[Key(family: "table", name: name)]?.isHidden ?? false }

  /// In characters.
  func columnWidth(_ name: String) -> Int? { styles[Key(family: "table-column", name: name)]?.width }

  func cellStyle(_ name: String) -> CellStyle {
    guard let style = resolved(name, stoppingAt: nil) else { return CellStyle() }
    var look = style.look
    // Nobody chose the colour that all text starts with, so the terminal's own serves.
    if look.colour == .black, resolved(Self.rootName, stoppingAt: nil)?.change.colour == .black {
      look.colour = nil
    }
    let format = style.numberStyleName.flatMap { numberStyles[$0] }?.code { numberStyles[$0] }
    return CellStyle(format: format ?? CellStyle().format, look: look)
  }

  func numberStyle(ofCellStyle name: String) -> NumberStyle? {
    resolved(name, stoppingAt: nil)?.numberStyleName.flatMap { numberStyles[$0] }
  }

  func showsDates(_ style: NumberStyle) -> Bool { style.showsDates { numberStyles[$0] } }

  func change(byStyleShownAs name: String) -> LookChange {
    resolved(namesByShownName[name] ?? name, stoppingAt: Self.rootName)?.change ?? LookChange()
  }

  /// With what it inherits from its ancestors below `root`.
  private func resolved(_ name: String, stoppingAt root: String?) -> StatedStyle? {
    guard var style = styles[Key(family: Self.cellFamily, name: name)] else { return nil }
    var next = style.parent
    for _ in 0..<Self.mostAncestors {
      guard let name = next, name != root, let parent = styles[Key(family: Self.cellFamily, name: name)] else { break }
      style.inherit(from: parent)
      next = parent.parent
    }
    return style
  }
}
