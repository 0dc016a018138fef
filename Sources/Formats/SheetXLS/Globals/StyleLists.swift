import SheetBase
import SheetValues
import SheetWorkbook

/// The fonts, number formats, colours and styles of a workbook, which refer to one another by number.
struct StyleLists {
  struct Font {
    static let italicBit: Int = 1

    let isBold: Bool
    let isItalic: Bool
    let isUnderlined: Bool
    let isStruck: Bool
    /// A number in the palette.
    let colour: Int

    init(_ record: Record, version: Version) throws {
      var fields = record.fields
      _ = try fields.word()  // Its size.
      let flags = try fields.word()
      isItalic = flags.bit(Self.italicBit)
      isStruck = flags.bit(3)
      colour = try fields.word()
      if version >= .biff5 {
        isBold = try fields.word() >= CellStyle.leastBoldWeight
        _ = try fields.word()  // Whether it is raised or lowered.
        isUnderlined = try fields.byte() != 0
      } else {
        isBold = flags.bit(0)
        isUnderlined = flags.bit(2)
      }
    }
  }

  /// No font has this number.
  private static let skippedFont: Int = 4

  let version: Version
  private(set) var dateSystem: DateSystem = .from1900
  private(set) var palette: IndexedColours = IndexedColours()
  private(set) var formatCodes: [Int: String] = [:]
  private(set) var styles: [StoredStyle] = []
  private var fonts: [Font?] = []

  init(version: Version) { self.version = version }

  func font(_ number: Int) -> Font? { fonts[ifPresent: number > Self.skippedFont ? number - 1 : number] ?? nil }

  /// A bad font or palette costs only looks, but a bad format or style would show dates as numbers.
  mutating func read(_ record: Record, decoder: TextDecoder) throws {
    var fields = record.fields
    switch record.kind {
    case .dateSystem: dateSystem = try fields.byte() == 0 ? .from1900 : .from1904
    case .font, .font3: fonts.append(try? Font(record, version: version))
    case .style, .style3, .style4:
      if styles.count < StyleSheet.mostStyles { styles.append(try StoredStyle(record, version: version)) }
    case .numberFormat, .numberFormat2:
      let stated = record.kind == .numberFormat ? try fields.word() : nil
      let number = version >= .biff5 ? stated : nil
      formatCodes[number ?? formatCodes.count] = try decoder.string(version == .biff8 ? .word : .byte, from: &fields)
    case .palette: palette = IndexedColours(changed: Self.colours(&fields))
    default: break
    }
  }

  private static func colours(_ fields: inout Fields) -> [RGB] {
    var colours: [RGB] = []
    _ = try? fields.word()  // Their count.
    while let entry = try? fields.take(MemoryLayout<UInt32>.size) {
      colours.append(RGB(red: entry[0], green: entry[1], blue: entry[2]))
    }
    return colours
  }
}
