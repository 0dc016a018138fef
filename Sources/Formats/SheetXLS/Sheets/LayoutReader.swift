import SheetBase
import SheetTable
import SheetWorkbook

/// Reads what a sheet says around its cells: rows, columns, panes, merges and links.
struct LayoutReader {
  private enum RowBit {
    static let level: ClosedRange<Int> = 0...2
    static let isHidden: Int = 5
    static let hasStyle: Int = 7
    static let style: ClosedRange<Int> = 16...27
  }

  private enum ColumnBit {
    static let isHidden: Int = 0
    static let level: ClosedRange<Int> = 8...10
  }

  private enum OptionBit {
    static let sumsBelow: Int = 6
    static let sumsRight: Int = 7
  }

  private static let frozenBit: Int = 3
  private static let lastColumn: Int = 255
  private static let unitsPerCharacter: Int = 256

  private(set) var outline: SheetOutline = SheetOutline()
  /// By index from 0.
  private(set) var rows: [Int: SheetRow] = [:]
  private let styles: CellStyles
  private var isInCustomView: Bool = false
  private var windows: Int = 0
  /// The first cell in sight, where the window is the first and has frozen panes.
  private var frozenCorner: Place?

  init(styles: CellStyles) {
    self.styles = styles
    outline.hasAllMerges = true
    outline.isSoundUntilDamage = true
  }

  mutating func read(_ record: Record) throws {
    var fields = record.fields
    switch record.kind {
    case .row: try readRow(&fields)
    case .columns: try readColumns(&fields)
    case .sheetOptions:
      let flags = try fields.word()
      outline.sumsBelow = flags.bit(OptionBit.sumsBelow)
      outline.sumsRight = flags.bit(OptionBit.sumsRight)
    case .customViewStart, .customViewEnd: isInCustomView = record.kind == .customViewStart
    case .window:
      windows += 1
      let isFrozen = try fields.word().bit(Self.frozenBit)
      frozenCorner = isFrozen && windows == 1 ? try Place(from: &fields) : nil
    case .pane where !isInCustomView: try readPane(&fields)
    case .merges:
      for _ in 0..<(try fields.word()) { outline.design.merges.append(try CellRange(from: &fields)) }
    case .link: outline.addLink(try SheetDesign.Link(record))
    default: break
    }
  }

  /// A split counts from the corner, not from A1.
  private mutating func readPane(_ fields: inout Fields) throws {
    guard let frozenCorner else { return }
    let columns = try fields.word()
    let rows = try fields.word()
    if columns > 0 { outline.design.frozenColumns = frozenCorner.column + columns }
    if rows > 0 { outline.design.frozenRows = frozenCorner.row + rows }
  }

  private mutating func readRow(_ fields: inout Fields) throws {
    let index = try fields.word()
    let extentAndHeightSize = 10
    try fields.skip(extentAndHeightSize)
    let flags = try fields.long()
    var row = SheetRow(number: index + 1)
    row.level = flags.bits(RowBit.level)
    row.isHidden = flags.bit(RowBit.isHidden)
    if flags.bit(RowBit.hasStyle) { row.style = styles[flags.bits(RowBit.style)] }
    rows[index] = row
  }

  private mutating func readColumns(_ fields: inout Fields) throws {
    let first = try fields.word()
    let last = min(try fields.word(), Self.lastColumn)
    let width = try fields.word()
    let style = styles[try fields.word()]
    let flags = try fields.word()
    guard first <= last else { return }
    let isHidden = flags.bit(ColumnBit.isHidden) || width == 0
    let level = flags.bits(ColumnBit.level)
    if level > 0 { outline.columnLevels.append(LevelRun(members: first...last, level: level, isHidden: isHidden)) }
    for index in first...last {
      if isHidden { outline.design.hiddenColumns.insert(ColumnID(index)) }
      // The stated width includes most of a character of padding.
      if width > 0 { outline.design.widths[ColumnID(index)] = max(1, width / Self.unitsPerCharacter) }
      if style != StyleSheet.plain { outline.columnStyles[index] = style }
    }
  }
}
