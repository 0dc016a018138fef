import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable

/// A query's result as a grid of places: the head, the outline's lines, the footer and the notes, by the columns in view.
///
/// It looks at a growing table only in `refresh`, so that its counts hold still during a frame.
final class ViewGrid {
  enum Line: Equatable {
    case head(Int)
    case body(Outline.Line)
    case footer(Int)
    case note(Int)
  }

  /// More title rows than this would leave too little room if they were frozen with the header.
  private static let mostFrozenTitles: Int = 3

  let result: QueryResult
  let options: ViewOptions
  /// A workbook's title rows, and then the header.
  let head: [Row]
  let outline: Outline
  let repeatColumns: Set<ColumnID>
  /// Nil stands for the columns that have no rule of their own.
  let widthRules: [ColumnID?: ViewOptions.Width]
  private(set) var schema: Schema
  private(set) var extent: Extent
  private(set) var design: SheetDesign?
  private(set) var columns: [ColumnID]
  private(set) var footer: [Row] = []
  private(set) var notes: [Row] = []
  private(set) var positionCount: Int = 0
  private(set) var merges: MergeIndex = MergeIndex()
  private(set) lazy var typeNotices: [Notice] = projection.types.openChoices
  private var recentRows: [Int: Row] = [:]
  private var knownRepeats: [Place: Bool] = [:]

  /// Throws for a column that the table lacks, unless its header may still be on its way.
  init(_ result: QueryResult, options: ViewOptions, after earlier: ViewGrid? = nil, isLenient: Bool = false) throws {
    let table = result.table
    let projection = result.projection
    self.result = result
    self.options = options
    extent = table.extent
    design = table.design
    let schema = table.schema
    self.schema = schema
    head = schema.titleRows + schema.header
    let isLenient = isLenient || schema.isProvisional || schema.columns.isEmpty
    repeatColumns = Set(try schema.columns(named: options.mergeRepeats, isLenient: isLenient))
    widthRules = try Self.widthRules(of: options, in: schema, isLenient: isLenient)
    columns = try options.shownColumns(of: table, isLenient: isLenient) ?? schema.columnIDs
    let hasSums = columns.contains { $0 != projection.sections?.column && projection.types[$0].kind == .number }
    outline = Outline(projection, changed: result.document.diff?.changedRows, options: options, hasFooters: hasSums)
    if let earlier, hasSameMerges(as: earlier) { merges = earlier.merges } else { merges = try mergeIndex() }
    refresh()
  }

  var document: Document { result.document }
  var table: any Table { result.table }
  var projection: Projection { result.projection }
  var query: Query { result.query }

  /// The places of the rows between the head and the footer.
  var body: Range<Int> { head.count..<head.count + outline.count(positions: positionCount) }
  /// The place after the table's last row. The notes start there.
  var tableEnd: Int { body.upperBound + footer.count }
  var rowCount: Int { tableEnd + notes.count }
  var isEmpty: Bool { rowCount == 0 || columns.isEmpty }

  /// Whether more rows can come without a new result.
  var isGrowing: Bool { projection.isWhole && extent.phase == .reading }

  /// Whether rows are expected to keep coming.
  var isFollowed: Bool { extent.isOpenPipe || (extent.phase != .done && options.liveness == .follow) }

  /// Whether rows are marked by how they differ from another table's, or from an earlier version's.
  var isCompared: Bool { document.diff != nil || document.marks != nil }

  /// As the options ask; else a workbook's own panes; else the header.
  var frozen: Pair<Int> {
    let statedColumns = design?.frozenColumns ?? 0
    let ownColumns = columns.prefix(statedColumns).count { $0.index < statedColumns }
    return Pair(x: options.frozen.x ?? ownColumns, y: options.frozen.y ?? ownFrozenRows)
  }

  /// Takes in what has been read since. Returns whether anything has changed.
  @discardableResult func refresh() -> Bool {
    let before = extent
    let latestDesign = table.design
    extent = table.extent
    positionCount = projection.isWhole ? extent.rows : projection.count
    footer = extent.phase == .done ? projection.footer : []
    notes = options.isBare ? [] : extent.notes
    if extent.columns > schema.columns.count {
      schema = table.schema
      columns = (try? options.shownColumns(of: table, isLenient: true)) ?? schema.columnIDs
    }
    if latestDesign?.merges.count != design?.merges.count {
      design = latestDesign
      merges = (try? mergeIndex()) ?? merges
    }
    return extent != before
  }

  /// Nil for a name that the table lacks.
  func column(named name: String?) -> ColumnID? { name.flatMap { try? schema.column(named: $0) } }

  // MARK: Places

  func line(_ place: Int) -> Line {
    if place < head.count { return .head(place) }
    if !notes.isEmpty, place >= tableEnd { return .note(place - tableEnd) }
    let bodyEnd = body.upperBound
    return place < bodyEnd ? .body(outline[place - head.count]) : .footer(place - bodyEnd)
  }

  func position(at place: Int) -> Int? {
    if case .body(.row(let position)) = line(place) { position } else { nil }
  }

  func place(ofPosition position: Int) -> Int { head.count + outline.line(ofPosition: position) }

  func positions(in places: Range<Int>) -> Range<Int> {
    let lines = places.clamped(to: body)
    return outline.positions(ofLines: lines.lowerBound - head.count..<lines.upperBound - head.count)
  }

  /// The position of the row at `place`, or of the first that a section's line there stands for.
  func firstPosition(at place: Int) -> Int { positions(in: place..<place + 1).lowerBound }

  /// Whether the line is one cell as wide as the screen. A workbook's notes keep to their cells.
  func runsAcross(_ place: Int) -> Bool { isBand(place) || (!notes.isEmpty && design == nil && place >= tableEnd) }

  /// Whether the line is a section's header, or a folded run.
  func isBand(_ place: Int) -> Bool {
    guard !outline.isPlain else { return false }
    switch line(place) {
    case .body(.header), .body(.unchanged): return true
    default: return false
    }
  }

  func section(at place: Int) -> Int? { body.contains(place) ? outline.section(ofLine: place - head.count) : nil }

  func place(ofSection section: Int) -> Int { head.count + outline.header(of: section) }

  /// The lines that a pinned section header covers above the row at `place`.
  func pinnedHeight(above place: Int, on axis: Axis) -> Int {
    guard let header = section(at: place).map(place(ofSection:)), header != place, header >= axis.frozen else {
      return 0
    }
    let height = axis.distance(over: header..<header + 1)
    return axis.window > height + axis.rules.gap ? height : 0
  }

  // MARK: Rows

  /// Nil for a section's own lines, and for a row that can no longer be read.
  func row(at place: Int) -> Row? {
    switch line(place) {
    case .head(let index): head[ifPresent: index]
    case .footer(let index): footer[ifPresent: index]
    case .note(let index): design == nil ? nil : notes[ifPresent: index]
    case .body(.row(let position)): row(atPosition: position)
    case .body: nil
    }
  }

  func row(atPosition position: Int) -> Row? {
    if let row = recentRows[position] { return row }
    let index = projection.rowIndex(at: position)
    guard var row = table.row(at: index) else { return nil }
    if let marks = document.marks { row.change = marks.change(ofNewRow: index, row) }
    let areRowsHuge = columns.count > 500
    if recentRows.count >= (areRowsHuge ? 128 : 1024) { recentRows = recentRows.filter { abs($0.key - position) < 64 } }
    recentRows[position] = row
    return row
  }

  /// The source's row with this number, whether or not it is in view.
  func row(numbered number: Int) -> Row? {
    if let outer = (head + footer + notes).first(where: { $0.number == number }) { return outer }
    let row = table.row(at: table.index(ofNumber: number))
    return row?.number == number ? row : nil
  }

  /// The position of the row with this number; where it is not in view, of the next one that is.
  func position(ofNumber number: Int) -> Int {
    min(positionCount, projection.position(ofRow: table.index(ofNumber: number)))
  }

  /// The same as a place, which is `rowCount` past the end.
  func place(ofNumber number: Int) -> Int {
    if let index = head.firstIndex(where: { $0.number >= number }) { return index }
    let position = position(ofNumber: number)
    guard position == positionCount else { return place(ofPosition: position) }
    return body.upperBound + ((footer + notes).firstIndex { $0.number >= number } ?? footer.count + notes.count)
  }

  /// A region's corners in the source. Lines that are no rows stand for the rows that they head.
  func address(of region: Region) -> CellRange? {
    let covered = positions(in: region.rows)
    guard let first = row(at: region.first.row) ?? covered.first.flatMap(row(atPosition:)),
      let last = row(at: region.last.row) ?? covered.last.flatMap(row(atPosition:)),
      let left = columns[ifPresent: region.first.column],
      let right = columns[ifPresent: region.last.column]
    else { return nil }
    return CellRange(Address(number: first.number, column: left), Address(number: last.number, column: right))
  }

  /// Whether a cell is filled, and the same as the one above it.
  func repeatsAbove(_ place: Place) -> Bool {
    guard body.contains(place.row), body.contains(place.row - 1) else { return false }
    if let known = knownRepeats[place] { return known }
    func unmergedText(at place: Place) -> String {
      guard statedMerge(at: place) == nil else { return "" }
      return row(at: place.row)?[columns[place.column].index].trimmed ?? ""
    }
    let above = unmergedText(at: Place(row: place.row - 1, column: place.column))
    let isSame = !above.isEmpty && above == unmergedText(at: place)
    if knownRepeats.count > 200_000 { knownRepeats = [:] }
    knownRepeats[place] = isSame
    return isSame
  }

  private var ownFrozenRows: Int {
    let stated = design?.frozenRows ?? 0
    guard stated > 0 else { return schema.titleRows.count > Self.mostFrozenTitles ? 0 : head.count }
    // In another order, the rows that the author froze are no longer at the top.
    guard projection.order == nil else { return head.count { $0.number <= stated } }
    return place(ofNumber: stated + 1)
  }

  private func hasSameMerges(as other: ViewGrid) -> Bool {
    other.table === table && other.options.merges == options.merges
      && other.design?.merges.count == design?.merges.count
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
