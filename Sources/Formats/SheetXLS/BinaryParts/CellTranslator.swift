import SheetBase
import SheetTable
import SheetValues

/// Spells the formulas of one part.
struct FormulaSpeller {
  private let context: FormulaDecoder.Context?
  /// What the references of a conditional format count from.
  var origin: Place = Place(row: 0, column: 0)

  init(names: NameTable) {
    context = (try? TextDecoder(encoding: nil)).map {
      FormulaDecoder.Context(version: .biff12, names: names, sheet: -1, decoder: $0)
    }
  }

  /// Its tokens and their extras each follow their size.
  func text(_ fields: inout Fields, at place: Place, isShared: Bool) throws -> String {
    let formula = StoredFormula(
      tokens: try fields.take(fields.long()), extras: try fields.take(fields.long()), isShared: isShared)
    return context.flatMap { FormulaDecoder.text(of: formula, at: place, in: $0) } ?? StoredFormula.unreadable
  }
}

/// Turns the records of rows and cells into XML.
struct CellTranslator {
  var formulas: FormulaSpeller
  private let xml: XMLWriter
  private var place: Place = Place(row: 0, column: -1)
  private var isInRow: Bool = false
  /// A cell's shared or array formula follows it, so it is closed only by the next record.
  private var isInCell: Bool = false
  /// The cell whose formula the open one has, where it has none of its own.
  private var master: Place?
  private var sharedFormulas: [Place: Int] = [:]

  init(names: NameTable, xml: XMLWriter) {
    formulas = FormulaSpeller(names: names)
    self.xml = xml
  }

  /// Returns whether it was such a record.
  mutating func translate(_ kind: PartRecord, _ fields: inout Fields) throws -> Bool {
    switch kind {
    case .row: try startRow(&fields)
    case .sharedFormula, .arrayFormula: try writeCommonFormula(&fields, isShared: kind == .sharedFormula)
    case _ where kind.rawValue <= PartRecord.nextSharedText.rawValue, .richText: try startCell(kind, &fields)
    default: return false
    }
    return true
  }

  mutating func endRow() {
    endCell()
    if isInRow { xml.bytes.append("</row>") }
    isInRow = false
  }

  private mutating func startRow(_ fields: inout Fields) throws {
    endRow()
    isInRow = true
    place = Place(row: try fields.long(), column: -1)
    let (style, flags) = (try fields.long(), try fields.long().bits(24...31))
    guard flags.bits(0...2) > 0 || flags.bit(4) || flags.bit(6) else {
      return xml.bytes.append("<row r=\"\(place.row + 1)\">")
    }
    xml.open(
      "row",
      [
        "r": place.row + 1, "outlineLevel": flags.bits(0...2), "hidden": flags.bit(4), "customFormat": flags.bit(6),
        "s": style,
      ])
  }

  private mutating func startCell(_ stated: PartRecord, _ fields: inout Fields) throws {
    endCell()
    guard isInRow else { throw Fields.Malformed() }
    let distance = PartRecord.nextBlank.rawValue - PartRecord.blank.rawValue
    let isShort = (PartRecord.nextBlank.rawValue...PartRecord.nextSharedText.rawValue).contains(stated.rawValue)
    let kind = isShort ? PartRecord(rawValue: stated.rawValue - distance) : stated
    place = Place(row: place.row, column: isShort ? place.column + 1 : try fields.long())
    xml.bytes.append("<c r=\"")
    xml.bytes.append(ColumnID(place.column).letters)
    xml.bytes.append("\" s=\"")
    xml.bytes.append(digits: UInt64(try fields.long().bits(0...23)))
    isInCell = true
    try writeValue(of: kind, &fields)
    guard [.textFormula, .numberFormula, .booleanFormula, .errorFormula].contains(kind) else { return }
    _ = try fields.word()  // Its flags.
    var pointer = fields
    guard try pointer.long() == 5, try pointer.byte() == Token.sharedFormula.rawValue else {
      return xml.element("f", text: try formulas.text(&fields, at: place, isShared: false))
    }
    let row = try pointer.long()
    _ = try pointer.long()  // The size of its extras.
    master = Place(row: row, column: try pointer.long())
  }

  private func writeValue(of kind: PartRecord?, _ fields: inout Fields) throws {
    func write(type: String, _ value: () throws -> Void) rethrows {
      xml.bytes.append("\" t=\"")
      xml.bytes.append(type)
      xml.bytes.append("\"><v>")
      try value()
      xml.bytes.append("</v>")
    }
    switch kind {
    case .shortNumber: try write(type: "n") { xml.bytes.append(float: CellReader.number(ofShort: try fields.long())) }
    case .number, .numberFormula: try write(type: "n") { xml.bytes.append(float: try fields.double()) }
    case .error, .errorFormula: try write(type: "e") { xml.bytes.append(try ErrorCode.text(ofCode: fields.byte())) }
    case .boolean, .booleanFormula: try write(type: "b") { xml.bytes.append(try fields.byte() == 0 ? "0" : "1") }
    case .sharedText: try write(type: "s") { xml.bytes.append(digits: UInt64(try fields.long())) }
    case .text, .textFormula, .richText:
      if kind == .richText { _ = try fields.byte() }
      try write(type: "str") { xml.write(try fields.wideString()) }
    default: xml.bytes.append("\">")
    }
  }

  private mutating func writeCommonFormula(_ fields: inout Fields, isShared: Bool) throws {
    guard let first = master.take() else { return }
    let range = try fields.range()
    if !isShared { _ = try fields.byte() }
    let text = try formulas.text(&fields, at: place, isShared: isShared)
    if isShared { sharedFormulas[first] = sharedFormulas[first] ?? sharedFormulas.count }
    xml.element(
      "f", ["t": isShared ? "shared" : "array", "ref": range, "si": isShared ? sharedFormulas[first] : nil], text: text)
  }

  private mutating func endCell() {
    guard isInCell else { return }
    // The other cells of an array have no formula in XML.
    if let id = master.take().flatMap({ sharedFormulas[$0] }) { xml.bytes.append("<f t=\"shared\" si=\"\(id)\"/>") }
    xml.bytes.append("</c>")
    isInCell = false
  }
}
