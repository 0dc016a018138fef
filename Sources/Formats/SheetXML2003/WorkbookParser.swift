import SheetBase
import SheetFormula
import SheetPlatform
import SheetTable
import SheetValues
import SheetWorkbook
import SheetXML

/// Follows the document, and hands each part of it to the reader of that part.
final class WorkbookParser: XMLHandler {
  /// The depth of the root's children.
  private static let partDepth: Int = 2

  let xml: XMLReader = XMLReader(part: "the document")
  private(set) var styles: NamedStyles = NamedStyles(dateSystem: .from1900)
  private(set) var sheets: [NamedSheet] = []
  private(set) var names: [Definitions.Name] = []
  private(set) var iterates: Bool = false
  /// Whether the root has ended.
  private(set) var hasEnded: Bool = false
  private var isInStyles: Bool = false
  private var worksheet: WorksheetReader?
  /// The bytes of memory that `sheets` take.
  private var heldSize: Int = 0

  func start(_ name: Bytes, _ attributes: XMLAttributes) throws {
    if "NamedRange" ~= name {
      readName(attributes)
    } else if let worksheet {
      try worksheet.start(name, attributes)
      xml.wantsText = worksheet.wantsText
    } else if isInStyles {
      styles.start(name, attributes)
    } else {
      switch name {
      case "Date1904" where sheets.isEmpty: styles = NamedStyles(dateSystem: .from1904)
      case "Iteration": iterates = true
      case "Styles": isInStyles = true
      case "Worksheet" where xml.depth == Self.partDepth:
        let stated = attributes.string("Name") ?? ""
        worksheet = WorksheetReader(name: stated.isEmpty ? "Sheet\(sheets.count + 1)" : stated, styles: styles)
      default: break
      }
    }
  }

  func text(_ text: Bytes) throws { try worksheet?.add(text) }

  func end(_ name: Bytes) throws {
    if xml.depth > Self.partDepth {
      if isInStyles { styles.end(name) }
      guard let worksheet else { return }
      try worksheet.end(name)
      xml.wantsText = worksheet.wantsText
      guard heldSize + worksheet.sheet.cells.size <= Self.mostHeld else { throw Self.tooLarge }
    } else if xml.depth == Self.partDepth {
      isInStyles = false
      if let sheet = worksheet?.sheet { keep(sheet) }
    } else {
      hasEnded = true
    }
  }

  /// Keeps the rows before `failure`, and returns whether there is any sheet to show.
  func salvage(after failure: Failure) -> Bool {
    if let worksheet {
      var sheet = worksheet.sheet
      sheet.cells.damage = Failure("\(worksheet.place): \(failure)")
      keep(sheet)
    }
    return !sheets.isEmpty
  }

  private func readName(_ attributes: XMLAttributes) {
    // In the middle of the grid, its relative references have room on every side.
    let middle = Address(number: CellReference.gridRows / 2, column: ColumnID(CellReference.gridColumns / 2))
    guard let name = attributes.string("Name"),
      let formula = attributes["RefersTo"].flatMap({ R1C1.formula($0, at: middle) })
    else { return }
    let text = FormulaText(formula).inFirstCell(from: middle)
    names.append(Definitions.Name(name, sheet: worksheet == nil ? nil : sheets.count, formula: text))
  }

  private func keep(_ sheet: NamedSheet) {
    sheets.append(sheet)
    heldSize += sheet.cells.size
    worksheet = nil
  }

  /// Arrays may take twice what they hold.
  private static let mostHeld: Int = Machine.memory / 4

  private static var tooLarge: Failure {
    Failure("the cells are over the limit of \((mostHeld >> 20).grouped) MB, a quarter of this machine's memory")
  }
}
