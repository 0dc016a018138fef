import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetPivot
import SheetQuery
import SheetSteps
import SheetTable
import SheetValues
import SheetWindow

/// Marking columns as the keys and figures of a pivot, or of sections.
package struct PivotActions: WindowAction {
  let tabs: Tabs
  let feedback: Feedback
  let bindings: Bindings
  let changer: ViewChanger
  let panels: PanelStack

  /// A pivot no longer shows the columns of its source, so there they are chosen from a list.
  package func mark(as mark: PivotRole) throws {
    if case .sourceColumns = window.role { return try markListedColumn(as: mark) }
    guard !grid.isEmpty else { return }
    guard !editsPivot(by: mark) else { return try listSourceColumns(for: mark) }
    let options = window.options
    let stage = mark == .figure ? options.indexOfEditedFigures : options.steps.lastIndex
    let marked = window.chosenColumns.map { MarkedColumn($0, of: grid.relation) }
    try self.mark(marked, as: mark, inStage: stage)
  }

  /// The list's last line stands for the count of rows.
  func markListedColumn(as mark: PivotRole) throws {
    let indexes = window.chosenRowIndexes
    guard !indexes.isEmpty else { return }
    panels.close()
    let columnCount = source.table.schema.columns.count
    let marked = indexes.filter { $0 < columnCount }.map { MarkedColumn(ColumnID($0), of: source) }
    try self.mark(
      marked, as: mark, inStage: window.options.indexOfEditedFigures, countsRows: indexes.contains(columnCount))
  }

  package func toggleSectionKey() throws {
    guard !grid.isEmpty, let column = window.column else { return }
    let marked = MarkedColumn(column, of: grid.relation)
    var keys = window.options.editedSort?.sectionKeys(in: grid.schema) ?? []
    if keys.contains(where: marked.isBehind(key:)) {
      keys.removeAll(where: marked.isBehind(key:))
    } else {
      keys.append(marked.key)
    }
    try changer.change { $0.setSectionKeys(keys) }
  }

  func listSourceColumns(for mark: PivotRole) throws {
    let terms = window.options.editedTerms
    let columns = source.table.schema.columnIDs.map { MarkedColumn($0, of: source) }
    let example = source.count > 0 ? source.table.row(at: source.rowIndex(at: 0)) : nil
    var lines = columns.map { marked in
      [
        marked.name, source.types[marked.column].kind.rawValue, Self.uses(of: marked, in: terms),
        example?[marked.column.index] ?? "",
      ]
    }
    if mark == .figure {
      lines.append(["(count of rows)", "", terms.figures.contains(Self.count) ? Self.count : "", ""])
    }
    let heads = ["column", "type", "used as", "example"]
    let table = MemoryTable(textColumns: heads, rows: lines)
    try panels.push(table, titled: "pivot: \(mark.rawValue)", role: .sourceColumns(mark)) { _ in }
  }

  private static let count: String = Aggregate.rowCount.name

  private var source: Relation { grid.result.source }

  /// Once other steps follow a pivot, a key for the rows starts a pivot of what is shown.
  func editsPivot(by mark: PivotRole) -> Bool {
    let steps = window.options.steps
    guard grid.result.pivot != nil, !steps.last.isEmpty else { return false }
    return mark != .rows || steps.indexOfPivotStage == steps.lastIndex
  }

  private static func uses(of marked: MarkedColumn, in terms: PivotTerms) -> String {
    let keys = [(PivotRole.rows, terms.rows), (.across, terms.across)].filter {
      $1.contains(where: marked.isBehind(key:))
    }
    return (keys.map(\.0.rawValue) + terms.figures.filter(marked.isBehind(figure:))).joined(separator: ", ")
  }

  private func mark(_ marked: [MarkedColumn], as mark: PivotRole, inStage stage: Int, countsRows: Bool = false) throws {
    try changer.change { options in
      options.editTerms(inStage: stage) { terms in
        switch mark {
        case .rows: Self.add(marked, to: &terms, keys: \.rows, others: \.across)
        case .across: Self.add(marked, to: &terms, keys: \.across, others: \.rows)
        case .figure: terms.figures += marked.compactMap { $0.figure(besides: terms.figures) }
        }
        if countsRows, !terms.figures.contains(Self.count) { terms.figures.append(Self.count) }
      }
    }
    window.selection = Selection()
    let hints = [
      ("pivot-rows", "rows"), ("pivot-across", "across"), ("pivot-figure", "figure"), ("next-function", "function"),
      ("next-period", "period"), ("unmark", "remove"),
    ]
    feedback.say(hints.map { "\(bindings.key(for: $0)) \($1)" }.joined(separator: "  "))
  }

  /// A column that is a key the other way moves over.
  private static func add(
    _ columns: [MarkedColumn], to terms: inout PivotTerms, keys: WritableKeyPath<PivotTerms, [String]>,
    others: WritableKeyPath<PivotTerms, [String]>
  ) {
    for column in columns where !terms[keyPath: keys].contains(where: column.isBehind(key:)) {
      let moved = terms[keyPath: others].firstIndex(where: column.isBehind(key:))
      let key = moved.map { terms[keyPath: others].remove(at: $0) } ?? column.key
      terms[keyPath: keys].append(key)
    }
  }
}
