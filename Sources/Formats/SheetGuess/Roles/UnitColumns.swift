import SheetBase
import SheetTable
import SheetValues

/// The columns whose amounts have units, such as `1.5 GB`, `$2M` and `1h 20m`. Such a cell may as well be a name, so only
/// a column in which a row with a word for a total has one is read as amounts.
struct UnitColumns {
  private var types: [Int: ValueType] = [:]

  init(among profiles: [LineProfile]) {
    var columns: ColumnMask = []
    for profile in profiles {
      let label = profile.texts.prefix(4).first { profile.row.withCell($0, TotalLabel.mayBe(in:)) }
      guard let label else { continue }
      for column in profile.filled where column > label && profile.row.withValue(column, \.hasDigit) {
        columns.formUnion(.only(column))
      }
    }
    for column in columns { types[column] = Self.type(of: column, in: profiles.prefix(RecordModel.sampleSize * 4)) }
  }

  /// Whether its amounts are in several units, which have been brought to one.
  func isScaled(_ column: Int) -> Bool { [.size, .magnitude, .duration].contains(types[column]?.spelling.measure) }

  /// In the column's smallest unit.
  func amount(in column: Int, of row: Row) -> Numeral? {
    types[column].flatMap { type in row.withValue(column) { type.number($0.trimmed) } }
  }

  /// The same line, with those amounts among its numbers.
  func read(_ profile: LineProfile) -> LineProfile {
    var profile = profile
    for column in types.keys where amount(in: column, of: profile.row) != nil { profile.takeAsNumber(column) }
    return profile
  }

  private static func type(of column: Int, in profiles: ArraySlice<LineProfile>) -> ValueType? {
    var evidence = TypeEvidence()
    for profile in profiles { profile.row.withValue(column) { evidence.add($0.trimmed) } }
    // What has a total is a length of time, though each `1:20` could be a time of day.
    var rules = TypeRules()
    rules.clocksAreLengths = true
    let type = evidence.guess(rules).type
    return type.kind == .number && ![.plain, .percent].contains(type.spelling.measure) ? type : nil
  }
}
