import SheetBase
import SheetTable
import SheetValues

/// Finds the totals of a table that crosses several dimensions, as official statistics and SQL's `ROLLUP` do. Such a line
/// has `Total`, `All` or nothing in some of them. Its parts are the records that agree with it in the rest, wherever they
/// stand. One may be chance, so all that have those words in the same columns are weighed together.
struct MarginSearch {
  private struct Margin {
    let line: Int
    let parts: [Int]
    /// Nil where it is not their sum.
    let bits: Double?
  }

  private static let doubt: Double = 12
  private static let wordBits: Double = 4
  private static let mostPatterns: Int = 16

  private let body: Body
  private let dimensions: ColumnMask
  /// Whether some parts may lie beyond the body.
  private let isPartial: Bool
  private var records: [Int] = []
  /// The other lines, by the dimensions that they sum over.
  private var patterns: [ColumnMask: [Int]] = [:]

  init(in body: Body, among figured: [Int], isPartial: Bool) {
    self.body = body
    self.isPartial = isPartial
    dimensions = body.descriptions.union(body.keys)
    guard dimensions.count > 1 else { return }
    for index in figured {
      let summed = summedDimensions(of: body.lines[index])
      if summed.isEmpty { records.append(index) } else { patterns[summed, default: []].append(index) }
    }
  }

  /// By line, the parts of each.
  func totals() -> [Int: [Int]] {
    let tried = patterns.sorted { ($0.value.count, $1.value[0]) > ($1.value.count, $0.value[0]) }.prefix(
      Self.mostPatterns)
    var found: [Int: [Int]] = [:]
    var evidence: [Double] = []
    for (summed, lines) in tried {
      let margins = margins(lines, over: summed)
      let compared = margins.filter { !$0.parts.isEmpty }
      let agreeing = compared.count { $0.bits != nil }
      guard agreeing > 0, agreeing * 5 >= compared.count * 4 else { continue }
      for margin in margins {
        let isWorded = !summed.intersection(body.lines[margin.line].profile.texts).isEmpty
        if let bits = margin.bits, margin.parts.count > 1 { evidence.append(bits + (isWorded ? Self.wordBits : 0)) }
        // A total that is given without its parts is all there is of them, and so is counted.
        let hasParts = !margin.parts.isEmpty || isPartial
        if margin.bits != nil || (isWorded && hasParts) { found[margin.line] = margin.parts }
      }
    }
    let isProven = evidence.count > 1 && evidence.reduce(0, +) > Self.doubt + 2 * Double(tried.count).inBits
    guard isProven else { return [:] }
    return isPartial ? found.merging(linesWithWords(of: Set(found.keys))) { known, _ in known } : found
  }

  /// A word that marks totals in one column does so in another, whose parts may come too late to be seen.
  private func linesWithWords(of proven: Set<Int>) -> [Int: [Int]] {
    let wordsByLine = patterns.flatMap { summed, lines in lines.map { ($0, summed.map(body.lines[$0].profile.text)) } }
    let words = Set(wordsByLine.filter { proven.contains($0.0) }.flatMap(\.1)).filter(TotalLabel.namesAll)
    return Dictionary(wordsByLine.filter { $0.1.allSatisfy(words.contains) }.map { ($0.0, []) }) { first, _ in first }
  }

  private func summedDimensions(of line: Body.Line) -> ColumnMask {
    let profile = line.profile
    return dimensions.reduce(into: []) { summed, column in
      let isEmpty = !line.merged.has(column) && profile.row.withCell(column) { Word.isMissing($0.trimmed) }
      let mayBeWorded = profile.texts.has(column) && profile.row.withCell(column, TotalLabel.mayBe(in:))
      if isEmpty || (mayBeWorded && TotalLabel.namesAll(profile.text(column))) { summed.formUnion(.only(column)) }
    }
  }

  private func margins(_ lines: [Int], over summed: ColumnMask) -> [Margin] {
    // An id, or the code that goes with `Total`, is one that no record has.
    let kept = dimensions.subtracting(summed).filter { column in
      let own = Set(lines.map { body.lines[$0].profile.text(column) })
      return records.contains { own.contains(body.lines[$0].profile.text(column)) }
    }
    func key(_ index: Int) -> [String] { kept.map(body.lines[index].profile.text) }
    let linesByKey = Dictionary(grouping: lines, by: key)
    // Records with a missing field mostly share their key with others.
    guard linesByKey.count * 5 >= lines.count * 4 else { return [] }
    let groups = Dictionary(grouping: records, by: key)
    return linesByKey.flatMap { key, lines in
      let parts = groups[key] ?? []
      var sum = PartSum(in: body)
      for part in parts { sum.add(body.lines[part]) }
      return lines.map { Margin(line: $0, parts: parts, bits: sum.evidence(for: body.lines[$0])?.bits) }
    }
  }
}
