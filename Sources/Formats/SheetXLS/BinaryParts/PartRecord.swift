import SheetTable

/// The records of an .xlsb that are read, by their numbers in [MS-XLSB]. All others are passed over.
enum PartRecord: Int {
  // Cells. The short ones follow the cell before, and state no column.
  case row, blank, shortNumber, error, boolean, number, text, sharedText, textFormula, numberFormula, booleanFormula,
    errorFormula
  case nextBlank, nextShortNumber, nextError, nextBoolean, nextNumber, nextText, nextSharedText
  case richText = 62
  case arrayFormula = 426
  case sharedFormula = 427
  case stringItem = 19

  // What lies between these is for newer versions of Excel.
  case futureStart = 35
  case futureEnd, alternativeStart, alternativeEnd

  // The workbook.
  case name = 39
  case bookOptions = 153
  case sheet = 156
  case calculation = 157
  case otherBook = 355
  case ownBook = 357
  case sameSheet = 358
  case linkedSheets = 362
  case addIns = 667

  // Styles.
  case font = 43
  case numberFormat, fill, border, style
  case styleChange = 507

  // A sheet's layout.
  case columns = 60
  case view = 137
  case sheetOptions = 147
  case pane = 151
  case filter = 161
  case merge = 176
  case ruleRanges = 461
  case rule = 463
  case iconSet = 465
  case scaleStop = 471
  case link = 494
  case scaleColour = 564

  // Tables and notes.
  case table = 343
  case tableColumn = 347
  case author = 632
  case note = 635
  case noteText = 637

  /// The elements that only hold others, by the number of the record that starts each. The next number ends it.
  static let containers: [Int: String] = [
    129: "worksheet", 131: "workbook", 133: "sheetViews", 143: "sheets", 145: "sheetData", 159: "sst",
    177: "mergeCells", 278: "styleSheet",
    390: "cols", 422: "customSheetViews", 467: "dataBar", 469: "colorScale", 505: "dxfs", 603: "fills", 611: "fonts",
    613: "borders",
    615: "numFmts",
    617: "cellXfs", 626: "cellStyleXfs", 628: "comments", 630: "authors", 633: "commentList",
  ]
  /// The same for those whose first record has something to say.
  static let parents: [PartRecord: String] = [
    .view: "sheetView", .ruleRanges: "conditionalFormatting", .rule: "cfRule", .iconSet: "iconSet", .table: "table",
    .note: "comment",
  ]
}

struct BinarySheetEntry {
  let isHidden: Bool
  let relationship: String
  let name: String

  init(_ fields: inout Fields) throws {
    isHidden = try fields.long() != 0
    _ = try fields.long()  // Its ID.
    relationship = try fields.wideString()
    name = try fields.wideString()
  }
}

struct BinaryTable {
  let range: CellRange
  let id: Int
  let headerRows: Int
  let totalRows: Int
  let name: String

  init(_ fields: inout Fields) throws {
    range = try fields.range()
    _ = try fields.long()  // Where its rows come from.
    (id, headerRows, totalRows) = (try fields.long(), try fields.long(), try fields.long())
    let flagsAndStylesSize = 32
    try fields.skip(flagsAndStylesSize)
    name = try [fields.wideString(), fields.wideString()].last { !$0.isEmpty } ?? ""
  }

  static func nameOfColumn(_ fields: inout Fields) throws -> String {
    let idsAndStylesSize = 24
    try fields.skip(idsAndStylesSize)
    return try [fields.wideString(), fields.wideString()].last { !$0.isEmpty } ?? ""
  }
}

extension Fields {
  /// Its first and last row, and then its columns.
  mutating func range() throws -> CellRange {
    let (top, bottom, left, right) = (try long(), try long(), try long(), try long())
    guard top <= bottom, left <= right, right < 1 << 14 else { throw Malformed() }
    return CellRange(numbers: top + 1...bottom + 1, columns: left...right)
  }
}
