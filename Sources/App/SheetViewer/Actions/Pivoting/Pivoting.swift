import SheetBase
import SheetLayout
import SheetOptions
import SheetPivot
import SheetPlatform
import SheetQuery
import SheetTable

/// Marking columns as the keys and figures of a pivot, or of sections.
struct Pivoting: Actions {
  enum Mark: String {
    case rows, across, figure
  }

  unowned let workspace: Workspace

  /// A pivot no longer shows the columns of its source, so there they are chosen from a list.
  func mark(as mark: Mark) throws {
    if case .sourceColumns = window.role { return try markListedColumn(as: mark) }
    guard !grid.isEmpty else { return }
    guard grid.result.pivot == nil else { return try listSourceColumns(for: mark) }
    let isSelected = window.selection.active?.mode == .columns
    let places = isSelected ? window.regions.flatMap(\.columns) : [window.cursor.column]
    try self.mark(places.map { grid.columns[$0] }, as: mark)
  }

  /// The list's last line stands for the count of rows.
  func markListedColumn(as mark: Mark) throws {
    let indexes = chosenRowIndexes
    guard !indexes.isEmpty else { return }
    workspace.panels.close()
    let columnCount = source.table.schema.columns.count
    try self.mark(
      indexes.filter { $0 < columnCount }.map(ColumnID.init), as: mark, countsRows: indexes.contains(columnCount))
  }

  func toggleSectionKey() throws {
    guard !grid.isEmpty, let column = window.column else { return }
    let marked = MarkedColumn(column, of: grid.relation)
    var keys = window.options.query.groupKeys(in: grid.schema)
    if keys.contains(where: marked.isBehind(key:)) {
      keys.removeAll(where: marked.isBehind(key:))
    } else {
      keys.append(marked.key)
    }
    try workspace.changing.change { $0.setSectionKeys(keys) }
  }

  func listSourceColumns(for mark: Mark) throws {
    let query = window.options.query
    let columns = source.table.schema.columnIDs.map { MarkedColumn($0, of: source) }
    let example = source.count > 0 ? source.table.row(at: source.rowIndex(at: 0)) : nil
    var lines = columns.map { marked in
      [
        marked.name, source.types[marked.column].kind.rawValue, Self.uses(of: marked, in: query),
        example?[marked.column.index] ?? "",
      ]
    }
    if mark == .figure {
      lines.append(["(count of rows)", "", query.aggregates.contains(Self.count) ? Self.count : "", ""])
    }
    let heads = ["column", "type", "used as", "example"]
    let table = MemoryTable(columns: heads.map { ($0, .text) }, rows: lines)
    try workspace.panels.push(table, titled: "pivot: \(mark.rawValue)", role: .sourceColumns(mark)) { _ in }
  }

  private static var count: String { Aggregate(.count, of: nil).name }

  private var source: Relation { grid.result.source }

  private static func uses(of marked: MarkedColumn, in query: Query) -> String {
    let keys = [(Mark.rows, query.pivot), (.across, query.across)].filter { $1.contains(where: marked.isBehind(key:)) }
    return (keys.map(\.0.rawValue) + query.aggregates.filter(marked.isBehind(figure:))).joined(separator: ", ")
  }

  private func mark(_ columns: [ColumnID], as mark: Mark, countsRows: Bool = false) throws {
    let marked = columns.map { MarkedColumn($0, of: source) }
    try workspace.changing.change { options in
      switch mark {
      case .rows: Self.add(marked, to: &options.query, keys: \.pivot, others: \.across)
      case .across: Self.add(marked, to: &options.query, keys: \.across, others: \.pivot)
      case .figure: options.query.aggregates += marked.compactMap { $0.figure(besides: options.query.aggregates) }
      }
      if countsRows, !options.query.aggregates.contains(Self.count) { options.query.aggregates.append(Self.count) }
    }
    window.selection = Selection()
    let hints = [
      ("pivot-rows", "rows"), ("pivot-across", "across"), ("pivot-figure", "figure"), ("next-function", "function"),
      ("next-period", "period"), ("unmark", "remove"),
    ]
    say(hints.map { "\(key(for: $0)) \($1)" }.joined(separator: "  "))
  }

  /// A column that is a key the other way moves over.
  private static func add(
    _ columns: [MarkedColumn], to query: inout Query, keys: WritableKeyPath<Query, [String]>,
    others: WritableKeyPath<Query, [String]>
  ) {
    for column in columns where !query[keyPath: keys].contains(where: column.isBehind(key:)) {
      let moved = query[keyPath: others].firstIndex(where: column.isBehind(key:))
      let key = moved.map { query[keyPath: others].remove(at: $0) } ?? column.key
      query[keyPath: keys].append(key)
    }
  }
}

extension Actions {
  /// The table's indexes of the selected rows, or else of the cursor's.
  var chosenRowIndexes: [Int] {
    let positions = window.chosenRegions.map { grid.positions(in: $0.rows) }
    return positions.joinedWhereTouching.joined().map(grid.relation.rowIndex)
  }
}
