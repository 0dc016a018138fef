import SheetBase
import SheetTable
import SheetValues

/// Where some new columns stand among those of a base, and room for them in all that a table says by column.
/// They follow the columns that the base had when they were added. Any that it gains later come after them.
struct InsertedColumns: Sendable {
  /// The indexes of their `ColumnID`s.
  let places: Range<Int>

  init(count: Int, after base: Schema) throws {
    places = base.columns.count..<base.columns.count + count
    guard places.upperBound <= Limit.columns else { throw Limit.overColumns }
  }

  func isOfBase(_ column: ColumnID) -> Bool { !places.contains(column.index) }

  /// Where a column of the base stands.
  func place(ofBase index: Int) -> Int { index < places.lowerBound ? index : index + places.count }

  /// Which column of the base stands there.
  func baseColumn(at column: ColumnID) -> ColumnID {
    column.index < places.lowerBound ? column : ColumnID(column.index - places.count)
  }

  /// Those of the base's columns, as the base counts them.
  func passedOn(_ bounds: [ScanRequest.Bounds]) -> [ScanRequest.Bounds] {
    bounds.filter { isOfBase($0.column) }.map { ScanRequest.Bounds(column: baseColumn(at: $0.column), keys: $0.keys) }
  }

  func widened(_ base: Extent) -> Extent {
    var extent = base
    extent.columns = max(base.columns, places.lowerBound) + places.count
    extent.footer = base.footer.map { widened($0, with: []) }
    return extent
  }

  /// The added cells that `cells` does not give are empty.
  func widened(_ row: Row, with cells: [String]) -> Row {
    let before = (0..<places.lowerBound).map { row[$0] }
    let padding = repeatElement("", count: places.count - cells.count)
    let after = (places.lowerBound..<max(row.count, places.lowerBound)).map { row[$0] }
    var wide = Row(number: row.number, cells: before + cells + padding + after)
    wide.details = shifted(row.details, by: place(ofBase:))
    wide.change = row.change
    guard !row.forms.isEmpty else { return wide }
    let absent = CellForm(.absent, depth: 0)
    wide.forms = row.forms + repeatElement(absent, count: max(0, places.lowerBound - row.forms.count))
    wide.forms.insert(contentsOf: places.map { _ in absent }, at: places.lowerBound)
    return wide
  }

  func widened(_ base: Schema, with added: [Column]) -> Schema {
    var columns = added
    for index in columns.indices where base.traits.isTyped && columns[index].path.isEmpty {
      columns[index].path = [columns[index].name]
    }
    var schema = base
    schema.columns.insert(contentsOf: columns, at: places.lowerBound)
    schema.lateColumnCount = schema.columns.count - places.upperBound
    // The totals of a pivot are no longer the last columns.
    schema.traits.totalColumns = 0
    // A column that comes late may have the name of an added one.
    for (index, name) in ColumnName.madeUnique(schema.columns.map(\.name)).enumerated().dropFirst(places.upperBound) {
      schema.columns[index].name = name
    }
    schema.titleRows = base.titleRows.map { widened($0, with: []) }
    schema.header = base.header.dropLast().map { widened($0, with: []) }
    if let last = base.header.last { schema.header.append(named(last, added.map(\.name))) }
    schema.headerMerges = base.headerMerges.map(widened).filter { !$0.isSingleCell }
    return schema
  }

  func widened(_ base: SheetDesign) -> SheetDesign {
    func shift(_ column: ColumnID) -> ColumnID { ColumnID(place(ofBase: column.index)) }
    var design = base
    design.merges = base.merges.map(widened).filter { !$0.isSingleCell }
    design.widths = shifted(base.widths, by: shift)
    design.numberFormats = shifted(base.numberFormats, by: shift)
    design.hiddenColumns = Set(base.hiddenColumns.map(shift))
    design.notes = shifted(base.notes) { Address(number: $0.number, column: shift($0.column)) }
    design.links = base.links.map { SheetDesign.Link(range: widened($0.range), target: $0.target) }
    design.columnGroups = base.columnGroups.map {
      SheetDesign.Group(members: widened($0.members), summary: place(ofBase: $0.summary), isCollapsed: $0.isCollapsed)
    }
    return design
  }

  /// The new names look like the one before them.
  private func named(_ header: Row, _ names: [String]) -> Row {
    var named = widened(header, with: names)
    var look = header.details[places.lowerBound - 1]
    look?.stored = nil
    look?.formula = nil
    look?.numberFormat = nil
    for place in places { named.details[place] = look }
    return named
  }

  private func widened(_ range: CellRange) -> CellRange {
    CellRange(numbers: range.numbers, columns: widened(range.columns))
  }

  /// Columns on both sides of the added ones are cut short, so as not to cover those.
  private func widened(_ columns: ClosedRange<Int>) -> ClosedRange<Int> {
    guard columns.lowerBound >= places.lowerBound else {
      return columns.lowerBound...min(columns.upperBound, places.lowerBound - 1)
    }
    return place(ofBase: columns.lowerBound)...place(ofBase: columns.upperBound)
  }

  private func shifted<Key, Value>(_ values: [Key: Value], by shift: (Key) -> Key) -> [Key: Value] {
    Dictionary(uniqueKeysWithValues: values.map { (shift($0), $1) })
  }
}
