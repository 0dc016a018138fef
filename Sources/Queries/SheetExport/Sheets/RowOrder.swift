import SheetBase

/// Puts a layout's lines, substitutes and merges among the drafts of a table's rows, which come in order.
struct RowOrder {
  typealias Take = (SheetPlan.RowPlace, [DraftCell]) throws -> Void

  private let columnCount: Int
  private let ownRowCount: Int
  private let headCount: Int
  private var merges: ArraySlice<ExportLayout.Merge>
  private var substitutes: ArraySlice<ExportLayout.Substitute>
  private var lines: ArraySlice<ExportLayout.Line>
  private let drafts: [Buffer<UInt8>]
  private var substituteDrafts: Bytes
  private var lineDrafts: Bytes
  /// Among the table's own rows, and among all.
  private var ownIndex: Int = 0
  private var index: Int = 0

  init(_ plan: SheetPlan, substitutes: Buffer<UInt8>, lines: Buffer<UInt8>) {
    columnCount = plan.columnCount
    ownRowCount = plan.survey.rows - plan.layout.lines.count
    headCount = plan.headCount
    merges = plan.layout.merges[...]
    self.substitutes = plan.layout.substitutes[...]
    self.lines = plan.layout.lines[...]
    drafts = [substitutes, lines]
    substituteDrafts = substitutes.contents
    lineDrafts = lines.contents
  }

  mutating func take(_ drafts: Bytes, _ body: Take) throws {
    var rest = drafts
    // A followed file may have grown since it was surveyed.
    while !rest.isEmpty, ownIndex < ownRowCount {
      var cells = (0..<columnCount).map { _ in DraftCell(taking: &rest) }
      while let substitute = substitutes.first, substitute.row == ownIndex {
        cells[substitute.column] = DraftCell(taking: &substituteDrafts)
        substitutes.removeFirst()
      }
      try takeLines(before: ownIndex, body)
      try give(cells, isHeader: index < headCount, to: body)
      ownIndex += 1
    }
  }

  mutating func takeLines(before row: Int, _ body: Take) throws {
    while let line = lines.first, line.before <= row {
      var cells = (0..<columnCount).map { _ in DraftCell(taking: &lineDrafts) }
      if line.runsAcross, !cells.isEmpty { cells[0].look.alignment = .left }
      try give(cells, isHeader: false, to: body)
      lines.removeFirst()
    }
  }

  private mutating func give(_ drafted: [DraftCell], isHeader: Bool, to body: Take) throws {
    var cells = drafted
    let starting = merges.prefix { $0.rows.lowerBound == index }
    for merge in starting { cells[merge.columns.lowerBound].look.stretch(over: merge) }
    try body(SheetPlan.RowPlace(index: index, isHeader: isHeader, merges: starting), cells)
    merges = merges.dropFirst(starting.count)
    index += 1
  }
}

extension ExportLayout {
  /// Counts its merges and frozen rows among all rows from now on. A text that runs across takes `width` columns.
  mutating func makeRoomForLines(spanning width: Int) {
    guard !lines.isEmpty else { return }
    func place(of row: Int) -> Int { row + lines.indices.firstIndex { lines[$0].before > row } }
    // A merge that a line cuts would hide that line.
    let moved = merges.map {
      Merge(rows: place(of: $0.rows.lowerBound)..<place(of: $0.rows.upperBound - 1) + 1, columns: $0.columns)
    }
    let whole = zip(merges, moved).filter { $0.rows.count == $1.rows.count }.map(\.1)
    let across = lines.enumerated().filter { $1.runsAcross && width > 1 }.map {
      Merge(rows: $1.before + $0..<$1.before + $0 + 1, columns: 0..<width)
    }
    let frozen = frozenRows > 0 ? place(of: frozenRows - 1) + 1 : 0
    merges = (whole + across).sorted {
      ($0.rows.lowerBound, $0.columns.lowerBound) < ($1.rows.lowerBound, $1.columns.lowerBound)
    }
    frozenRows = frozen
  }
}
