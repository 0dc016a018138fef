import SheetBase
import SheetTable
import SheetWorkbook

/// The looks that a declared table's style gives its header and its totals. The bands of its body are left to the
/// viewer's own stripes, which suit the terminal's background.
struct TableStyles: Sendable {
  private static let builtInPrefix: String = "TableStyle"
  /// Built-in styles come in rows of seven: one in the text's colour, and one in each accent.
  private static let stylesInRow: Int = 7

  let colours: Colours
  /// By the name of a workbook's own style, and then by the part of the table.
  let own: [String: [String: LookChange]]

  /// Nil where the style is not known.
  func header(of style: String) -> LookChange? {
    if let parts = own[style] { return parts["headerRow"] }
    guard let (family, index) = Self.builtIn(style) else { return nil }
    let colour = colours.accent(index % Self.stylesInRow)
    var look = LookChange()
    look.isBold = true
    switch (family, index / Self.stylesInRow) {
    case ("Light", 1), ("Medium", 0...2): (look.fill, look.colour) = (colour, .white)
    case ("Medium", _): look.fill = colour.blended(with: .white, share: 0.8)
    case ("Dark", 0): (look.fill, look.colour) = (colours.accent(0), .white)
    case ("Dark", _): (look.fill, look.colour) = (colours.accent(2 * (index % Self.stylesInRow)), .white)
    default: look.borders.bottom = .thin
    }
    return look
  }

  func totals(of style: String) -> LookChange? {
    if let parts = own[style] { return parts["totalRow"] }
    guard Self.builtIn(style) != nil else { return nil }
    var look = LookChange()
    look.isBold = true
    look.borders.top = .double
    return look
  }

  /// `TableStyleMedium2` is index 1 of the family Medium.
  private static func builtIn(_ style: String) -> (family: Substring, index: Int)? {
    guard style.hasPrefix(builtInPrefix) else { return nil }
    let rest = style.dropFirst(builtInPrefix.count)
    let family = rest.prefix(while: \.isLetter)
    guard let number = Int(rest.dropFirst(family.count)), number > 0 else { return nil }
    return (family, number - 1)
  }
}
