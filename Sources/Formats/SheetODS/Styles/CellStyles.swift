import SheetBase
import SheetValues
import SheetWorkbook

/// Numbers the styles that one sheet's cells name.
final class CellStyles {
  /// The format for a value whose style has none that suits it.
  enum Fallback: String {
    case date = "yyyy-mm-dd"
    case moment = "yyyy-mm-dd hh:mm:ss"
    case time = "[hh]:mm:ss"
    case percent = "0.00%"
  }

  struct Entry {
    /// In the `StyleSheet`.
    let number: Int
    /// Whether its format says all that the file's number style does.
    let isSpelledInFull: Bool
  }

  private struct Key: Hashable {
    let name: String
    let fallback: Fallback?
  }

  let sheet: StyleSheet
  let stated: StatedStyles
  private var entries: [Key: Entry] = [:]

  init(_ stated: StatedStyles, dateSystem: DateSystem) {
    self.stated = stated
    sheet = StyleSheet(dateSystem: dateSystem)
  }

  func number(_ name: String) -> Int { entry(name, fallback: nil).number }

  func entry(_ name: String, fallback: Fallback?) -> Entry {
    let key = Key(name: name, fallback: fallback)
    if let known = entries[key] { return known }
    var style = stated.cellStyle(name)
    let numberStyle = stated.numberStyle(ofCellStyle: name)
    if let fallback {
      let isSuited =
        fallback == .percent ? style.format != CellStyle().format : numberStyle.map(stated.showsDates) ?? false
      if !isSuited { style.format = fallback.rawValue }
    }
    let entry = Entry(number: sheet.number(of: style), isSpelledInFull: numberStyle?.isSpelledInFull ?? true)
    if entries.count < StyleSheet.mostStyles { entries[key] = entry }
    return entry
  }
}
