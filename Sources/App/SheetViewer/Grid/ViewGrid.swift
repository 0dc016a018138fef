import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable

/// An answer as a grid of places: the head, the outline's lines and the footer, by the columns in view.
///
/// It looks at a growing table only in `refresh`, so that its counts hold still during a frame.
final class SheetView {
  enum Line: Equatable {
    case head(Int)
    case body(Outline.Line)
    case footer(Int)
  }

  let answer: Answer
  let options: ViewOptions
  let schema: Schema
  /// A workbook's title rows, and then the header.
  let head: [Row]
  let outline: Outline
  private(set) var extent: Extent
  private(set) var design: SheetDesign?
  private(set) var columns: [ColumnID] = []
  private(set) var footer: [Row] = []
  private(set) var positionCount: Int = 0
  private(set) var merges: MergeIndex = MergeIndex()
  let repeatColumns: Set<ColumnID>
  let widthRules: [ColumnID?: ViewOptions.Width]
  /// For a line and a column, whether the cell is the same as the one above.
  var repeats: [Place: Bool] = [:]
  private(set) lazy var typeNotices: [Notice] = projection.types.openChoices
  private var rows: [Int: Row] = [:]

  /// Throws for a column that the table lacks, unless its header may still be on its way.
  init(_ answer: Answer, options: ViewOptions, after earlier: SheetView? = nil, isLenient: Bool = false) throws {
    let table = answer.document.table
    let (schema, extent) = (table.schema, table.extent)
    (self.answer, self.options, self.schema, self.extent) = (answer, options, schema, extent)
    head = schema.titleRows + schema.header
    let isLenient = isLenient || schema.isProvisional || schema.columns.isEmpty
    func find(_ name: String) throws -> ColumnID? {
      isLenient
        ? try? schema.column(named: name, width: extent.columns) : try schema.column(named: name, width: extent.columns)
    }
    repeatColumns = Set(try options.mergeRepeats.compactMap(find))
    widthRules = try options.widths.reduce(into: [:]) { rules, rule in
      let column = try rule.target.flatMap(find)
      if column != nil || rule.target == nil { rules[column] = rule.size }
    }
    let shown = try options.shownColumns(of: table, isLenient: isLenient) ?? (0..<extent.columns).map(ColumnID.init)
    let hasSums = shown.contains {
      $0 != answer.projection.sections?.column && answer.projection.types[$0].kind == .number
    }
    outline = Outline(
      answer.projection, changed: answer.document.diff?.changedRows, options: options, hasFooters: hasSums)
    (columns, design) = (shown, table.design)
    if let earlier, earlier.table === table, earlier.options.merges == options.merges,
      earlier.design?.merges.count == design?.merges.count
    {
      merges = earlier.merges
    } else {
      merges = try mergeIndex()
    }
    refresh()
  }

  var document: Document { answer.document }
  var table: any Table { answer.document.table }
  var projection: Projection { answer.projection }

  /// The places of the rows between the head and the footer.
  var body: Range<Int> { head.count..<head.count + outline.count(positions: positionCount) }
  var rowCount: Int { body.upperBound + footer.count }
  var isEmpty: Bool { rowCount == 0 || columns.isEmpty }

  /// Whether more rows can come without a new answer.
  var isGrowing: Bool { projection.isWhole && extent.phase == .reading }

  /// Takes in what has been read since. Returns whether anything has changed.
  @discardableResult func refresh() -> Bool {
    let (before, latest) = (extent, table.design)
    extent = table.extent
    positionCount = projection.isWhole ? extent.rows : projection.count
    footer = extent.phase == .done ? projection.footer : []
    if extent.columns != before.columns {
      columns = (try? options.shownColumns(of: table, isLenient: true)) ?? (0..<extent.columns).map(ColumnID.init)
    }
    if latest?.merges.count != design?.merges.count {
      design = latest
      merges = (try? mergeIndex()) ?? merges
    }
    return extent != before
  }

  func line(_ place: Int) -> Line {
    place < head.count
      ? .head(place) : place < body.upperBound ? .body(outline[place - head.count]) : .footer(place - body.upperBound)
  }

  func position(at place: Int) -> Int? {
    if case .body(.row(let position)) = line(place) { position } else { nil }
  }

  func place(ofPosition position: Int) -> Int { head.count + outline.line(ofPosition: position) }

  func positions(in places: Range<Int>) -> Range<Int> {
    let lines = places.clamped(to: body)
    return outline.positions(ofLines: lines.lowerBound - head.count..<lines.upperBound - head.count)
  }

  func isBand(_ place: Int) -> Bool {
    guard !outline.isPlain else { return false }
    switch line(place) {
    case .body(.header), .body(.unchanged): return true
    default: return false
    }
  }

  func section(at place: Int) -> Int? { body.contains(place) ? outline.section(ofLine: place - head.count) : nil }

  /// Nil for a section's own lines, and for a row that can no longer be read.
  func row(at place: Int) -> Row? {
    switch line(place) {
    case .head(let index): head[ifPresent: index]
    case .footer(let index): footer[ifPresent: index]
    case .body(.row(let position)): row(atPosition: position)
    case .body: nil
    }
  }

  func row(atPosition position: Int) -> Row? {
    if let row = rows[position] { return row }
    let index = projection.rowIndex(at: position)
    guard var row = table.row(at: index) else { return nil }
    if let marks = document.marks { row.change = marks.change(ofNewRow: index, row) }
    if rows.count >= (columns.count > 500 ? 128 : 1024) { rows = rows.filter { abs($0.key - position) < 64 } }
    rows[position] = row
    return row
  }

  /// The source's row with this number, whether or not it is in view.
  func row(numbered number: Int) -> Row? {
    (head + footer).first { $0.number == number }
      ?? table.row(at: table.index(ofNumber: number)).flatMap { $0.number == number ? $0 : nil }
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
    return body.upperBound + (footer.firstIndex { $0.number >= number } ?? footer.count)
  }

  /// A region's corners in the source. Lines that are no rows stand for the rows that they head.
  func address(of region: Region) -> CellRange? {
    let covered = positions(in: region.rows)
    let first = row(at: region.first.row) ?? covered.first.flatMap(row(atPosition:))
    let last = row(at: region.last.row) ?? covered.last.flatMap(row(atPosition:))
    guard let first, let last, let left = columns[ifPresent: region.first.column],
      let right = columns[ifPresent: region.last.column]
    else {
      return nil
    }
    return CellRange(Address(number: first.number, column: left), Address(number: last.number, column: right))
  }

  /// As the options ask; else a workbook's own panes; else the header.
  var frozen: Pair<Int> {
    let (rows, columns) = (design?.frozenRows ?? 0, design?.frozenColumns ?? 0)
    return Pair(
      x: options.frozen.x ?? self.columns.prefix(columns).count { $0.index < columns },
      y: options.frozen.y ?? (rows > 0 ? place(ofNumber: rows + 1) : schema.titleRows.count > 3 ? 0 : head.count))
  }

  private func mergeIndex() throws -> MergeIndex {
    let own = design?.merges ?? []
    return MergeIndex(
      lenient: own.isEmpty && design == nil ? schema.headerMerges : own, preferring: try MergeIndex(options.merges))
  }
}
