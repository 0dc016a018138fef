import SheetBase
import SheetWork

/// Reads a sheet's XML, or a piece of it that holds only whole rows.
final class SheetParser: XMLReader {
  /// Thrown for a piece whose first row can be numbered only from the row before it.
  private struct NeedsEarlierRows: Error {}

  let encoder: RowEncoder
  private(set) var outline: SheetOutline = SheetOutline()
  /// The number of the current row, or of the last one.
  var rowNumber: Int = 0
  /// Whether all that was fed ends with a row's closing tag.
  var isBetweenRows: Bool = false

  private let isPiece: Bool
  private var isInData: Bool = false
  private var isInRow: Bool = false
  private var isRowNumbered: Bool = false
  private var isRowHidden: Bool = false
  private var isInCell: Bool = false
  private var isInFormula: Bool = false
  private var isPhonetic: Bool = false
  private var hasInlineText: Bool = false
  private var cell: CellRecord = CellRecord(column: -1, style: 0)
  private var type: RowEncoder.ValueType = .number
  private let value: Buffer<UInt8> = Buffer()
  private let formula: Buffer<UInt8> = Buffer()

  private static let dataDepth: Int = 2
  private static let rowDepth: Int = 3
  private static let cellDepth: Int = 4
  private static let highestRow: Int = 1 << 31

  init(part: String, context: CellContext, work: WorkHandle, isPiece: Bool = false) {
    encoder = RowEncoder(context, work: work)
    self.isPiece = isPiece
    super.init(part: part, depth: isPiece ? 1 : 0)
  }

  /// Reads a piece on its own. It is well-formed only if it really starts and ends between rows.
  func readAlone(_ piece: Buffer<UInt8>) throws {
    let size = piece.count
    defer { piece.count = size }
    piece.append("</sheetData>")
    try "<sheetData>".withBytes { try feed($0, isLast: false) }
    try feed(piece.contents, isLast: true)
  }

  override func start(_ name: Bytes, _ attributes: XMLAttributes) throws {
    if isInCell {
      startInCell(name, attributes)
    } else if isInRow {
      if depth == Self.cellDepth, "c" ~= name { try startCell(attributes) }
    } else if isInData {
      if depth == Self.rowDepth, "row" ~= name { try startRow(attributes) }
    } else if depth == Self.dataDepth, "sheetData" ~= name {
      isInData = true
    } else {
      outline.read(name, attributes, depth: depth)
    }
  }

  override func text(_ text: Bytes) throws {
    guard encoder.rowSize + value.count + formula.count + text.count <= Limit.rowBytes else {
      throw Limit.rowTooLong(row: rowNumber)
    }
    if isInFormula { formula.append(text) } else { value.append(text) }
  }

  override func end(_ name: Bytes) throws {
    wantsText = false
    isInFormula = false
    if depth > Self.cellDepth {
      if "rPh" ~= name { isPhonetic = false }
    } else if isInCell {
      isInCell = false
      cell.formula = formula.contents
      try encoder.add(cell, type: hasInlineText ? .text : type, value: value, row: rowNumber)
    } else if isInRow, depth == Self.rowDepth {
      isInRow = false
      encoder.endRow(number: rowNumber, isHidden: isRowHidden)
      isBetweenRows = isAtEndOfInput
    } else if depth == Self.dataDepth {
      isInData = false
    }
  }

  private func startRow(_ attributes: XMLAttributes) throws {
    var stated: Int?
    isRowHidden = false
    attributes.forEachPair { name, value in
      switch name {
      case "r": stated = value.wholeNumber
      case "hidden": isRowHidden = value.isTrue
      default: break
      }
    }
    if isPiece, rowNumber == 0, stated == nil { throw NeedsEarlierRows() }
    isInRow = true
    isRowNumbered = stated != nil
    cell.column = -1
    try setRowNumber(stated ?? rowNumber + 1)
  }

  private func setRowNumber(_ row: Int) throws {
    guard row <= Self.highestRow else { throw Refusal.damaged("\(part) has a row numbered \(row)") }
    rowNumber = row
  }

  private func startCell(_ attributes: XMLAttributes) throws {
    cell = CellRecord(column: cell.column + 1, style: 0)
    isInCell = true
    hasInlineText = false
    type = .number
    value.count = 0
    formula.count = 0
    try attributes.forEachPair { name, value in
      switch name {
      case "r": try readAddress(value)
      case "s": cell.style = value.wholeNumber ?? 0
      case "t": type = RowEncoder.ValueType(value)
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
    case "v": wantsText = !hasInlineText
    case "t" where !isPhonetic:
      if !hasInlineText { value.count = 0 }
      hasInlineText = true
      wantsText = true
    case "rPh": isPhonetic = true
    case "f":
      wantsText = true
      isInFormula = true
      cell.sharedFormula = attributes.integer("si")
    default: break
    }
  }
}
