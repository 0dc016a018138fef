import SheetBase
import SheetText
import SheetValues

/// Drafts a workbook's cells. A value that a spreadsheet would change is written as text.
struct WorkbookDrafter: CellDrafter {
  /// A spreadsheet counts days from 30 December 1899, but takes 1900 for a leap year, so earlier days are in doubt.
  private static let serialOf1970: Int = 25_569
  /// From 1 March 1900 to the end of 9999.
  private static let soundSerials: ClosedRange<Int> = 61...2_958_465

  private let format: Buffer<UInt8> = Buffer()
  private let content: Buffer<UInt8> = Buffer()

  func draft(_ cell: SourceCell) -> DraftCell {
    format.count = 0
    content.count = 0
    var draft = DraftCell(kind: writeValue(of: cell), look: cell.look)
    if draft.kind == .text {
      XMLText.append(cell.text, to: content)
      // Without it, a spreadsheet shows the lines as one.
      if cell.text.position(of: .lineFeed) != nil { draft.look.wraps = true }
    }
    if draft.kind == .number, let code = cell.numberFormat {
      format.count = 0
      format.append(code)
    }
    draft.format = format.contents
    draft.content = content.contents
    return draft
  }

  /// Writes nothing for text.
  private func writeValue(of cell: SourceCell) -> DraftCell.Kind {
    switch cell.value {
    case .number(let digits) where Self.isHeldExactly(digits, isStored: cell.isStored):
      NumberLook.write(digits, shownAs: cell.text.trimmed, type: cell.type, format: format, value: content)
      return .number
    case .moment(let moment):
      return write(moment) ? .number : .text
    // `yes` and `N` would be shown as other words.
    case .boolean(let isTrue) where cell.text.trimmed.string.lowercased() == String(isTrue):
      content.append(isTrue ? "1" : "0")
      return .boolean
    default:
      return .text
    }
  }

  private static func isHeldExactly(_ number: Bytes, isStored: Bool) -> Bool {
    let exponent = number.firstIndex { $0.lowercased == "e" }
    if exponent == nil, number.count <= WorkbookLimit.digits { return true }
    let mantissa = number.part(0, exponent ?? number.count)
    let isWhole = mantissa.position(of: UInt8(ascii: ".")) == nil
    var digits = mantissa.filter(\.isDigit).drop { $0 == "0" }
    while !isWhole, digits.last == "0" { digits.removeLast() }
    guard let value = Double(number.string), value.isNormal || digits.isEmpty else { return false }
    // A binary float may take 17 digits to spell, and a workbook holds just that.
    let isFloat = isStored && !isWhole && String(value) == number.string
    return digits.count <= WorkbookLimit.digits || isFloat
  }

  /// False for a day out of range, and for a time with an offset, which a workbook has no place for.
  private func write(_ moment: Moment) -> Bool {
    let isInRange = !moment.hasDate || Self.soundSerials.contains(moment.day + Self.serialOf1970)
    guard moment.offset == 0, isInRange else { return false }
    let seconds = moment.seconds + (moment.hasDate ? Self.serialOf1970 * Moment.secondsPerDay : 0)
    content.append(float: (Double(seconds) + Double(moment.nanoseconds) / 1e9) / Double(Moment.secondsPerDay))
    if moment.hasDate { format.append(moment.isMonth ? "yyyy\\-mm" : "yyyy\\-mm\\-dd") }
    guard moment.hasTime else { return true }
    if moment.hasDate { format.append("\\ ") }
    format.append(moment.hasDate || seconds < Moment.secondsPerDay ? "hh:mm:ss" : "[h]:mm:ss")
    if moment.nanoseconds > 0 { format.append(".000") }
    return true
  }
}
