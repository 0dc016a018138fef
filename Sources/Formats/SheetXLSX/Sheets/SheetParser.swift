import SheetBase
import SheetFormula
import SheetTable
import SheetWork
import SheetWorkbook
import SheetXML

/// Reads a sheet's XML, or a piece of it that holds only whole rows.
final class SheetParser: XMLHandler {
  /// Thrown for a piece whose first row can be numbered only from the row before it.
  private struct NeedsEarlierRows: Error {}

  let xml: XMLReader
  let packer: RowPacker
  /// Nil for a piece.
  private(set) var surroundings: OutlineReader?
  /// The number of the current row, or of the last one.
  var rowNumber: Int = 0
  /// Whether all that was fed ends with a row's closing tag.
  var isBetweenRows: Bool = false

  private let styles: Styles
  private let isPiece: Bool
  private var isInData: Bool = false
  private var isInRow: Bool = false
  private var isRowNumbered: Bool = false
  private var row: SheetRow = SheetRow(number: 0)
  private var isInCell: Bool = false
  private var isInFormula: Bool = false
  private var runs: TextRuns = TextRuns()
  private var hasInlineText: Bool = false
  private var hasValue: Bool = false
  /// Whether the cell has the mark that Excel gives to an array which takes its own size.
  private var spills: Bool = false
  private var cell: SheetCell = SheetCell(.empty, column: -1)
  private var type: CellType = .number
  /// The cells that share the formula of this one.
  private var formulaBlock: CellRange?
  private let value: Buffer<UInt8> = Buffer()
  private let formula: Buffer<UInt8> = Buffer()

  private static let dataDepth: Int = 2
  private static let rowDepth: Int = 3
  private static let cellDepth: Int = 4

  init(part: String, context: CellContext, styles: Styles, surroundings: OutlineReader?, work: WorkHandle) {
    packer = RowPacker(context, work: work)
    self.styles = styles
    self.surroundings = surroundings
    isPiece = surroundings == nil
    xml = XMLReader(part: part, depth: isPiece ? 1 : 0)
  }

  /// Reads a piece on its own, several times as fast as `readAlone`. False unless it is plain XML.
  func readPlain(_ piece: Buffer<UInt8>) throws -> Bool {
    try "<sheetData>".withBytes { try feed($0, isLast: false) }
    return try xml.readPlain(piece.contents, into: self)
  }

  /// Reads a piece on its own. It is well-formed only if it really starts and ends between rows.
  func readAlone(_ piece: Buffer<UInt8>) throws {
    let size = piece.count
    defer { piece.count = size }
    piece.append("</sheetData>")
    try "<sheetData>".withBytes { try feed($0, isLast: false) }
    try feed(piece.contents, isLast: true)
  }

  func start(_ name: Bytes, _ attributes: XMLAttributes) throws {
    if isInCell {
      startInCell(name, attributes)
    } else if isInRow {
      if xml.depth == Self.cellDepth, "c" ~= name { try startCell(attributes) }
    } else if isInData {
      if xml.depth == Self.rowDepth, "row" ~= name { try startRow(attributes) }
    } else if xml.depth == Self.dataDepth, "sheetData" ~= name {
      isInData = true
    } else {
      surroundings?.start(name, attributes, depth: xml.depth)
      xml.wantsText = surroundings?.wantsText ?? false
    }
  }

  func text(_ text: Bytes) throws {
    guard isInData else {
      surroundings?.text(text)
      return
    }
    guard packer.rowSize + value.count + formula.count + text.count <= Limit.rowBytes else {
      throw Limit.rowTooLong(row: rowNumber)
    }
    if isInFormula { formula.append(text) } else { value.append(text) }
  }

  func end(_ name: Bytes) throws {
    xml.wantsText = false
    isInFormula = false
    if !isInData {
      surroundings?.end()
    } else if xml.depth > Self.cellDepth {
      runs.end(name, in: value)
    } else if isInCell {
      isInCell = false
      cell.formula = formula.contents
      cell.value = hasInlineText ? CellType.text.value(of: value) : hasValue ? type.value(of: value) : .empty
      try packer.add(cell, row: rowNumber)
      if let formulaBlock { packer.noteLink(in: cell.formula, over: formulaBlock) }
    } else if isInRow, xml.depth == Self.rowDepth {
      isInRow = false
      row.number = rowNumber
      try packer.endRow(row)
      isBetweenRows = xml.isAtEndOfInput
    } else if xml.depth == Self.dataDepth {
      isInData = false
    }
  }

  private func startRow(_ attributes: XMLAttributes) throws {
    var stated: Int?
    var style: Int?
    var hasOwnStyle = false
    row = SheetRow(number: 0)
    attributes.forEachPair { name, value in
      switch name {
      case "r": stated = value.wholeNumber
      case "hidden": row.isHidden = value.isTrue
      case "s": style = value.wholeNumber
      case "customFormat": hasOwnStyle = value.isTrue
      case "outlineLevel": row.level = value.wholeNumber ?? 0
      default: break
      }
    }
    if hasOwnStyle { row.style = styles.number(style ?? 0) }
    if isPiece, rowNumber == 0, stated == nil { throw NeedsEarlierRows() }
    isInRow = true
    isRowNumbered = stated != nil
    cell.column = -1
    try setRowNumber(stated ?? rowNumber + 1)
  }

  private func setRowNumber(_ row: Int) throws {
    guard row <= RowPacker.highestRow else { throw Refusal.damaged("\(xml.part) has a row numbered \(row)") }
    rowNumber = row
  }

  private func startCell(_ attributes: XMLAttributes) throws {
    cell = SheetCell(.empty, column: cell.column + 1, style: styles.number(0))
    isInCell = true
    hasInlineText = false
    hasValue = false
    spills = false
    type = .number
    value.count = 0
    formula.count = 0
    formulaBlock = nil
    try attributes.forEachPair { name, value in
      switch name {
      case "r": try readAddress(value)
      case "s": cell.style = styles.number(value.wholeNumber ?? 0)
      case "t": type = CellType(value)
      case "cm": spills = true
      default: break
      }
    }
    guard cell.column < Limit.columns else { throw Limit.tooManyColumns(row: rowNumber) }
  }

  /// As in `AB12`. Its digits number a row that did not state a number itself.
  private func readAddress(_ address: Bytes) throws {
    var letters = 0
    var column = 0
    while letters < address.count, address[letters].isLetter {
      let rankInAlphabet = Int((address[letters] | .lowercaseBit) &- UInt8(ascii: "a")) &+ 1
      column = min(column &* 26 &+ rankInAlphabet, Limit.columns + 1)
      letters &+= 1
    }
    if letters > 0 { cell.column = column - 1 }
    guard !isRowNumbered, let row = address.part(from: letters).wholeNumber else { return }
    isRowNumbered = true
    try setRowNumber(row)
  }

  private func startInCell(_ name: Bytes, _ attributes: XMLAttributes) {
    switch name {
    case "v":
      hasValue = true
      xml.wantsText = !hasInlineText
    case "t" where !runs.isPhonetic:
      if !hasInlineText { value.count = 0 }
      hasInlineText = true
      xml.wantsText = true
    case "f":
      xml.wantsText = true
      isInFormula = true
      cell.sharedFormula = attributes.integer("si")
      formulaBlock = attributes.string("ref").flatMap { CellRange($0) }
      if let kind = attributes["t"] { startFormula(ofKind: kind, attributes) }
    default: runs.start(name, attributes, after: value)
    }
  }

  private func startFormula(ofKind kind: Bytes, _ attributes: XMLAttributes) {
    guard "array" ~= kind || "dataTable" ~= kind else { return }
    let own = Address(number: max(1, rowNumber), column: ColumnID(cell.column))
    let range = formulaBlock.flatMap { $0.first == own ? $0 : nil } ?? CellRange(own, own)
    packer.note(ArrayFormula(range, spills: spills))
    guard "dataTable" ~= kind else { return }
    // It has no text, and Excel shows it so.
    formula.append("TABLE(\(attributes.string("r1") ?? ""),\(attributes.string("r2") ?? ""))")
  }
}
