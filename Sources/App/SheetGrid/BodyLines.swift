import SheetBase
import SheetDiff
import SheetDocument
import SheetOptions
import SheetQuery
import SheetTable

/// The lines between a view's header and its footer: its rows, less what is folded, with the sections' own lines.
///
/// Folding unchanged runs, or a workbook's groups, turns positions into *items*; sections then put
/// lines around runs of items, or spacers stand between them.
package struct BodyLines {
  package enum Line: Equatable {
    case row(position: Int)
    case unchanged(positions: Range<Int>)
    case header(section: Int)
    case footer(section: Int, line: Int)
    /// An empty row of a sheet that is laid out for reading, or one that has only fills, with its number.
    case spacer(beforePosition: Int, painted: Int?)
  }

  /// The rows kept in view on each side of a change.
  private static let context: Int = 2

  /// Folding fewer rows into a line would save next to nothing.
  private static let shortestRun: Int = 3

  private let sections: Sections?
  private let footerLines: Int
  private var runs: [Range<Int>] = []
  /// For a run that is a folded group and its summary row, by its first position, the position of that row.
  private var summaries: [Int: Int] = [:]
  /// How many positions the runs before each have taken away, and then all of them.
  private var saved: [Int] = [0]
  /// The line of each section's header, and then the count of lines.
  private var headers: [Int] = [0]

  /// For each spacer in order, the item that it is before. There are none where there are sections.
  private var spaced: [(item: Int, painted: Int?)] = []

  init(_ result: QueryResult, options: ViewOptions, groups: [SheetDesign.Group], footerLines: Int) {
    let relation = result.relation
    sections = relation.sections
    self.footerLines = footerLines
    if let changed = result.diff?.changedRows, !options.showsUnchanged {
      foldUnchanged(relation, changed: changed, opened: options.openedRuns)
    } else {
      fold(groups.filter(options.isFolded(rows:)), of: result.table)
    }
    if result.isAsLaidOut, !options.isBare { space(result, showsPaint: !options.isPlain) }
    guard let sections else { return }
    headers.reserveCapacity(sections.count + 1)
    for section in 0..<sections.count {
      let positions = sections.positions(section)
      let items =
        options.isFolded(sections.identities[section])
        ? 0 : item(at: positions.upperBound) - item(at: positions.lowerBound)
      headers.append(headers[section] + items + ownLines)
    }
  }

  /// The lines of a section that are not its rows.
  private var ownLines: Int { 1 + footerLines }

  /// Whether each line is the row at that position.
  package var isPlain: Bool { sections == nil && runs.isEmpty && spaced.isEmpty }

  package func count(positions: Int) -> Int {
    sections == nil ? positions - saved[runs.count] + spaced.count : headers[headers.count - 1]
  }

  package func header(of section: Int) -> Int { headers[section] }

  func section(ofLine line: Int) -> Int? { sections.map { (0..<$0.count).firstIndex { headers[$0 + 1] > line } } }

  subscript(line: Int) -> Line {
    guard let sections, let section = section(ofLine: line) else { return lineAmongSpacers(line) }
    if line == headers[section] { return .header(section: section) }
    let firstFooter = headers[section + 1] - footerLines
    if line >= firstFooter { return .footer(section: section, line: line - firstFooter) }
    return self.line(ofItem: item(at: sections.positions(section).lowerBound) + line - headers[section] - 1)
  }

  /// The line that shows `position`, or that it is folded into.
  package func line(ofPosition position: Int) -> Int {
    guard let sections else {
      let item = item(at: position)
      return item + spaced.indices.firstIndex { spaced[$0].item > item }
    }
    let section = sections.section(at: position)
    guard section < sections.count else { return headers[section] }
    guard headers[section + 1] - headers[section] > ownLines else { return headers[section] }
    return headers[section] + 1 + item(at: position) - item(at: sections.positions(section).lowerBound)
  }

  /// The positions that lines show or hide. A header alone stands for its section.
  package func positions(ofLines lines: Range<Int>) -> Range<Int> {
    guard let first = lines.first, let last = lines.last else { return 0..<0 }
    let start = positions(ofLine: first, isAlone: first == last).lowerBound
    return start..<max(start, positions(ofLine: last, isAlone: first == last).upperBound)
  }

  private func positions(ofLine line: Int, isAlone: Bool) -> Range<Int> {
    switch self[line] {
    case .row(let position):
      return position..<position + 1
    case .unchanged(let run):
      return run
    case .spacer(let position, _):
      return position..<position
    case .footer(let section, _):
      return sections?.positions(section).suffix(0) ?? 0..<0
    case .header(let section):
      let all = sections?.positions(section) ?? 0..<0
      let isFolded = self.line(ofPosition: all.lowerBound) == line
      return isAlone || isFolded ? all : all.prefix(0)
    }
  }

  private func item(at position: Int) -> Int {
    let run = runs.indices.firstIndex { runs[$0].upperBound > position }
    return min(position, runs[ifPresent: run]?.lowerBound ?? position) - saved[run]
  }

  private func line(ofItem item: Int) -> Line {
    let run = runs.indices.firstIndex { runs[$0].lowerBound - saved[$0] >= item }
    let position = item + saved[run]
    guard runs[ifPresent: run]?.lowerBound == position else { return .row(position: position) }
    return summaries[position].map(Line.row) ?? .unchanged(positions: runs[run])
  }

  private func lineAmongSpacers(_ line: Int) -> Line {
    let passed = spaced.indices.firstIndex { spaced[$0].item + $0 >= line }
    let item = line - passed
    guard let spacer = spaced[ifPresent: passed], spacer.item == item else { return self.line(ofItem: item) }
    let run = runs.indices.firstIndex { runs[$0].lowerBound - saved[$0] >= item }
    return .spacer(beforePosition: item + saved[run], painted: spacer.painted)
  }

  /// One that is folded away gets none, and nor does a row that the table has the empty rows above.
  private mutating func space(_ result: QueryResult, showsPaint: Bool) {
    let (table, extent) = (result.table, result.table.extent)
    func item(after number: Int) -> Int? {
      let position = table.index(ofNumber: number + 1)
      guard position < extent.rows || number + 1 == extent.footer.first?.number,
        table.row(at: position - 1)?.number ?? number < number,
        self.item(at: position) > self.item(at: position - 1)
      else { return nil }
      return self.item(at: position)
    }
    let paintedNumbers = showsPaint ? table.design?.paintedRows.keys.sorted() ?? [] : []
    let painted: [(item: Int, painted: Int?)] = paintedNumbers.compactMap { number in
      item(after: number).map { ($0, number) }
    }
    let taken = Set(painted.map(\.item))
    let plain = result.spacedNumbers.compactMap { item(after: $0 - 1) }.filter { !taken.contains($0) }
    spaced = (painted + plain.map { ($0, nil) }).sorted { $0.item < $1.item }
  }

  private mutating func append(run: Range<Int>) {
    runs.append(run)
    saved.append(saved[saved.count - 1] + run.count - 1)
  }

  /// A group folds into its summary row, or where the table lacks that, into a line of its own.
  private mutating func fold(_ groups: [SheetDesign.Group], of table: any Table) {
    func positions(of numbers: ClosedRange<Int>) -> Range<Int> {
      table.index(ofNumber: numbers.lowerBound)..<table.index(ofNumber: numbers.upperBound + 1)
    }
    let outermostFirst = groups.sorted { $0.members.count > $1.members.count }
    var taken: [(run: Range<Int>, summary: Int?)] = []
    for group in outermostFirst {
      let members = positions(of: group.members)
      let summary = positions(of: group.summary...group.summary).first
      let run = summary.map { min($0, members.lowerBound)..<max($0 + 1, members.upperBound) } ?? members
      guard !members.isEmpty, !taken.contains(where: { $0.run.overlaps(run) }) else { continue }
      taken.append((run, summary))
    }
    for (run, summary) in taken.sorted(by: { $0.run.lowerBound < $1.run.lowerBound }) {
      append(run: run)
      summaries[run.lowerBound] = summary
    }
  }

  private mutating func foldUnchanged(_ relation: Relation, changed: RowSet, opened: Set<Int>) {
    let parts = sections.map { (0..<$0.count).map($0.positions) } ?? [0..<relation.count]
    for part in parts {
      var start = part.lowerBound
      func fold(upTo end: Int) {
        guard end - start >= Self.shortestRun, !opened.contains(relation.rowIndex(at: start)) else { return }
        append(run: start..<end)
      }
      for position in part where changed.contains(relation.rowIndex(at: position)) {
        fold(upTo: position - Self.context)
        start = position + 1 + Self.context
      }
      fold(upTo: part.upperBound)
    }
  }
}

extension QueryResult {
  /// A workbook's groups mean something only among all its rows, in their own order.
  package var hasFoldableGroups: Bool { relation.isWhole && diff == nil }

  fileprivate var isAsLaidOut: Bool { hasFoldableGroups && steps.steps.isEmpty }

  /// Empty rows are part of a report's layout, and of a sheet that is no table. Among records they mean nothing.
  fileprivate var spacedNumbers: [Int] {
    let schema = table.schema
    let hasLayout = shownReport != nil || (table.design != nil && schema.header.isEmpty)
    return hasLayout ? schema.report?.spacedNumbers ?? [] : []
  }
}

extension ViewOptions {
  package func isFolded(_ section: UInt64) -> Bool {
    foldsSections != (!foldExceptions.isEmpty && foldExceptions.contains(section))
  }
}
