import SheetBase
import SheetTable

/// Tells the lines that name the rows under them from records that have only a name.
struct HeadingSearch {
  private static let doubt: Double = 3

  private let body: Body
  private let records: [Body.Line]
  private let lone: [Int]
  private let usualOthers: Int

  /// Only the lines at `candidates` are looked at.
  init(in body: Body, among candidates: [Int]) {
    self.body = body
    records = candidates.map { body.lines[$0] }.filter { $0.filled.count > 1 }
    let last = records.last?.number ?? 0
    lone = candidates.filter { body.lines[$0].filled.count == 1 && body.lines[$0].number < last }
    usualOthers = (records.map(\.filled.count).sorted()[ifPresent: records.count / 2] ?? 1) - 1
  }

  /// Their indexes in the body.
  var headings: [Int] {
    guard !lone.isEmpty else { return [] }
    let sparse = records.count { ($0.filled.count - 1) * 2 < usualOthers }
    let ofTable: [(holds: Bool, weight: Double)] = [
      (usualOthers >= 2, 1), (usualOthers >= 4, 0.75), (lone.count > 1, 0.5), (lone[0] == 0, 1.5),
      (sparse * 5 > records.count, -1),
    ]
    let base = ofTable.filter(\.holds).map(\.weight).reduce(0, +)
    let scores = lone.map { base + score(of: $0) }
    // Where most of them are clearly headings, the others are too.
    let areMost = scores.count { $0 >= Self.doubt } * 2 > scores.count
    return zip(lone, scores).filter { $1 + (areMost ? 1 : 0) >= Self.doubt }.map(\.0)
  }

  private func score(of index: Int) -> Double {
    let line = body.lines[index]
    let column = line.labelColumn
    func most(_ holds: (Body.Line) -> Bool) -> Bool { records.count(where: holds) * 2 > records.count }
    let isText = line.profile.texts.has(column)
    let next = body.lines[index + 1]
    let isMerged = body.merges.contains { $0.first.number == line.number && $0.columns.count > 1 }
    let isFirstColumn = column <= body.descriptions.first ?? 0
    let signs: [(holds: Bool, weight: Double)] = [
      (line.label.hasSuffix(":"), 3), (isMerged, 3), (line.isBold && !most(\.isBold), 3),
      (line.isUpperCase && !most(\.isUpperCase), 2), (line.profile.followsGap && !most(\.profile.followsGap), 1.5),
      (isFirstColumn && next.indent > line.indent, 3),
      (isText && body.typed.has(column) && (isFirstColumn || usualOthers >= 2), 3),
      (line.profile.width == 1 && line.profile.row.details.isEmpty && usualOthers >= 2, 0.5),
      // A date or an id with nothing beside it is a record that has no values.
      (!isText && most { $0.profile.values.has(column) }, -5), (!isText && line.profile.values.isEmpty, -3),
      (!isFirstColumn && !body.typed.has(column), -2),
    ]
    return signs.filter(\.holds).map(\.weight).reduce(0, +)
  }

  /// By each heading's index, those of the lines under it. `headings` are in order.
  static func sections(of headings: [Int], in body: Body) -> [Int: ClosedRange<Int>] {
    let isHeading = Set(headings)
    // Of headings that follow each other, the first is the outer one.
    func depth(_ index: Int) -> Int { -(index..<body.lines.count).prefix(while: isHeading.contains).count }
    let levels = headings.map { (body.lines[$0].indent, depth($0)) }
    var sections: [Int: ClosedRange<Int>] = [:]
    for (place, index) in headings.enumerated() {
      let next = headings.indices.dropFirst(place + 1).first { levels[$0] <= levels[place] }
      let end = next.map { headings[$0] } ?? body.lines.count
      if end > index + 1 { sections[index] = index + 1...end - 1 }
    }
    return sections
  }
}
