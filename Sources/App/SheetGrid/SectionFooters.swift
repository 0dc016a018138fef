import SheetBase
import SheetDiff
import SheetDocument
import SheetPivot
import SheetQuery
import SheetTable

/// What the lines under each section hold.
struct SectionFooters {
  enum Line {
    case sums
    /// The figures of one function, by their indexes, each under its column. Another column names the function.
    case figures([ColumnID: Int], label: (column: ColumnID, text: String)?)
    /// A figure that has a name of its own, or no column in view.
    case named(figure: Int)
  }

  private(set) var lines: [Line] = []

  init(_ result: QueryResult, columns: [ColumnID]) {
    guard let sections = result.relation.sections else { return }
    guard let figures = result.sectionFigures?.figures else {
      if let sums = sections.sums, columns.contains(where: sums.columns.contains) { lines = [.sums] }
      return
    }
    let placed = figures.indices.filter { index in
      figures[index].givenName == nil && (figures[index].column.map(columns.contains) ?? false)
    }
    for function in placed.map({ figures[$0].function }).withoutRepeats() {
      var own: [ColumnID: Int] = [:]
      for index in placed where figures[index].function == function {
        if let column = figures[index].column { own[column] = index }
      }
      let free = columns.first { own[$0] == nil }
      lines.append(.figures(own, label: free.map { ($0, function.description) }))
    }
    lines += figures.indices.filter { !placed.contains($0) }.map(Line.named)
  }
}

extension ViewGrid {
  package func title(ofSection section: Int) -> String {
    guard let sections = relation.sections else { return "" }
    let positions = sections.positions(section)
    let values = sections.keys(ofRow: relation.rowIndex(at: positions.lowerBound))
    var parts = zip(sections.keyNames, values).map { name, value in
      "\(MarkedColumn.period(ofKey: name) ?? name): \(value.isEmpty ? "(empty)" : MarkedColumn.label(of: value, inKey: name))"
    }
    parts.append(positions.count.counted("row"))
    if let (totals, fate) = result.sectionChanges?[section] {
      if fate == .came { parts.append("new section") }
      if fate == .went { parts.append("section gone") }
      parts.append(totals.description)
    }
    return parts.joined(separator: " · ")
  }

  package func text(ofFooter line: Int, section: Int, column: ColumnID) -> String {
    guard let figures = result.sectionFigures else { return sum(of: column, section: section) ?? "" }
    switch sectionFooters.lines[line] {
    case .sums:
      return ""
    case .figures(let own, let label):
      if let label, label.column == column { return label.text }
      return own[column].map { figures.text(ofFigure: $0, section: section) } ?? ""
    case .named(let figure):
      return "\(figures.figures[figure].name): \(figures.text(ofFigure: figure, section: section))"
    }
  }

  /// Nil unless a figure of `column` stands there.
  package func function(inFooterAt place: Int, of column: ColumnID) -> Aggregate.Function? {
    guard case .body(.footer(_, let footer)) = line(place) else { return nil }
    switch sectionFooters.lines[footer] {
    case .sums: return .sum
    case .figures(let own, _): return own[column].flatMap { result.sectionFigures?.figures[$0].function }
    case .named: return nil
    }
  }

  /// Whether the line is a figure that has no column to stand under.
  func isNamedFigure(_ place: Int) -> Bool {
    guard result.sectionFigures != nil, case .body(.footer(_, let footer)) = line(place) else { return false }
    if case .named = sectionFooters.lines[footer] { return true } else { return false }
  }

  private func sum(of column: ColumnID, section: Int) -> String? {
    guard let sections = relation.sections else { return nil }
    return sections.sums?.text(section: section, column: column) {
      sections.positions(section).compactMap { position in
        row(atPosition: position).map { (relation.rowIndex(at: position), $0) }
      }
    }
  }
}
