import SheetBase
import SheetTable

/// Finds the lines that give a mean, a maximum or another statistic of the records. Such a figure lies among theirs, and
/// so has to be named by its label or its formula.
struct StatisticSearch {
  private struct Candidate {
    let parts: [Int]
    let fit: PartStatistic.Fit

    var agrees: Bool { fit >= .isUnchecked }

    var bits: Double {
      switch fit {
      case .differs: -.infinity
      case .isPossible: -3
      case .isUnchecked: 3.5
      case .agrees(let bits): bits
      }
    }
  }

  /// A line needs more than so many bits of evidence.
  private static let doubt: Double = 8
  /// How many statistics and totals may stand together.
  private static let longestBlock: Int = 12
  /// Only so many of the last labelled lines are weighed against all the records. The others have just their group.
  private static let mostWeighedWidely: Int = 16
  private static let formulaBits: Double = 12
  /// What each of a line's look, its place and its company is worth.
  private static let signBits: Double = 5
  /// Beside these, "Average" is a grade.
  private static let grades: Set<String> = ["excellent", "good", "fair", "poor", "bad"]

  private let body: Body
  private let reach: TotalSearch.Reach
  private let totals: Set<Int>
  /// The lines with figures that are no totals.
  private let others: [Int]
  private let isOther: Set<Int>

  init(in body: Body, among figured: [Int], besides totals: Set<Int>, reach: TotalSearch.Reach) {
    self.body = body
    self.reach = reach
    self.totals = totals
    others = figured.filter { !totals.contains($0) }
    isOther = Set(others)
  }

  /// By line, the parts of each.
  func statistics() -> [Int: [Int]] {
    var candidates: [Int: Candidate] = [:]
    let labelled = others.filter { body.lines[$0].statistic != nil }
    for (place, index) in labelled.reversed().enumerated() {
      candidates[index] = bestCandidate(at: index, isWide: place < Self.mostWeighedWidely)
    }
    candidates.merge(formulaCandidates()) { _, ofFormula in ofFormula }
    guard !candidates.isEmpty else { return [:] }
    let scores = scores(of: candidates)
    let found = scores.filter { index, score in
      score + (hasCompany(index, among: candidates, scores: scores) ? Self.signBits : 0) > Self.doubt
    }
    return candidates.filter { found[$0.key] != nil }.mapValues(\.parts)
  }

  /// By line, for those whose label is not one of the table's own words.
  private func scores(of candidates: [Int: Candidate]) -> [Int: Double] {
    // In a table of statistics, most of the labels bear nothing out.
    let named = candidates.filter { body.lines[$0.key].statistic?.isAmbiguous != true }
    let isOfStatistics = named.count { !$0.value.agrees } > max(1, named.count { $0.value.agrees })
    let hasGrades = others.contains { Self.grades.contains(body.lines[$0].label.lowercased()) }
    var scores: [Int: Double] = [:]
    for alike in Dictionary(grouping: candidates, by: { body.lines[$0.key].statistic?.word.lowercased() }).values {
      // Of many records with one word, some agree by chance.
      let isConsistent = alike.count == 1 || alike.count { $0.value.agrees } * 5 >= alike.count * 4
      for (index, candidate) in alike {
        let label = body.lines[index].statistic
        let looks = looks(of: index, beside: candidate.parts)
        let isDoubted = isOfStatistics || hasGrades || !isConsistent
        guard !isDoubted || (looks > 0 && label?.isAmbiguous != true) else { continue }
        let isOneOfMany = isConsistent && alike.count > 1 && label?.isAmbiguous == false
        scores[index] = candidate.bits + Self.signBits * Double(looks) + marks(of: index, isOneOfMany: isOneOfMany)
      }
    }
    return scores
  }

  private func bestCandidate(at index: Int, isWide: Bool) -> Candidate? {
    let line = body.lines[index]
    guard let statistic = line.statistic?.statistic else { return nil }
    var choices = [group(of: index, step: -1), group(of: index, step: 1)]
    if isWide {
      let unlabelled = others.filter { body.lines[$0].statistic == nil }
      let records = others.filter { $0 != index && body.lines[$0].statistic?.isSure != true }
      choices += [unlabelled, records].flatMap { lines in [lines.filter { $0 < index }, lines] }
    }
    let candidates = choices.withoutRepeats().map { parts in
      let arePartial = reach == .end ? parts.first == others.first : reach == .start && parts.last == others.last
      let fit = PartStatistic(body: body, statistic: statistic, parts: parts, arePartial: arePartial).fit(of: line)
      return Candidate(parts: parts, fit: fit)
    }
    return candidates.max { $0.fit < $1.fit }
  }

  /// In a series, each row may be made from the ones before it, so many such formulas show nothing.
  private func formulaCandidates() -> [Int: Candidate] {
    let ranges = others.compactMap { index in
      FormulaSum.rangeOfStatistic(of: body.lines[index], measures: body.measures).map { (index, $0) }
    }
    guard ranges.count * 3 < others.count * 2 else { return [:] }
    let candidates = ranges.filter { body.lines[$0.0].statistic != nil || closesGroup($0.0) }.map { index, numbers in
      let parts = others.filter { numbers.contains(body.lines[$0].number) }
      return (index, Candidate(parts: parts, fit: parts.count > 1 ? .agrees(Self.formulaBits) : .differs))
    }
    return Dictionary(candidates) { first, _ in first }
  }

  private func isRecord(_ index: Int) -> Bool { isOther.contains(index) && body.lines[index].statistic == nil }

  private func isSummary(_ index: Int) -> Bool {
    guard !totals.contains(index) else { return true }
    guard isOther.contains(index) else { return false }
    let line = body.lines[index]
    return line.statistic != nil || FormulaSum.rangeOfStatistic(of: line, measures: body.measures) != nil
  }

  /// The first index past the statistics and totals that stand together with `index`, in the direction of `step`.
  private func endOfBlock(of index: Int, step: Int) -> Int {
    let reached = (1...Self.longestBlock).lazy.map { index + $0 * step }
    return reached.first { !isSummary($0) } ?? index + step
  }

  /// The records next to its block, as far as an empty line or another kind of row.
  private func group(of index: Int, step: Int) -> [Int] {
    var group: [Int] = []
    var next = endOfBlock(of: index, step: step)
    while isRecord(next), group.last.map({ body.lines[max($0, next)].profile.followsGap }) != true {
      group.append(next)
      next += step
    }
    return group.sorted()
  }

  private func closesGroup(_ index: Int) -> Bool {
    let end = endOfBlock(of: index, step: 1)
    guard let next = body.lines[ifPresent: end] else { return reach != .start }
    return !isOther.contains(end) || next.profile.followsGap
  }

  /// What its words and its place say, in bits. Where each group has such a line, it may have the group's fields.
  private func marks(of index: Int, isOneOfMany: Bool) -> Double {
    let line = body.lines[index]
    let label = line.statistic
    let signs: [(holds: Bool, bits: Double)] = [
      (label?.isSure == true && label?.statistic == .mean && label?.word.lowercased() != "mean", 2),
      (label?.isPlain == false, label?.isAmbiguous == true ? -4 : -1),
      (label?.isAmbiguous == true, -3),
      (closesGroup(index) || isOneOfMany, Self.signBits),
      (body.isDescribed(line) && !isOneOfMany, -6),
      (body.countsOn(line), -30),
    ]
    return signs.filter(\.holds).map(\.bits).reduce(0, +)
  }

  /// Whether it stands with a line that is a statistic by itself, under a total, or among several that agree well.
  /// A total under it says nothing, since the last record has that too.
  private func hasCompany(_ index: Int, among candidates: [Int: Candidate], scores: [Int: Double]) -> Bool {
    let block = endOfBlock(of: index, step: -1) + 1..<endOfBlock(of: index, step: 1)
    let hasAnchor = block.contains {
      $0 != index && (scores[$0] ?? 0 > Self.doubt || $0 < index && totals.contains($0))
    }
    let bits = block.filter { scores[$0] != nil }.compactMap { candidates[$0] }.filter(\.agrees).map(\.bits)
    return hasAnchor || (bits.count > 1 && bits.reduce(0, +) > Self.doubt)
  }

  /// In how many ways it is set apart from its parts.
  private func looks(of index: Int, beside parts: [Int]) -> Int {
    let line = body.lines[index]
    let records = parts.lazy.map { body.lines[$0] }
    let looks = [
      // A lone `N` beside an empty cell is more likely a no.
      line.statistic?.word.lowercased() != "n" && body.lacksFields(line) && !records.contains(where: body.lacksFields),
      line.isBold && !records.contains(where: \.isBold),
      line.profile.followsGap && !records.dropFirst().contains(where: \.profile.followsGap),
    ]
    return looks.count { $0 }
  }
}
