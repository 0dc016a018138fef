import SheetBase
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

  private struct Key: Hashable {
    let name: String
    let fallback: Fallback?
  }

  let sheet: StyleSheet
  let stated: StatedStyles
  private var numbers: [Key: Int] = [:]

  init(_ stated: StatedStyles, dateSystem: DateSystem) {
    self.stated = stated
    sheet = StyleSheet(dateSystem: dateSystem)
  }

  func number(_ name: String, fallback: Fallback? = nil) -> Int {
    let key = Key(name: name, fallback: fallback)
    if let known = numbers[key] { return known }
    var style = stated.cellStyle(name)
    if let fallback {
      let isSuited = fallback == .percent ? style.format != CellStyle().format : stated.showsDates(name)
      if !isSuited { style.format = fallback.rawValue }
    }
    let number = sheet.number(of: style)
    if numbers.count < StyleSheet.mostStyles { numbers[key] = number }
    return number
  }
}
