import SheetTable
import SheetValues

/// How well some lines name the columns of the records under them. An ordinary record scores 1.
struct HeaderScore {
  /// Most tables have a header, so one that nothing speaks for or against beats a record.
  private static let base: Double = 2
  private static let unnamedColumnsWeight: Double = 2
  private static let contrastWeight: Double = 2
  private static let loneCellPenalty: Double = 1.5
  private static let groupRowBonus: Double = 1
  private static let labelRowBonus: Double = 0.8
  private static let unexplainedRowPenalty: Double = 3
  private static let declaredBonus: Double = 5
  private static let standingOutBonus: Double = 1.5
  private static let slightContrast: Double = 0.3

  let model: RecordModel
  /// The first records.
  let records: ArraySlice<LineProfile>
  let hints: Hints

  func of(_ lines: ArraySlice<LineProfile>) -> Double {
    guard let first = lines.first, let last = lines.last else { return 0 }
    let named = lines.reduce(ColumnMask()) { $0.union($1.filled) }
    let coverage = coverage(of: named, width: last.width)
    var score = Self.base - Self.unnamedColumnsWeight * (1 - coverage) + marks(on: last, coverage: coverage)
    let contrast = contrast(of: last)
    score += Self.contrastWeight * (contrast > 0 ? contrast * coverage : contrast)
    let isOverSeveral = model.used.count > 1
    let isIndexed = !named.has(0) && model.used.count == 2 && first.sentences.isEmpty
    if named.count == 1, isOverSeveral, !isIndexed { score -= Self.loneCellPenalty }
    return zip(lines, lines.dropFirst()).reduce(score) { $0 + bond(of: $1.0, over: $1.1) }
  }

  /// From -2, where it has values of the columns' types, to 1, where it has words over all of those.
  func contrast(of line: LineProfile) -> Double {
    let conflicts = model.conflicts(with: line)
    let values = model.agreements(with: line)
    // Dates may name columns of numbers, but one time of day among a record's years names nothing.
    let labels = conflicts.count > values.count ? conflicts.count : conflicts.intersection(line.texts).count
    if labels > 0 { return Double(labels) / Double(labels + values.count) }
    guard !values.isEmpty else {
      if standsOutInBold(line), isMergedFromAbove(line) { return Self.slightContrast }
      let hasOnlyValues = line.texts.isEmpty && !line.values.isEmpty
      return hasOnlyValues || resemblesRecords(line) ? -1 : 0
    }
    return namesByNumbers(line, in: values) || standsOutInBold(line) ? Self.slightContrast : -2
  }

  /// With no types to go by: whether it has codes where all records have, starts their lettering, or has a word that
  /// several repeat.
  private func resemblesRecords(_ line: LineProfile) -> Bool {
    let below = records.prefix(RecordModel.sampleSize)
    guard below.count > 1, line.filled.count > 1, !line.isBold else { return false }
    let sharedCodes = below.reduce(line.digitCodes) { $0.intersection($1.digitCodes) }
    guard sharedCodes.isEmpty, !([line] + below.prefix(2)).map(\.label).elementsEqual(["A", "B", "C"]) else {
      return true
    }
    let others = below.filter { $0.text(0) != line.text(0) || $0.text(1) != line.text(1) }
    return line.texts.contains { column in
      line.row.withCell(column) { name in
        others.count { $0.row.withCell(column, name.equals) } * 3 > max(3, others.count)
      }
    }
  }

  /// The first column may go unnamed, as an index does. So may the last, where the names are one cell short.
  private func coverage(of named: ColumnMask, width: Int) -> Double {
    var wanted = model.used
    if !named.has(0), wanted.count > 1 { wanted.subtract(.only(0)) }
    if model.width == width + 1, width > 1, width < ColumnMask.capacity { wanted.subtract(.only(width)) }
    return wanted.isEmpty ? 1 : Double(wanted.intersection(named).count) / Double(wanted.count)
  }

  private func marks(on line: LineProfile, coverage: Double) -> Double {
    guard coverage > 0.5 else { return 0 }
    if hints.headerNumbers.contains(line.row.number) { return Self.declaredBonus }
    let isFrozenOverValues = line.row.number == hints.frozenNumber && line.values.isEmpty && !model.typed.isEmpty
    return standsOutInBold(line) || isFrozenOverValues ? Self.standingOutBonus : 0
  }

  private func standsOutInBold(_ line: LineProfile) -> Bool { line.isBold && !(records.first?.isBold ?? true) }

  /// As the days of a Gantt chart are, beside names that span both rows of its header.
  private func isMergedFromAbove(_ line: LineProfile) -> Bool {
    hints.merges?.contains { $0.numbers.count > 1 && $0.numbers.upperBound == line.row.number } ?? false
  }

  /// Years, or 0, 1, 2, may name columns of numbers.
  private func namesByNumbers(_ line: LineProfile, in columns: ColumnMask) -> Bool {
    func integers(of line: LineProfile) -> [Int]? {
      let found = columns.compactMap(line.integer)
      return found.count == columns.count ? found : nil
    }
    guard let own = integers(of: line) else { return false }
    let below = records.prefix(5).map(integers)
    if own.allSatisfy(Moment.likelyYears.contains), Set(own).count == own.count {
      guard !line.statesAYear else { return false }
      return !below.allSatisfy { $0?.allSatisfy(Moment.likelyYears.contains) ?? false }
    }
    let countsUp = own.count > 2 && own[0] <= 1 && zip(own, own.dropFirst()).allSatisfy { $0 + 1 == $1 }
    let couldBeRecord = line.numbers.has(0) && !below.contains(nil)
    return countsUp && !couldBeRecord
  }

  /// What speaks for two lines being one header.
  private func bond(of upper: LineProfile, over lower: LineProfile) -> Double {
    let labels = model.conflicts(with: lower)
    let fillsGaps = !lower.filled.subtracting(upper.filled).isEmpty && !upper.filled.subtracting(lower.filled).isEmpty
    let isUnderGroup =
      fillsGaps && !labels.isEmpty && !lower.filled.has(0) && !upper.hasRemarks && upper.filled.count > 2
    guard !lower.followsGap || isUnderGroup, contrast(of: lower) >= 0 else { return -Self.unexplainedRowPenalty }
    let merges = hints.merges?.filter { $0.numbers.contains(upper.row.number) } ?? []
    let isMergedDown =
      merges.contains { $0.numbers.contains(lower.row.number) } && (lower.isBold || lower.values.isEmpty)
    let isSureLabels = !labels.isEmpty || upper.filled.count * 2 <= lower.filled.count || !merges.isEmpty
    if isSureLabels, isGroupRow(upper, over: lower, merges: merges) {
      return Self.groupRowBonus * (isMergedDown ? 2 : 1)
    }
    guard !labels.isEmpty, model.agreements(with: lower).isEmpty, upper.filled.count > 1 else {
      return -Self.unexplainedRowPenalty
    }
    let isRemark = upper.hasRemarks && upper.filled.count < lower.filled.count
    let isTitled = isRemark || upper.filled.count * 2 < lower.filled.count
    guard !isTitled, isMergedDown || fillsGaps || areLabels(lower, over: labels) else {
      return -Self.unexplainedRowPenalty
    }
    return Self.labelRowBonus
  }

  /// Whether `upper` has names that each stand over several of `lower`'s, and is not one title over all of them.
  private func isGroupRow(_ upper: LineProfile, over lower: LineProfile, merges: [CellRange]) -> Bool {
    let names = Array(upper.filled)
    guard let first = names.first, !upper.hasRemarks, !hints.widthsMatter || upper.width >= lower.width - 2 else {
      return false
    }
    if names.count == 1 {
      let isAtMargin = !lower.filled.contains { $0 < first }
      guard !isAtMargin, upper.label.split(separator: " ").count <= 2 else { return false }
    }
    guard hints.merges == nil || merges.isEmpty else {
      return merges.contains { merge in lower.filled.count(where: merge.columns.contains) > 1 }
    }
    let isLabelAndValue = names == [0, 1] && lower.filled.count > 3
    let spans = names.contains { !upper.filled.has($0 + 1) && lower.filled.has($0 + 1) }
    let repeats = names.contains { upper.text($0) == upper.text($0 + 1) }
    return !isLabelAndValue && (spans || repeats)
  }

  /// Units, or second names, as against a record with remarks in place of its values.
  private func areLabels(_ line: LineProfile, over typed: ColumnMask) -> Bool {
    let labels = typed.map { line.text($0) }
    let isMarked = labels.allSatisfy { $0.first == "(" || $0.first == "[" || $0.contains { "°%/€$µ".contains($0) } }
    if isMarked { return true }
    let others = line.texts.subtracting(typed)
    guard Set(labels).count > 1 else { return others.isEmpty && labels[0].count <= 2 }
    // A name such as `P01` belongs to a record.
    let hasIdentifier = others.contains { line.text($0).count <= 8 && line.text($0).contains(where: \.isNumber) }
    let areTerse = labels.allSatisfy { $0.count <= 8 }
    return others.isEmpty || (areTerse && !hasIdentifier)
      || (labels.count > 2 && Set(labels).count == labels.count && !hasIdentifier)
  }
}
