import SheetBase
import SheetTable
import SheetValues

/// Tells the columns whose numbers name things, as years and ids do, from those that are worth adding up.
package struct LabelColumns {
  private static let sampledRows: Int = 32
  /// Fewer values than this may look like years or like a serial number by chance.
  private static let leastTellingRows: Int = 10
  private static let years: ClosedRange<Int> = 1900...2100
  /// The last words of such columns' names.
  private static let labelWords: Set<String> = [
    "id", "uid", "key", "code", "sku", "no", "nr", "num", "number", "index", "zip", "zipcode", "postcode", "phone",
    "year", "yr", "quarter", "month", "weekday",
  ]

  private let schema: Schema
  private let types: ColumnTypes
  private let sample: [Row]

  package init(of table: any Table, types: ColumnTypes) {
    schema = table.schema
    self.types = types
    sample = (0..<min(Self.sampledRows, table.extent.rows)).compactMap { table.row(at: $0) }
  }

  /// Those of `columns` that are no labels.
  package func withoutLabels(_ columns: [ColumnID]) -> [ColumnID] { columns.filter { !contains($0) } }

  package func contains(_ column: ColumnID) -> Bool {
    guard let values = wholeNumbers(in: column) else { return false }
    let words = Self.words(in: schema[column].name)
    let isRate = words.contains("per")
    if !isRate, words.first == "id" || words.last.map(Self.labelWords.contains) ?? false { return true }
    let areYears = values.allSatisfy(Self.years.contains)
    if areYears, words.contains("year") { return true }
    guard values.count >= Self.leastTellingRows else { return false }
    let isSerial = column.index == 0 && zip(values, values.dropFirst()).allSatisfy { $0 < $1 && $0 + 1 == $1 }
    return areYears || isSerial
  }

  /// Nil where a value of the sample is anything but bare digits: it has a fraction, a unit or a currency.
  private func wholeNumbers(in column: ColumnID) -> [Int]? {
    var values: [Int] = []
    for row in sample {
      var isFilled = false
      types.withValue(of: row, in: column) { isFilled = !Word.isMissing($0.trimmed) }
      guard isFilled else { continue }
      guard let value = Int(row[column.index].trimmed) else { return nil }
      values.append(value)
    }
    return values
  }

  /// In lower case. `orderID` and `order_id` have two each.
  private static func words(in name: String) -> [String] {
    var spaced = ""
    for character in name {
      if character.isUppercase, spaced.last?.isLowercase ?? false { spaced.append(" ") }
      spaced.append(character)
    }
    return spaced.lowercased().split { !$0.isLetter }.map(String.init)
  }
}
