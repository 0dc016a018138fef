import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetValues
import SheetWork
import SheetZip

/// Writes a workbook of one sheet. Its texts stand in their cells, so that nothing grows with the rows.
struct WorkbookWriter {
  private static let flushSize: Int = 64 << 10
  private static let widestColumn: Int = 253
  /// In characters, for the margins and a bold header.
  private static let padding: Int = 2

  private let plan: SheetPlan
  private let zip: ZipStream
  private let letters: [String]
  private let output: Buffer<UInt8> = Buffer()
  private var styles: WorkbookStyles
  private var annotations: WorkbookAnnotations = WorkbookAnnotations()

  static func write(_ plan: SheetPlan, _ work: WorkHandle, to emit: @escaping @Sendable (Bytes) throws -> Void) throws {
    let writer = Locked(WorkbookWriter(plan, zip: ZipStream(to: emit)))
    try writer.with { try $0.begin() }
    try plan.forEachRow(draftedBy: WorkbookDrafter.self, work) { row, cells in
      try writer.with { try $0.write(cells, inRow: row.index) }
    }
    try writer.with { try $0.finish() }
  }

  private init(_ plan: SheetPlan, zip: ZipStream) {
    self.plan = plan
    self.zip = zip
    letters = (0..<plan.columnCount).map { ColumnID($0).letters }
    styles = WorkbookStyles(columns: plan.columnCount)
  }

  private func begin() throws {
    // Programs that tell a file by its first bytes look for the list of types, which has to say now whether notes may come.
    for part in WorkbookParts.all(title: plan.layout.title, hasNotes: plan.layout.mayHaveNotes) {
      try begin(part: part.path, with: part.xml)
    }
    let corner = Address(number: max(1, plan.survey.rows), column: ColumnID(max(0, plan.columnCount - 1)))
    let start = """
      <worksheet xmlns="\(WorkbookParts.namespace)"><dimension ref="A1:\(corner)"/>\
      <sheetViews><sheetView workbookViewId="0">\(pane)</sheetView></sheetViews>\(columns)<sheetData>
      """
    try begin(part: WorkbookParts.sheetPath, with: start)
  }

  private var pane: String {
    // The first cell that scrolls has to be on the sheet.
    let rows = min(plan.layout.frozenRows, WorkbookLimit.rows - 1)
    let columns = min(plan.layout.frozenColumns, WorkbookLimit.columns - 1)
    guard rows > 0 || columns > 0 else { return "" }
    let splits = (columns > 0 ? "xSplit=\"\(columns)\" " : "") + (rows > 0 ? "ySplit=\"\(rows)\" " : "")
    let active = (rows > 0 ? "bottom" : "top") + (columns > 0 ? "Right" : "Left")
    let corner = Address(number: rows + 1, column: ColumnID(columns))
    return "<pane \(splits)topLeftCell=\"\(corner)\" activePane=\"\(active)\" state=\"frozen\"/>"
  }

  private var columns: String {
    let elements = plan.survey.widths.enumerated().map { index, measured in
      let width = max(plan.layout.widths[index] ?? measured.text, measured.least).clamped(1, Self.widestColumn)
      return "<col min=\"\(index + 1)\" max=\"\(index + 1)\" width=\"\(width + Self.padding)\" customWidth=\"1\"/>"
    }
    return elements.isEmpty ? "" : "<cols>\(elements.joined())</cols>"
  }

  private mutating func write(_ cells: [DraftCell], inRow row: Int) throws {
    let number = String(row + 1)
    output.append("<row r=\"\(number)\">")
    for (column, cell) in cells.enumerated() {
      let style = styles.number(of: cell, inColumn: column)
      annotations.add(cell, at: Address(number: row + 1, column: ColumnID(column)))
      guard !cell.content.isEmpty || style != 0 else { continue }
      output.append("<c r=\"")
      output.append(letters[column])
      output.append(number)
      if style != 0 {
        output.append("\" s=\"")
        output.append(decimal: Int64(style), places: 0)
      }
      output.append(.doubleQuote)
      writeRest(of: cell)
    }
    output.append("</row>")
    if output.count >= Self.flushSize { try flush() }
  }

  private func writeRest(of cell: DraftCell) {
    guard let first = cell.content.first, let last = cell.content.last else { return output.append("/>") }
    switch cell.kind {
    case .number: output.append("><v>")
    case .boolean: output.append(" t=\"b\"><v>")
    case .text:
      // A carriage return is an entity by now.
      let mayBeTrimmed = first.isBlank || last.isBlank || first == "&" || last == ";"
      output.append(mayBeTrimmed ? " t=\"inlineStr\"><is><t xml:space=\"preserve\">" : " t=\"inlineStr\"><is><t>")
    }
    output.append(cell.content)
    output.append(cell.kind == .text ? "</t></is></c>" : "</v></c>")
  }

  private func finish() throws {
    let merges = plan.layout.merges
    output.append("</sheetData>")
    if !merges.isEmpty { output.append("<mergeCells count=\"\(merges.count)\">") }
    for merge in merges {
      let numbers = merge.rows.lowerBound + 1...merge.rows.upperBound
      output.append("<mergeCell ref=\"\(CellRange(numbers: numbers, columns: ClosedRange(merge.columns)))\"/>")
      if output.count >= Self.flushSize { try flush() }
    }
    output.append((merges.isEmpty ? "" : "</mergeCells>") + annotations.elements + "</worksheet>")
    for part in annotations.parts { try begin(part: part.path, with: part.xml) }
    let styleSheet = "<styleSheet xmlns=\"\(WorkbookParts.namespace)\">\(styles.xml)</styleSheet>"
    try begin(part: WorkbookParts.stylesPath, with: styleSheet)
    try flush()
    try zip.finish()
  }

  private func begin(part path: String, with xml: String) throws {
    try flush()
    try zip.begin(part: path)
    output.append(WorkbookParts.declaration + xml)
  }

  private func flush() throws {
    try zip.write(output.contents)
    output.count = 0
  }
}
