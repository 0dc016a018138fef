import SheetBase

/// What some records have in common. Every other line is judged by how well it fits this.
struct RecordModel: Sendable {
  /// How many records it is taken from.
  static let sampleSize: Int = 24

  /// Nil where widths say nothing, as in a workbook.
  let width: Int?
  let usualFilledCount: Int
  /// Whether a space follows the first delimiter of some record.
  let hasSpacedCells: Bool
  /// The columns that are not nearly always empty.
  private(set) var used: ColumnMask = []
  private(set) var alwaysFilled: ColumnMask = []
  private(set) var numbers: ColumnMask = []
  private(set) var dates: ColumnMask = []

  init(_ lines: some Collection<LineProfile>, heedsWidths: Bool) {
    let sample = Array(lines.prefix(Self.sampleSize))
    // Notes under a short table must not outvote it.
    let wide = sample.filter { $0.filled.count > 1 }
    let startsWide = sample.prefix(1).contains { $0.filled.count > 1 }
    let records = startsWide || wide.count * 2 > sample.count ? wide : sample
    width = heedsWidths ? records.map(\.width).commonest : nil
    hasSpacedCells = records.dropLast().contains { $0.startsWithSpace(1) }
    usualFilledCount = records.map(\.filled.count).sorted()[ifPresent: records.count / 2] ?? 0
    for column in records.reduce(ColumnMask(), { $0.union($1.filled) }) {
      let mask = ColumnMask.only(column)
      func count(_ kind: (LineProfile) -> ColumnMask) -> Int { records.count { kind($0).has(column) } }
      let numberCount = count { $0.numbers }
      let dateCount = count { $0.dates }
      let stated = numberCount + dateCount + count { $0.texts }
      let filledCount = count { $0.filled }
      if filledCount * 4 >= records.count { used.formUnion(mask) }
      if filledCount * 4 >= records.count * 3 { alwaysFilled.formUnion(mask) }
      if numberCount * 3 > stated * 2 { numbers.formUnion(mask) }
      if dateCount * 3 > stated * 2 { dates.formUnion(mask) }
    }
  }

  var typed: ColumnMask { numbers.union(dates) }
  var isOneColumn: Bool { usualFilledCount < 2 }

  /// The typed columns in which a line has a value of that type.
  func agreements(with line: LineProfile) -> ColumnMask {
    numbers.intersection(line.numbers).union(dates.intersection(line.dates))
  }

  /// The typed columns in which it has something else.
  func conflicts(with line: LineProfile) -> ColumnMask {
    typed.intersection(line.texts.union(line.values)).subtracting(agreements(with: line))
  }

  /// From 0 to 1: how like a record a line is, by its width, its filled cells and their types.
  func fit(of line: LineProfile) -> Double {
    let agreeing = Double(agreements(with: line).count)
    let conflicting = Double(conflicts(with: line).count)
    let types = agreeing + conflicting == 0 ? 1 : 0.3 + 0.7 * agreeing / (agreeing + conflicting)
    var fill = min(1, Double(line.filled.count) / Double(max(1, usualFilledCount)))
    let hasUsualWidth = width == nil || line.width == width
    // A record may lack values, but a title has none of the right type.
    if agreeing > 0, conflicting == 0, hasUsualWidth { fill = (1 + fill) / 2 }
    guard !hasUsualWidth else { return types * fill }
    return types * fill * (line.width == 1 ? 0.2 : 0.5)
  }
}

extension Sequence<Int> {
  /// Of equally common ones, the largest.
  package var commonest: Int? {
    let counts = Dictionary(map { ($0, 1) }, uniquingKeysWith: +)
    return counts.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
  }
}
