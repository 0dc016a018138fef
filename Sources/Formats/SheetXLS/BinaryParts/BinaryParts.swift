import SheetBase
import SheetFormula
import SheetIO
import SheetPlatform
import SheetWork
import SheetWorkbook
import SheetZip

/// An .xlsb is an .xlsx whose parts are records. Each is turned into its XML as it is read, so that all else is shared.
package enum BinaryParts {
  /// Formulas refer to names, sheets and tables by number, so those are read first.
  @Sendable package static func translation(of archive: ZipArchive, workbookPath: String, _ work: WorkHandle) throws
    -> ZipArchive.Translation
  {
    var names = NameTable()
    for path in [workbookPath] + archive.paths.filter({ $0.hasPrefix("xl/tables/") && $0.hasSuffix(".bin") }) {
      var records = RecordCutter(part: path)
      try archive.open(path)?.readToEnd(work) { piece in
        try records.cut(piece) { number, fields in
          if let kind = PartRecord(rawValue: number) { try names.read(kind, &fields) }
        }
      }
    }
    return { [names] part in part.lowercased().hasSuffix(".bin") ? PartTranslator(part: part, names: names) : nil }
  }
}

private final class PartTranslator: Converter {
  private var records: RecordCutter
  private let xml: XMLWriter = XMLWriter()
  private let names: NameTable
  private var cells: CellTranslator

  init(part: String, names: NameTable) {
    records = RecordCutter(part: part)
    self.names = names
    cells = CellTranslator(names: names, xml: xml)
  }

  func convert(_ input: Bytes, emit: Emit) throws {
    try records.cut(input, translate)
    try emit(xml.bytes.contents)
    xml.bytes.count = 0
  }

  func finish(emit: Emit) throws {
    guard records.isBetweenRecords else { throw Refusal.damaged("\(records.part) ends within a record") }
  }

  private func translate(_ number: Int, _ fields: inout Fields) throws {
    if let kind = PartRecord(rawValue: number) {
      guard try !cells.translate(kind, &fields), try !StyleTranslator(xml: xml).translate(kind, &fields) else { return }
      try LayoutTranslator(xml: xml).translate(kind, &fields, formulas: &cells.formulas)
    } else if let name = PartRecord.containers[number] {
      xml.open(name)
    } else if let name = PartRecord.containers[number - 1]
      ?? PartRecord(rawValue: number - 1).flatMap({ PartRecord.parents[$0] })
    {
      if name == "sheetData" { cells.endRow() }
      if name == "workbook" { try writeNames() }
      xml.close(name)
    }
  }

  private func writeNames() throws {
    xml.open("definedNames")
    for name in names.definedNames(version: .biff12, decoder: try TextDecoder(encoding: nil)) {
      let text = name.text == "_FilterDatabase" ? "_xlnm." + name.text : name.text
      xml.element("definedName", ["name": text, "localSheetId": name.sheet], text: name.formula)
    }
    xml.close("definedNames")
  }
}
