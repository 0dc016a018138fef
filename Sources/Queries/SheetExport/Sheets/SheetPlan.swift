import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// A cell of the table, as a format is given it.
struct SourceCell {
  var value: CellValue
  /// As it is shown.
  var text: Bytes
  var look: CellLook
  var type: ValueType
  /// Whether its file holds the value itself, and not just a spelling of it.
  var isStored: Bool = false
  /// The code of its own, in a workbook.
  var numberFormat: String?

  mutating func makeHeading() {
    value = .text(text)
    look.isBold = true
  }
}

/// Turns cells into one format's drafts. Each thread has its own.
protocol CellDrafter: SendableMetatype {
  init()
  /// The result lives until the next call.
  func draft(_ cell: SourceCell) -> DraftCell
}

/// An export whose size and layout are settled, for the formats that have merges and frozen panes.
struct SheetPlan: Sendable {
  struct RowPlace {
    /// Among the rows of the output.
    let index: Int
    let isHeader: Bool
    /// Those that start in it.
    let merges: ArraySlice<ExportLayout.Merge>
  }

  let survey: SheetSurvey
  /// It fits the sheet.
  let layout: ExportLayout
  private let export: Export
  private let columns: [ColumnID]
  private let types: [ValueType]
  private let schema: Schema
  private let hasLooks: Bool

  init(_ given: Export, _ work: WorkHandle) throws {
    let table = given.relation.table
    var survey = try SheetSurvey(of: given, work)
    if given.format == .xlsx { try WorkbookLimit.check(survey) }
    export = given
    schema = table.schema
    hasLooks = table.design != nil
    columns = given.columns ?? survey.widths.indices.map(ColumnID.init)
    types = columns.map { given.relation.types[$0] }
    var layout = try given.layout(given, work)
    let merges = layout.merges + Self.groups(in: given.header, over: columns, schema)
    layout.merges = merges.fitting(rows: survey.rows, columns: columns.count)
    layout.frozenRows = layout.frozenRows.clamped(0, survey.rows)
    layout.frozenColumns = layout.frozenColumns.clamped(0, columns.count)
    layout.substitutes.removeAll { $0.column >= survey.widths.count }
    layout.substitutes.sort { $0.row < $1.row }
    survey.add(layout.substitutes, of: schema)
    survey.add(layout.lines)
    if given.format == .xlsx { try WorkbookLimit.check(survey) }
    // A spreadsheet lets a text run on by itself.
    layout.makeRoomForLines(spanning: given.format == .html ? columns.count : 1)
    self.survey = survey
    self.layout = layout
  }

  var columnCount: Int { columns.count }
  private var headerCount: Int { export.header.count }
  /// The header's rows, and the titles above them.
  var headCount: Int { headerCount == 0 ? 0 : headerCount + layout.lines.count { $0.before < headerCount } }

  /// Each run of columns under one group's name.
  private static func groups(in header: [Row], over columns: [ColumnID], _ schema: Schema) -> [ExportLayout.Merge] {
    schema.headerMerges.flatMap { merge -> [ExportLayout.Merge] in
      let rows = header.indices.filter { merge.numbers.contains(header[$0].number) }
      guard let top = rows.first else { return [] }
      let runs = columns.indices.split { !merge.columns.contains(columns[$0].index) }
      return runs.map { ExportLayout.Merge(rows: top..<top + rows.count, columns: $0.startIndex..<$0.endIndex) }
    }
  }

  /// Gives each row in order, one at a time.
  func forEachRow<Drafter: CellDrafter>(
    draftedBy _: Drafter.Type, _ work: WorkHandle,
    _ body: @Sendable (RowPlace, [DraftCell]) throws -> Void
  ) throws {
    let order = Locked(RowOrder(self, substitutes: draftSubstitutes(by: Drafter()), lines: draftLines(by: Drafter())))
    let take: @Sendable (Bytes) throws -> Void = { drafts in try order.with { try $0.take(drafts, body) } }
    try draft(export.header, isHeader: true, by: Drafter(), emit: take)
    let table = export.relation.table
    try export.relation.render(
      columns: export.columns, work, state: { (drafter: Drafter(), scratch: Buffer<UInt8>()) },
      encode: { state, block, row, output in
        let decorations = layout.decorate.flatMap { decorate in
          table.row(at: block.firstRow + row).map { decorate($0, columns) }
        }
        let details = hasLooks && decorations == nil ? table.row(at: block.firstRow + row)?.details : nil
        for field in columns.indices {
          let column = columns[field].index
          let detail = decorations?[field].detail ?? details?[column]
          let cell = cell(block, row: row, column: column, type: types[field], detail: detail, state.scratch)
          Self.append(cell, with: decorations?[field], by: state.drafter, to: output)
        }
      }, emit: take)
    try draft(export.footer ?? export.relation.footer, isHeader: false, by: Drafter(), emit: take)
    try order.with { try $0.takeLines(before: .max, body) }
  }

  private static func append(
    _ cell: SourceCell, with decoration: ExportLayout.Decoration?, by drafter: some CellDrafter,
    to output: Buffer<UInt8>
  ) {
    var draft = drafter.draft(cell)
    guard let decoration, decoration.note != nil || decoration.link != nil else { return draft.append(to: output) }
    // Any other link might run a program, or name a place that the copy lacks.
    let link = decoration.link.flatMap {
      ["http://", "https://", "mailto:"].contains(where: $0.lowercased().hasPrefix) ? $0 : nil
    }
    (decoration.note ?? "").withBytes { note in
      (link ?? "").withBytes { link in
        (draft.note, draft.link) = (note, link)
        draft.append(to: output)
      }
    }
  }

  private func draftLines(by drafter: some CellDrafter) -> Buffer<UInt8> {
    let block = Block(layout.lines.map(\.content), of: schema)
    let (output, scratch) = (Buffer<UInt8>(), Buffer<UInt8>())
    for (row, line) in layout.lines.enumerated() {
      for field in columns.indices {
        let column = line.runsAcross ? field : columns[field].index
        let type = line.runsAcross ? .text : types[field]
        drafter.draft(cell(block, row: row, column: column, type: type, detail: line.content.details[column], scratch))
          .append(to: output)
      }
    }
    return withExtendedLifetime((block, scratch)) { output }
  }

  private func draft(_ rows: [Row], isHeader: Bool, by drafter: some CellDrafter, emit: (Bytes) throws -> Void) throws {
    let block = Block(rows, of: schema)
    let output = Buffer<UInt8>()
    let scratch = Buffer<UInt8>()
    for row in rows.indices {
      let decorations = layout.decorate?(rows[row], columns)
      for (field, column) in columns.enumerated() {
        let detail = decorations?[field].detail ?? rows[row].details[column.index]
        var cell = cell(block, row: row, column: column.index, type: types[field], detail: detail, scratch)
        if isHeader { cell.makeHeading() }
        Self.append(cell, with: decorations?[field], by: drafter, to: output)
      }
    }
    try withExtendedLifetime((block, scratch, output)) { try emit(output.contents) }
  }

  private func draftSubstitutes(by drafter: some CellDrafter) -> Buffer<UInt8> {
    let block = Block(layout.substitutes.map(\.content), of: schema)
    let output = Buffer<UInt8>()
    let scratch = Buffer<UInt8>()
    for (row, substitute) in layout.substitutes.enumerated() {
      let detail = substitute.content.details[0]
      var cell = cell(block, row: row, column: 0, type: types[substitute.column], detail: detail, scratch)
      if substitute.row < headerCount { cell.makeHeading() }
      drafter.draft(cell).append(to: output)
    }
    return withExtendedLifetime((block, scratch)) { output }
  }

  private func cell(
    _ block: Block, row: Int, column: Int, type: ValueType, detail: CellDetail?, _ scratch: Buffer<UInt8>
  ) -> SourceCell {
    let text = block.cell(row, column)
    var cell = SourceCell(value: .null, text: text, look: detail.map(CellLook.init) ?? CellLook(), type: type)
    if schema.columns[ifPresent: column]?.style != nil {
      cell.value = CellValue(text, value: block.value(row, column), type: type, scratch: scratch)
    } else if schema.traits.isTyped, block.rawRecord(row) == nil {
      cell.value = CellValue(text, form: block.form(row, column), type: type)
      cell.isStored = true
      if case .text = cell.value, cell.type.kind == .date,
        let moment = Moment(text, order: cell.type.spelling.dateOrder)
      {
        cell.value = .moment(moment)
      }
    } else if hasLooks, let value = Self.value(block.value(row, column), ofWorkbook: detail, type: type) {
      cell.value = value
      cell.type = .number
      cell.numberFormat = detail?.numberFormat
      cell.isStored = true
    } else {
      cell.value = CellValue(text, value: block.value(row, column), type: cell.type, scratch: scratch)
    }
    return cell
  }

  /// A workbook's numbers and dates stay such, whatever else their column has.
  private static func value(_ stored: Bytes, ofWorkbook detail: CellDetail?, type: ValueType) -> CellValue? {
    guard let detail, detail.stored != nil || detail.alignment == .right else { return nil }
    if stored.isJSONNumber { return CellValue(stored, form: CellForm(.number), type: type) }
    guard let moment = Moment(stored, order: .ymd) else { return nil }
    let isISO = stored.starts(with: moment.description.utf8.prefix("2025-03-01".count))
    return isISO ? .moment(moment) : nil
  }
}
