import SheetBase
import SheetTable

/// An XF record: a cell's font, number format, alignment, fill and borders, in bits whose places differ by version.
struct StoredStyle {
  let font: Int
  let format: Int
  /// All but its font and its colours.
  private(set) var look: CellDetail = CellDetail()
  /// 0 for none.
  private(set) var pattern: Int = 0
  /// Numbers in the palette.
  private(set) var patternColour: Int = 0
  private(set) var groundColour: Int = 0

  init(_ record: Record, version: Version) throws {
    var fields = record.fields
    font = try version >= .biff5 ? fields.word() : fields.byte()
    format = try version >= .biff5 ? fields.word() : fields.byte()
    _ = try fields.word()  // Its protection, and the named style that it comes from.
    let alignment = try fields.word()
    look.alignment = Self.alignment(alignment.bits(0...2))
    look.wraps = alignment.bit(3)
    if version >= .biff4 { look.verticalAlignment = Self.verticalAlignment(alignment.bits(4...6)) }
    switch version {
    case .biff8, .biff12: try readBIFF8(&fields)
    case .biff5: try readBIFF5(&fields)
    case .biff2, .biff3, .biff4: try readBIFF3(&fields)
    }
  }

  private mutating func readBIFF8(_ fields: inout Fields) throws {
    look.indent = try fields.word().bits(0...3)
    let lines = try fields.long()
    setBorders(top: lines.bits(8...11), bottom: lines.bits(12...15), left: lines.bits(0...3), right: lines.bits(4...7))
    pattern = try fields.long().bits(26...31)
    let colours = try fields.word()
    patternColour = colours.bits(0...6)
    groundColour = colours.bits(7...13)
  }

  private mutating func readBIFF5(_ fields: inout Fields) throws {
    let area = try fields.long()
    patternColour = area.bits(0...6)
    groundColour = area.bits(7...13)
    pattern = area.bits(16...21)
    let lines = try fields.long()
    setBorders(top: lines.bits(0...2), bottom: area.bits(22...24), left: lines.bits(3...5), right: lines.bits(6...8))
  }

  private mutating func readBIFF3(_ fields: inout Fields) throws {
    let area = try fields.word()
    pattern = area.bits(0...5)
    patternColour = area.bits(6...10)
    groundColour = area.bits(11...15)
    let lines = try fields.long()
    setBorders(
      top: lines.bits(0...2), bottom: lines.bits(16...18), left: lines.bits(8...10), right: lines.bits(24...26))
  }

  private mutating func setBorders(top: Int, bottom: Int, left: Int, right: Int) {
    look.borders.top = Self.line(top)
    look.borders.bottom = Self.line(bottom)
    look.borders.left = Self.line(left)
    look.borders.right = Self.line(right)
  }

  private static func line(_ code: Int) -> CellDetail.Borders.Line {
    switch code {
    case 0: .none
    // Medium, thick, and the medium kinds of dashes.
    case 2, 5, 8, 10, 12, 13: .thick
    case 6: .double
    default: .thin
    }
  }

  private static func alignment(_ code: Int) -> CellDetail.Alignment? {
    switch code {
    // Left, filled and justified.
    case 1, 4, 5: .left
    // Centred, centred across a selection, and distributed.
    case 2, 6, 7: .center
    case 3: .right
    default: nil
    }
  }

  /// The bottom is stated wherever the author has chosen nothing.
  private static func verticalAlignment(_ code: Int) -> CellDetail.VerticalAlignment? {
    switch code {
    // Top, and justified.
    case 0, 3: .top
    // Centred, and distributed.
    case 1, 4: .center
    default: nil
    }
  }
}
