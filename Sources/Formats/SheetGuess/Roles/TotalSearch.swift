import SheetBase
import SheetTable
import SheetValues

/// Finds the totals among the lines of a body, by weighing each against what chance would give.
///
/// A total that is found stands for its parts from then on, so the next may be a sum of totals. Totals may stand under
/// their parts or above them. Both ways are tried on all the lines, and the one that explains more is kept.
struct TotalSearch {
  /// Lines are given by their indexes in the body.
  struct Total {
    let line: Int
    let parts: [(line: Int, sign: Double)]
    var score: Double = 0
    /// Otherwise it is a mean or another statistic.
    var isSum: Bool = true
  }

  /// How much of its table the body is. Only in a whole one that is not long is a line weighed that has no mark of a total.
  enum Reach { case whole, wholeAndLong, start, end }

  private enum Side: CaseIterable { case underParts, overParts }

  /// A line needs so many bits of evidence, and one more each time that the sums which are tried double.
  private static let doubt: Double = 12
  private static let mostPartsUnmarked: Int = 80
  /// A line that is named as `Q1` is has only a few likely sums.
  private static let sumsTriedIfNamed: Int = 6
  private static let mostTermsOfDifference: Int = 8
  private static let mostTermsOfAnySign: Int = 4
  private static let mostRounds: Int = 4

  private let body: Body
  private let given: [GivenRole]
  private let reach: Reach
  private(set) var totals: [Int: Total] = [:]
  /// The totals of crossed dimensions, but for those that stand right under their parts.
  private(set) var margins: Set<Int> = []
  /// The lines with figures that are no parts of a total yet.
  private var open: [Int]

  /// Only the lines at `candidates` are totals or parts.
  init(in body: Body, among candidates: [Int], given: [GivenRole], declared: [Int], reach: Reach) {
    self.body = body
    self.given = given
    self.reach = reach
    open = candidates.filter { body.lines[$0].hasFigures }
    let figured = open
    takeFormulas()
    // A statistic would spoil the sums that it stands in, and a sum the statistics, so each is looked for twice.
    let worded = figured.filter { body.lines[$0].word ?? .hinting > .hinting && body.lines[$0].statistic == nil }
    takeStatistics(among: figured, besides: worded)
    takeSums()
    let known = totals.count
    takeStatistics(among: figured, besides: [])
    takeSumsOfCurrencies()
    takeLabels(declared: declared)
    if totals.count > known { takeSums() }
    takeMargins(among: figured)
  }

  private func mayBeTotal(_ index: Int) -> Bool {
    totals[index] == nil && given.role(ofNumber: body.lines[index].number) ?? .total == .total
  }

  private mutating func accept(_ found: [Total]) {
    for total in found { totals[total.line] = total }
    let parts = Set(found.flatMap(\.parts).map(\.line))
    open.removeAll(where: parts.contains)
  }

  private mutating func takeFormulas() {
    let indexes = Dictionary(open.map { (body.lines[$0].number, $0) }) { first, _ in first }
    let found = open.filter(mayBeTotal).compactMap { index -> Total? in
      guard let terms = FormulaSum.terms(of: body.lines[index], measures: body.measures) else { return nil }
      let parts = terms.flatMap { term in indexes.filter { term.numbers.contains($0.key) }.map { ($0.value, term.sign) }
      }
      let isSum = parts.count > 1 || (parts.count == 1 && body.lines[index].word != nil)
      return isSum ? Total(line: index, parts: parts.sorted { $0.0 < $1.0 }) : nil
    }
    // In a series, each row may be made from the ones before it.
    if found.count * 3 < open.count * 2 { accept(found) }
  }

  /// Unlike a sum, a statistic does not stand for its parts, and is itself no part of anything.
  private mutating func takeStatistics(among figured: [Int], besides presumed: [Int]) {
    let search = StatisticSearch(in: body, among: figured, besides: Set(totals.keys).union(presumed), reach: reach)
    for (line, parts) in search.statistics() where mayBeTotal(line) {
      totals[line] = Total(line: line, parts: parts.map { ($0, 1) }, isSum: false)
    }
    let statistics = Set(totals.values.filter { !$0.isSum }.map(\.line))
    open.removeAll(where: statistics.contains)
  }

  /// They correct the parts of what has been taken for its label alone.
  private mutating func takeMargins(among figured: [Int]) {
    let lines = figured.filter { totals[$0]?.isSum != false }
    let search = MarginSearch(in: body, among: lines, isPartial: reach == .start || reach == .end)
    let found = search.totals()
    for (line, parts) in found where mayBeTotal(line) || totals[line] != nil {
      if totals[line]?.score ?? 0 == 0 { totals[line] = Total(line: line, parts: parts.map { ($0, 1) }) }
      guard let first = parts.first, let last = parts.last else { continue }
      let isUnderParts = last < line && (first..<line).count { found[$0] == nil } == parts.count
      if !isUnderParts { margins.insert(line) }
    }
  }

  /// Amounts in several currencies have a total for each.
  private mutating func takeSumsOfCurrencies() {
    let named = open.filter { mayBeTotal($0) && body.lines[$0].isNamedAsSum }
    guard !named.isEmpty else { return }
    let currencies = body.currencies
    guard Set(currencies).subtracting([.none]).count > 1 else { return }
    for index in named where currencies[index] != .none {
      let parts = open.filter { $0 < index && currencies[$0] == currencies[index] && totals[$0] == nil }
      var sum = PartSum(in: body)
      for part in parts { sum.add(body.lines[part]) }
      if sum.evidence(for: body.lines[index]) != nil { accept([Total(line: index, parts: parts.map { ($0, 1) })]) }
    }
  }

  private mutating func takeSums() {
    for _ in 0..<Self.mostRounds {
      let readings = Side.allCases.map(sums)
      let best = readings.max { $0.map(\.score).reduce(0, +) < $1.map(\.score).reduce(0, +) } ?? []
      guard !best.isEmpty else { return }
      accept(best)
    }
  }

  private func sums(_ side: Side) -> [Total] {
    var found: [Total] = []
    var foundLines: Set<Int> = []
    var stack: [Int] = []
    for index in side == .underParts ? open : open.reversed() {
      let isTried = mayBeTotal(index) && (reach == .whole || isMarked(body.lines[index]))
      if isTried, let (total, depth) = bestSum(for: index, of: stack, side, besides: foundLines) {
        found.append(total)
        foundLines.insert(index)
        stack.removeLast(depth)
      }
      stack.append(index)
    }
    return found
  }

  private func isMarked(_ line: Body.Line) -> Bool { line.isNamedAsSum || body.lacksFields(line) }

  /// The parts are among the last `depth` of `stack`.
  private func bestSum(for index: Int, of stack: [Int], _ side: Side, besides found: Set<Int>) -> (Total, depth: Int)? {
    let line = body.lines[index]
    let nearest = Array(stack.suffix(isMarked(line) ? .max : Self.mostPartsUnmarked).reversed())
    var best: (Total, depth: Int)?
    func weigh(_ sum: PartSum, of parts: @autoclosure () -> [(line: Int, sign: Double)], depth: Int, cost: Double) {
      guard let (bits, columns) = sum.evidence(for: line), bits > 0 || line.word == .plain else { return }
      let parts = parts()
      let marks = marks(of: index, beside: parts.map(\.line), found: found)
      let isOfAll = side == .underParts && index == open.last && depth == stack.count && marks.signs > 0 && depth > 2
      let tried = line.mayBeSum ? min(open.count, Self.sumsTriedIfNamed) : open.count
      let tries = isOfAll ? 1 : Double(open.count * min(tried, Self.mostPartsUnmarked)) / 2
      let score = bits + marks.bits - cost - Self.doubt - max(1, tries).inBits
      let isBorneOut = marks.signs > 0 || columns > 1
      guard score > 0, isBorneOut, parts.count > 1 || line.isNamedAsSum, score > best?.0.score ?? 0
      else { return }
      best = (Total(line: index, parts: parts, score: score), depth)
    }
    var all = PartSum(in: body)
    var level = all
    // Rows that are indented further may be an "of which", and no parts.
    let indent = nearest.prefix(side == .overParts ? 1 : 3).map { body.lines[$0].indent }.min()
    for (offset, part) in nearest.enumerated() {
      all.add(body.lines[part])
      weigh(all, of: nearest[...offset].map { ($0, 1) }, depth: offset + 1, cost: 0)
      guard body.lines[part].indent == indent else { continue }
      level.add(body.lines[part])
      guard level.count < all.count else { continue }
      let parts = nearest[...offset].lazy.filter { body.lines[$0].indent == indent }
      weigh(level, of: parts.map { ($0, 1) }, depth: offset + 1, cost: 1)
    }
    guard side == .underParts, reach == .whole else { return best }
    for count in stride(from: 2, through: min(nearest.count, Self.mostTermsOfDifference), by: 1) {
      // The last part of any total is that total less the others, so arithmetic alone shows no difference.
      let first = nearest[count - 1]
      let followsSum = found.contains(first) || totals[first]?.parts.allSatisfy { $0.line < first } == true
      guard line.word != nil || line.isBold || followsSum else { continue }
      for signs in Self.signs(count: count) {
        let parts = Array(zip(nearest.prefix(count).reversed(), signs))
        var sum = PartSum(in: body)
        for (part, sign) in parts { sum.add(body.lines[part], sign: sign) }
        let isUsual = signs.dropFirst().allSatisfy { $0 < 0 }
        weigh(sum, of: parts, depth: count, cost: (isUsual ? 1 : 4) + (line.word == nil ? 4 : 0))
      }
    }
    return best
  }

  /// The ways in which so many terms make a difference. Of many, only the first less all the others.
  private static func signs(count: Int) -> [[Double]] {
    guard count <= mostTermsOfAnySign else { return [[1] + repeatElement(-1, count: count - 1)] }
    return (1..<(1 << count) - 1).map { bits in (0..<count).map { bits >> $0 & 1 == 1 ? 1 : -1 } }
  }

  /// What its words, its look and its place say, in bits, and how many of those speak for it.
  private func marks(of index: Int, beside parts: [Int], found: Set<Int>) -> (bits: Double, signs: Int) {
    let line = body.lines[index]
    let records = parts.filter { totals[$0] == nil && !found.contains($0) }.map { body.lines[$0] }
    let others = records.isEmpty ? parts.map { body.lines[$0] } : records
    let wordBits: [TotalLabel: Double] = [.plain: 18, .longer: 13, .hinting: 4]
    let signs: [(holds: Bool, bits: Double)] = [
      (line.word != nil, line.word.flatMap { wordBits[$0] } ?? 0),
      (line.mayBeSum && line.word ?? .hinting == .hinting, 16),
      (line.isBold && !others.contains(where: \.isBold), 7),
      (
        others.allSatisfy { $0.indent > line.indent } || others.allSatisfy { $0.indent < line.indent },
        line.profile.texts.isEmpty ? 3 : 8
      ),
      (line.isUpperCase && !others.contains(where: \.isUpperCase), 3),
      (body.lacksFields(line), 2),
      // A layout that has shown one total is likely to have more.
      (!totals.isEmpty || !found.isEmpty, 3),
    ]
    let countsOn = body.countsOn(line) && !line.isNamedAsSum
    let doubts: [(holds: Bool, bits: Double)] = [
      (body.isDescribed(line) && !line.mayBeSum, 6), (countsOn, 30),
      (records.contains { $0.word ?? .hinting > .hinting }, 6), (records.contains { $0.word == .hinting }, 2),
    ]
    let holding = signs.filter(\.holds)
    return (holding.map(\.bits).reduce(0, +) - doubts.filter(\.holds).map(\.bits).reduce(0, +), holding.count)
  }

  /// A total need not add up, if its label says what it is and its place bears that out.
  private mutating func takeLabels(declared: [Int]) {
    for index in open where mayBeTotal(index) {
      let line = body.lines[index]
      let isDeclared = declared.contains(line.number) || given.role(ofNumber: line.number) == .total
      guard isDeclared || line.word ?? .hinting > .hinting, let place = open.firstIndex(of: index) else { continue }
      func isRecord(_ other: Int) -> Bool { totals[other] == nil && body.lines[other].word ?? .hinting == .hinting }
      var parts = Array(open[..<place].reversed().prefix(while: isRecord))
      if parts.isEmpty { parts = Array(open[(place + 1)...].prefix(while: isRecord)) }
      if parts.isEmpty { parts = Array(open[..<place]) }
      var sum = PartSum(in: body)
      for part in parts { sum.add(body.lines[part]) }
      guard isDeclared || isBorneOutByPlace(index, at: place, parts: parts, sum: sum) else { continue }
      accept([Total(line: index, parts: parts.map { ($0, 1) })])
    }
  }

  private func isBorneOutByPlace(_ index: Int, at place: Int, parts: [Int], sum: PartSum) -> Bool {
    let line = body.lines[index]
    guard !parts.isEmpty else { return false }
    let others = parts.map { body.lines[$0] }
    let standsOut = line.isBold && !others.contains(where: \.isBold)
    if body.lacksFields(line) || standsOut { return true }
    guard body.descriptions.subtracting(body.keys).count < 2 else { return false }
    let next = body.lines[ifPresent: index + 1]
    let isAtEdge = (index == 0 && reach != .end) || (next == nil && reach != .start)
    let isSetApart =
      line.profile.followsGap || next?.profile.followsGap == true || others.allSatisfy { $0.indent != line.indent }
    let isInLayout = isSetApart || !totals.isEmpty
    let isLarge = sum.isExceeded(by: line)
    if line.word == .plain { return (isAtEdge || isInLayout) && (isLarge || body.measures.count > 2) }
    return isLarge && (isInLayout || (isAtEdge && body.measures.count > 2))
  }

  /// The figures of a total that its parts do not give, where the rest of it shows that they should.
  func wrongFigures(of total: Total) -> [Report.WrongTotal] {
    guard total.isSum else { return [] }
    let line = body.lines[total.line]
    var sum = PartSum(in: body)
    for part in total.parts { sum.add(body.lines[part.line], sign: part.sign) }
    var (wrong, right) = ([Int](), 0)
    for (measure, figure) in line.figures.enumerated() {
      switch sum.agreement(of: figure, in: measure) {
      // `1.5 GB` is rounded, and its writer may count 1024 MB to one, or eight hours to a day.
      case _ where body.unitColumns.isScaled(body.measures[measure]): break
      case .differs, .nearly: wrong.append(measure)
      case .addsUp: right += 1
      case .isRate, .unknown: break
      }
    }
    // What is wrong in every one of many columns has other parts than were found.
    guard wrong.count <= max(right, 2), total.parts.count > 1 else { return [] }
    return wrong.map { measure in
      let column = body.measures[measure]
      return Report.WrongTotal(
        at: Address(number: line.number, column: ColumnID(column)), stated: line.profile.text(column),
        sum: sum[measure].withoutBinaryNoise)
    }
  }
}
