import SheetBase
import SheetTable

/// A header that was laid out for reading has as many tiers as it needs: groups, units, codes, descriptions of series.
/// `HeadSearch` finds its core, and this adds the lines around that which stand over the figures and have none.
struct HeaderExtent {
  private static let mostLines: Int = 24
  private static let longestGroupName: Int = 12

  private(set) var lines: Range<Int>
  /// How many of the last describe their columns, and give them no names.
  private(set) var descriptionCount: Int = 0
  private let all: [LineProfile]
  private let model: RecordModel
  private let labelColumn: Int
  private let figures: ColumnMask
  private let hints: Hints

  /// `core` and `isComment` go by the indexes of `all`.
  init(around core: Range<Int>, in all: [LineProfile], isComment: [Bool], mayGrowUp: Bool, hints: Hints) {
    self.all = all
    self.hints = hints
    lines = core
    let valued = all[core.upperBound...].filter { $0.filled.count > 1 && !$0.values.isEmpty }
    model = RecordModel(valued.dropFirst(valued.count > 6 ? valued.count / 3 : 0), heedsWidths: false)
    labelColumn = model.used.first ?? 0
    figures = model.typed.subtracting(.only(labelColumn))
    guard valued.count > 1, !figures.isEmpty else { return }
    growDown()
    if labelledCount > 2 { descriptionCount = min(labelledCount, lines.count - 1) }
    if mayGrowUp, !lines.isEmpty { growUp(isComment: isComment) }
    if mayGrowUp, lines.count > 1, isListOfSettings(all[lines.lowerBound]) { lines = lines.dropFirst() }
  }

  private var named: ColumnMask { all[lines].reduce(ColumnMask()) { $0.union($1.filled) } }

  private func isLone(_ line: LineProfile) -> Bool { line.filled.allSatisfy { $0 <= labelColumn } || line.isRule }

  private func namesFigures(_ line: LineProfile) -> Bool {
    let words = figures.intersection(line.texts.union(line.digitCodes)).count
    let values = model.agreements(with: line).intersection(figures)
    let dates = line.dates.intersection(model.numbers).subtracting(.only(labelColumn)).count
    return words + dates > values.count
      || (!values.isEmpty && line.hasYears(in: values) && !line.statesAYear && !areYearsUsual(in: values))
  }

  private func areYearsUsual(in columns: ColumnMask) -> Bool {
    all.suffix(all.count / 2).count { $0.hasYears(in: columns) } * 4 > all.count
  }

  /// How many of the last lines have a word where the records have a date or an id.
  private var labelledCount: Int {
    model.typed.has(labelColumn) ? all[lines].reversed().prefix { $0.texts.has(labelColumn) }.count : 0
  }

  private mutating func growDown() {
    for index in (lines.upperBound..<all.count - 1).prefix(Self.mostLines) {
      let line = all[index]
      if isLone(line) {
        let isStub = !lines.isEmpty && index == lines.upperBound && !line.followsGap && all[index + 1].followsGap
        if isStub, line.isRule || (!named.has(labelColumn) && !line.label.hasSuffix(":")) { take(index) }
        continue
      }
      let isUnlabelled = !line.filled.has(labelColumn) && model.alwaysFilled.has(labelColumn)
      let isDescription = line.texts.has(labelColumn) && model.typed.has(labelColumn) && !lines.isEmpty
      guard namesFigures(line) || (isUnlabelled && line.values.isEmpty && model.typed.has(labelColumn)) else {
        // Figures may describe a series too, if words follow them.
        guard isDescription, labelledCount > 1 else { return }
        continue
      }
      let isNeeded = !named.has(labelColumn) || !figures.subtracting(named).isEmpty
      // One word alone may as well be a record's placeholder.
      let isTier = isUnlabelled && (line.filled.count > 1 || figures.count > 2 || line.label.first == "(")
      guard isTier || isNeeded || isDescription else { return }
      take(index)
    }
  }

  private mutating func take(_ index: Int) { lines = (lines.isEmpty ? index : lines.lowerBound)..<index + 1 }

  private mutating func growUp(isComment: [Bool]) {
    for index in (0..<lines.lowerBound).reversed().prefix(Self.mostLines) {
      let line = all[index]
      guard !isComment[index], lines.lowerBound - index <= 3 else { return }
      if isLone(line) { continue }
      let isTitle =
        line.filled.count == 1 && (index == 0 || line.label.split(separator: " ").count > Self.longestGroupName)
      let isUnlabelled = !line.filled.contains { $0 <= labelColumn }
      let isOfNames = namesFigures(line) && !named.has(labelColumn) && !line.hasRemarks && !isListOfSettings(line)
      guard !isTitle, isUnlabelled || (isOfNames && line.filled.count > 2) else { return }
      lines = index..<lines.upperBound
    }
  }

  /// As in `Account | 4400123 | Kind | Current`, over a header that needs no more.
  private func isListOfSettings(_ line: LineProfile) -> Bool {
    let values = line.values.union(line.digitCodes)
    let isMerged = hints.merges?.contains { $0.numbers.contains(line.row.number) } ?? false
    let pairs = values.allSatisfy { $0 % 2 == 1 && line.texts.has($0 - 1) }
    return !isMerged && !line.numbers.isEmpty && pairs && !line.hasYears(in: line.numbers)
  }
}
