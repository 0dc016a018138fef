import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable
import SheetValues

/// A result as a grid of places: the head, the body's lines, the footer and the notes, by the columns in view.
///
/// It looks at a growing table only in `refresh`, so that its counts hold still during a frame.
package final class ViewGrid {
  package enum Line: Equatable {
    case head(Int)
    case body(BodyLines.Line)
    case footer(Int)
    case note(Int)
  }

  /// More title rows than this would leave too little room if they were frozen with the header.
  private static let mostFrozenTitles: Int = 3
  private static let mostDoubtedColumns: Int = 5
  private static let rowsThatSetThePattern: Int = 30

  package let result: QueryResult
  package let options: ViewOptions
  /// A workbook's title rows, and then the header.
  package private(set) var head: [Row]
  package private(set) var bodyLines: BodyLines
  /// Nil unless the sheet is shown as it is, and has more in its body than the records of one table.
  package private(set) var report: Report?
  package private(set) var rowGroups: [SheetDesign.Group]
  /// For rows of a long report that have been on screen, the place of the heading above each.
  var headingsByPlace: [Int: Int?] = [:]
  let sectionFooters: SectionFooters
  let repeatColumns: Set<ColumnID>
  let blockColumns: Set<ColumnID>
  package let shadedColumns: Set<ColumnID>
  package let shading: Shading
  /// Nil stands for the columns that have no rule of their own.
  package let widthRules: [ColumnID?: ViewOptions.Width]
  package private(set) var schema: Schema
  package private(set) var extent: Extent
  package private(set) var design: SheetDesign?
  package private(set) var columns: [ColumnID]
  package private(set) var footer: [Row] = []
  package private(set) var notes: [Row] = []
  package private(set) var positionCount: Int = 0
  package private(set) var merges: MergeIndex = MergeIndex()
  /// Whether its first rows have fills or blocks of their own, among which stripes would only confuse.
  package private(set) lazy var hasPattern: Bool =
    !blockColumns.isEmpty || !shadedColumns.isEmpty || startsWithFillsOrTallMerges
  /// The doubts about the types of its first few doubtful columns, whether or not anything is computed from those.
  package private(set) lazy var typeNotices: [Notice] = relation.types.openChoices
  package private(set) lazy var noticesOfShading: [Notice] = typeNotices(of: shadedColumns.sorted())
  package let recentRows: RecentRows
  package let links: LinkIndex = LinkIndex()
  let equalCells: EqualCells = EqualCells()

  /// Throws for a column that the table lacks, unless its header may still be on its way.
  package init(_ result: QueryResult, options: ViewOptions, after earlier: ViewGrid? = nil, isLenient: Bool = false)
    throws
  {
    let table = result.table
    self.result = result
    self.options = options
    extent = table.extent
    design = table.design
    let schema = table.schema
    self.schema = schema
    head = schema.titleRows + schema.header
    let awaitsColumns =
      schema.isProvisional || schema.columns.isEmpty || !options.steps.shapingSteps.equals(result.steps.shapingSteps)
    let isLenient = isLenient || awaitsColumns
    recentRows = RecentRows(of: result, schema: schema)
    shadedColumns = Set(try result.shown.columns(charted: options.shade, isLenient: isLenient))
    shading = earlier?.shading ?? Shading()
    // A chart is made later, but its columns are checked now.
    _ = try result.shown.columns(charted: options.plot + [options.against].compactMap(\.self), isLenient: isLenient)
    blockColumns = Set(try schema.columns(named: options.mergeBlocks, isLenient: isLenient))
    let repeats = try schema.columns(named: options.mergeRepeats, isLenient: isLenient)
    repeatColumns = Set(repeats + schema.columnIDs.prefix(schema.traits.keyColumns)).subtracting(blockColumns)
    widthRules = try Self.widthRules(of: options, in: schema, isLenient: isLenient)
    columns = try options.shownColumns(of: table, isLenient: isLenient) ?? schema.columnIDs
    sectionFooters = SectionFooters(result, columns: columns)
    report = result.shownReport
    rowGroups = result.rowGroups
    bodyLines = BodyLines(result, options: options, groups: rowGroups, footerLines: sectionFooters.lines.count)
    if let earlier, hasSameMerges(as: earlier) { merges = earlier.merges } else { merges = try mergeIndex() }
    refresh()
  }

  package var document: Document { result.document }
  package var table: any Table { result.table }
  package var relation: Relation { result.relation }
  package var steps: StepList { result.steps }

  /// The places of the rows between the head and the footer.
  package var body: Range<Int> { head.count..<head.count + bodyLines.count(positions: positionCount) }
  /// The place after the table's last row. The notes start there.
  package var tableEnd: Int { body.upperBound + footer.count }
  package var rowCount: Int { tableEnd + notes.count }
  package var isEmpty: Bool { rowCount == 0 || columns.isEmpty }

  /// Whether more rows can come without a new result.
  package var isGrowing: Bool { relation.isWhole && extent.phase == .reading }

  /// Whether rows are expected to keep coming.
  package var isFollowed: Bool { extent.isOpenPipe || (extent.phase != .done && options.liveness == .follow) }

  /// Whether the newest rows are expected first, as under a descending sort by time.
  package var growsAtTop: Bool { options.growsAtTop }

  /// Whether its cells are those of a workbook's sheet, at their own addresses.
  package var showsSheet: Bool {
    document.book != nil && options.steps.steps.allSatisfy { $0.kind.effect == .choosesRows || $0 is AddStep }
  }

  /// Whether rows are marked by how they differ from another table's, or from an earlier version's.
  package var isCompared: Bool { showsOldValues || result.marks != nil }
  /// Whether a changed cell is drawn with what it was.
  package var showsOldValues: Bool { result.diff != nil || !options.reading.edits.isEmpty }

  /// As the options ask; else a workbook's own panes; else the header, and a report's labels.
  package var frozen: Pair<Int> {
    let statedColumns = max(design?.frozenColumns ?? schema.traits.keyColumns, labelColumnCount)
    let ownColumns = columns.prefix(statedColumns).count { $0.index < statedColumns }
    return Pair(x: options.frozen.x ?? ownColumns, y: options.frozen.y ?? ownFrozenRows)
  }

  /// How many of the last columns and rows stay in view.
  package var pinned: Pair<Int> {
    let totals = columns.reversed().prefix(while: schema.isTotal)
    return Pair(x: totals.count, y: schema.traits.pinsFooter && notes.isEmpty ? footer.count : 0)
  }

  /// Takes in what has been read since. Returns whether anything has changed.
  @discardableResult package func refresh() -> Bool {
    let before = extent
    extent = table.extent
    let latestDesign = table.design
    positionCount = relation.isWhole ? extent.rows : relation.count
    footer = extent.phase == .done ? relation.footer : []
    notes = options.isBare ? [] : extent.notes
    if extent.columns > schema.columns.count {
      schema = table.schema
      head = schema.titleRows + schema.header
      columns = (try? options.shownColumns(of: table, isLenient: true)) ?? schema.columnIDs
      if design == nil { merges = (try? mergeIndex()) ?? merges }
    }
    let hasOtherMerges = latestDesign?.merges.count != design?.merges.count
    design = latestDesign
    if hasOtherMerges { merges = (try? mergeIndex()) ?? merges }
    if extent != before { equalCells.forget() }
    if extent.phase != before.phase, relation.isWhole, schema.report != nil || design != nil {
      report = result.shownReport
      rowGroups = result.rowGroups
      bodyLines = BodyLines(result, options: options, groups: rowGroups, footerLines: sectionFooters.lines.count)
    }
    // A workbook's conditional formats, like its merges, come at its end.
    if design != nil, extent.phase != before.phase { recentRows.forget() }
    return extent != before
  }

  /// The doubts about the types of the first few of `columns` that have any.
  package func typeNotices(of columns: [ColumnID]) -> [Notice] {
    let types = relation.types
    let notices = columns.lazy.map { [schema] in types.guess($0).notices(column: schema[$0].name) }
    return notices.filter { !$0.isEmpty }.prefix(Self.mostDoubtedColumns).flatMap { $0 }
  }

  /// Nil for a name that the table lacks.
  package func column(named name: String?) -> ColumnID? { name.flatMap { try? schema.column(named: $0) } }

  /// As an option's value has it.
  package func writtenName(of column: ColumnID) -> String { ColumnName.written(schema[column].name) }

  // MARK: Places

  package func line(_ place: Int) -> Line {
    if place < head.count { return .head(place) }
    if !notes.isEmpty, place >= tableEnd { return .note(place - tableEnd) }
    let bodyEnd = body.upperBound
    return place < bodyEnd ? .body(bodyLines[place - head.count]) : .footer(place - bodyEnd)
  }

  package func position(at place: Int) -> Int? {
    if case .body(.row(let position)) = line(place) { position } else { nil }
  }

  package func place(ofPosition position: Int) -> Int { head.count + bodyLines.line(ofPosition: position) }

  package func positions(in places: Range<Int>) -> Range<Int> {
    let lines = places.clamped(to: body)
    return bodyLines.positions(ofLines: lines.lowerBound - head.count..<lines.upperBound - head.count)
  }

  /// The position of the row at `place`, or of the first that a section's line there stands for.
  package func firstPosition(at place: Int) -> Int { positions(in: place..<place + 1).lowerBound }

  /// Whether the line is one cell as wide as the screen. A workbook's notes keep to their cells.
  package func runsAcross(_ place: Int) -> Bool {
    isBand(place) || isHeading(place) || isNamedFigure(place) || (!notes.isEmpty && design == nil && place >= tableEnd)
  }

  /// Whether the line is a section's header, or a folded run.
  package func isBand(_ place: Int) -> Bool {
    guard !bodyLines.isPlain else { return false }
    switch line(place) {
    case .body(.header), .body(.unchanged): return true
    default: return false
    }
  }

  package func section(at place: Int) -> Int? {
    body.contains(place) ? bodyLines.section(ofLine: place - head.count) : nil
  }

  package func place(ofSection section: Int) -> Int { head.count + bodyLines.header(of: section) }

  /// The place of the section's header, or of the heading, that stays in view over the line at `place`.
  package func pinnedBand(over place: Int) -> Int? {
    section(at: place).map(self.place(ofSection:)) ?? heading(over: place)
  }

  package func isSpacer(_ place: Int) -> Bool {
    if case .body(.spacer) = line(place) { true } else { false }
  }

  /// The lines that a pinned band covers above the row at `place`.
  package func pinnedHeight(above place: Int, on axis: Axis) -> Int {
    guard let header = pinnedBand(over: place), header != place, header >= axis.frozen else {
      return 0
    }
    let height = axis.distance(over: header..<header + 1)
    return axis.hasRoom(under: height) ? height : 0
  }

  /// How many columns there are up to the labels of a wide sheet whose rows mean nothing without those.
  private var labelColumnCount: Int {
    let (mostBeforeLabels, leastFigures) = (2, 4)
    let isLaidOut = report != nil || (design != nil && schema.header.isEmpty && steps.steps.isEmpty)
    guard isLaidOut, design?.frozenColumns ?? 0 == 0, !options.isBare, report?.hasTablesSideBySide != true,
      let labels = schema.columns.prefix(mostBeforeLabels + 1).firstIndex(where: { $0.guess.basis != .nothing }),
      schema.columns[labels].type.kind == .text,
      schema.columns.count(where: { $0.type.kind == .number }) >= leastFigures
    else { return 0 }
    return labels + 1
  }

  private var startsWithFillsOrTallMerges: Bool {
    guard design != nil else { return false }
    let rows = (0..<min(extent.rows, Self.rowsThatSetThePattern)).compactMap(table.row)
    let hasFills = !options.isPlain && rows.contains { $0.details.values.contains { $0.visibleFill != nil } }
    let firstNumber = rows.first?.number ?? 0
    return hasFills || merges.merges.contains { $0.numbers.count > 1 && $0.first.number >= firstNumber }
  }

  private var ownFrozenRows: Int {
    let stated = design?.frozenRows ?? 0
    guard stated > 0 else { return schema.titleRows.count > Self.mostFrozenTitles ? 0 : head.count }
    // In another order, the rows that the author froze are no longer at the top.
    guard relation.order == nil else { return head.count { $0.number <= stated } }
    return place(ofNumber: stated + 1)
  }

  private func hasSameMerges(as other: ViewGrid) -> Bool {
    other.table === table && other.options.merges == options.merges
      && other.design?.merges.count == design?.merges.count && other.schema.headerMerges == schema.headerMerges
  }

  private func mergeIndex() throws -> MergeIndex {
    MergeIndex(lenient: design?.merges ?? schema.headerMerges, preferring: try MergeIndex(options.merges))
  }

  private static func widthRules(of options: ViewOptions, in schema: Schema, isLenient: Bool) throws
    -> [ColumnID?: ViewOptions.Width]
  {
    var rules: [ColumnID?: ViewOptions.Width] = [:]
    for rule in options.widths {
      guard let name = rule.target else {
        rules[nil] = rule.size
        continue
      }
      for column in try schema.columns(named: [name], isLenient: isLenient) { rules[column] = rule.size }
    }
    return rules
  }
}

extension Schema {
  /// Whether it is one of a pivot's last columns, which add up the others.
  package func isTotal(_ column: ColumnID) -> Bool { column.index >= columns.count - traits.totalColumns }
}

extension ViewOptions {
  package var growsAtTop: Bool { liveness == .follow && steps.sort?.keys.first?.isDescending ?? false }
}
