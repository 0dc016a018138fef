import SheetBase
import SheetTable
import SheetValues
import SheetWorkbook

/// The styles that cells state, as numbers of a `StyleSheet`.
struct CellStyles: Sendable {
  private static let solidPattern: Int = 1
  /// By a pattern's number: how much of a cell it covers with its colour.
  private static let coverage: [Double] = [
    0, 1, 0.5, 0.75, 0.25, 0.5, 0.5, 0.5, 0.5, 0.5, 0.75, 0.25, 0.25, 0.25, 0.25, 0.4375, 0.375, 0.125, 0.0625,
  ]
  /// A cell of BIFF2 names its number format itself, in six bits.
  private static let biff2FormatCount: Int = 64

  let sheet: StyleSheet
  private let numbers: [Int]

  init() {
    sheet = StyleSheet()
    numbers = []
  }

  init(_ lists: StyleLists) {
    let sheet = StyleSheet(dateSystem: lists.dateSystem, palette: lists.palette)
    func code(_ number: Int) -> String { lists.formatCodes[number] ?? NumberFormat.builtInCode(number) }
    let styles =
      lists.version == .biff2
      ? (0..<Self.biff2FormatCount).map { CellStyle(format: code($0)) }
      : lists.styles.map { CellStyle(format: code($0.format), look: Self.look(of: $0, in: lists)) }
    numbers = styles.map(sheet.number)
    self.sheet = sheet
  }

  subscript(stated: Int) -> Int { numbers[ifPresent: stated] ?? StyleSheet.plain }

  private static func look(of style: StoredStyle, in lists: StyleLists) -> CellDetail {
    var look = style.look
    look.fill = fill(of: style, palette: lists.palette)
    guard let font = lists.font(style.font) else { return look }
    look.isBold = font.isBold
    look.isItalic = font.isItalic
    look.isUnderlined = font.isUnderlined
    look.isStruck = font.isStruck
    let colour = lists.palette[font.colour]
    look.colour = colour == .black ? nil : colour
    return look
  }

  private static func fill(of style: StoredStyle, palette: IndexedColours) -> RGB? {
    guard style.pattern > 0, let share = coverage[ifPresent: style.pattern] else { return nil }
    let colour = palette[style.patternColour]
    guard style.pattern != solidPattern else { return colour }
    return (palette[style.groundColour] ?? .white).blended(with: colour ?? .black, share: share)
  }
}
