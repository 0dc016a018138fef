import SheetBase
import SheetTable

/// Turns into XML what the records say beside cells and styles: of the workbook, and of a sheet's layout, tables and notes.
struct LayoutTranslator {
  private static let comparisons: [String] = [
    "", "between", "notBetween", "equal", "notEqual", "greaterThan", "lessThan", "greaterThanOrEqual",
    "lessThanOrEqual",
  ]
  private static let ruleTypes: [String] = ["", "cellIs", "expression", "colorScale", "dataBar", "top10", "iconSet"]
  /// Some rules of the type `expression` are told by their templates.
  private static let templates: [Int: String] = [
    7: "uniqueValues", 25: "aboveAverage", 26: "aboveAverage", 27: "duplicateValues", 29: "aboveAverage",
    30: "aboveAverage",
  ]
  private static let stops: [Int: String] = [2: "min", 3: "max", 4: "percent", 5: "percentile"]

  let xml: XMLWriter

  func translate(_ kind: PartRecord, _ fields: inout Fields, formulas: inout FormulaSpeller) throws {
    switch kind {
    case .bookOptions: xml.element("workbookPr", ["date1904": try fields.long().bit(0)])
    case .sheet:
      let sheet = try BinarySheetEntry(&fields)
      xml.element("sheet", ["name": sheet.name, "state": sheet.isHidden ? "hidden" : nil, "id": sheet.relationship])
    case .calculation: try writeCalculation(&fields)
    case .stringItem: try writeText(in: "si", &fields)
    case .sheetOptions:
      let flags = try fields.word()
      xml.element("outlinePr", ["summaryBelow": flags.bit(6), "summaryRight": flags.bit(7)])
    case .view:
      let flagsAndKindSize = 6
      try fields.skip(flagsAndKindSize)
      xml.open("sheetView", ["topLeftCell": try Place(row: fields.long(), column: fields.long()).address])
    case .pane:
      let (columns, rows, cornerAndSideSize) = (try fields.double(), try fields.double(), 12)
      try fields.skip(cornerAndSideSize)
      xml.element(
        "pane", ["xSplit": columns, "ySplit": rows, "state": try fields.byte().bits(0...1) == 0 ? "split" : "frozen"])
    case .columns:
      let (first, last, width, style, flags) = (
        try fields.long(), try fields.long(), try fields.long(), try fields.long(), try fields.word()
      )
      xml.element(
        "col",
        [
          "min": first + 1, "max": last + 1, "width": Double(width) / 256, "style": style, "hidden": flags.bit(0),
          "outlineLevel": flags.bits(8...10),
        ])
    case .merge: xml.element("mergeCell", ["ref": try fields.range()])
    case .filter: xml.element("autoFilter", ["ref": try fields.range()])
    case .link:
      xml.element(
        "hyperlink", ["ref": try fields.range(), "id": try fields.wideString(), "location": try fields.wideString()])
    case .ruleRanges: try openRules(&fields, formulas: &formulas)
    case .rule: try openRule(&fields, formulas: formulas)
    case .iconSet:
      xml.open(
        "iconSet", ["iconSet": GradedRule.iconSets[ifPresent: try fields.long()], "reverse": try fields.word().bit(2)])
    case .scaleStop: try writeStop(&fields, formulas: formulas)
    case .table:
      let table = try BinaryTable(&fields)
      xml.open(
        "table",
        ["name": table.name, "ref": table.range, "headerRowCount": table.headerRows, "totalsRowCount": table.totalRows])
    case .tableColumn: xml.element("tableColumn", ["name": try BinaryTable.nameOfColumn(&fields)])
    case .author: xml.element("author", text: try fields.wideString())
    case .note: xml.open("comment", ["authorId": try fields.long(), "ref": try fields.range()])
    case .noteText: try writeText(in: "text", &fields)
    default: break
    }
  }

  private func writeCalculation(_ fields: inout Fields) throws {
    let versionAndModeSize = 8
    try fields.skip(versionAndModeSize)
    let (rounds, tolerance) = (try fields.long(), try fields.double())
    _ = try fields.long()  // Its threads.
    let flags = try fields.byte()
    xml.element(
      "calcPr",
      ["iterateCount": rounds, "iterateDelta": tolerance, "fullCalcOnLoad": flags.bit(0), "iterate": flags.bit(2)])
  }

  /// Its runs of fonts, which follow, are not read.
  private func writeText(in parent: String, _ fields: inout Fields) throws {
    _ = try fields.byte()
    xml.open(parent)
    xml.element("t", text: try fields.wideString())
    xml.close(parent)
  }

  private func writeStop(_ fields: inout Fields, formulas: FormulaSpeller) throws {
    let (type, number) = (Self.stops[try fields.long()] ?? "num", try fields.double())
    let (statesBound, takesEqual, hasFormula) = (try fields.long() != 0, try fields.long() != 0, try fields.long() > 0)
    let value = hasFormula ? try formulas.text(&fields, at: formulas.origin, isShared: true) : "\(number)"
    xml.element("cfvo", ["type": type, "val": value, "gte": takesEqual || !statesBound])
  }

  private func openRules(_ fields: inout Fields, formulas: inout FormulaSpeller) throws {
    let countAndPivotSize = 8
    try fields.skip(countAndPivotSize)
    var ranges: [CellRange] = []
    for _ in 0..<max(0, try fields.signedLong()) { ranges.append(try fields.range()) }
    let corner = ranges.first.map { ranges.reduce($0) { $0.union($1) }.first }
    formulas.origin = Place(row: (corner?.number ?? 1) - 1, column: corner?.column.index ?? 0)
    xml.open("conditionalFormatting", ["sqref": ranges.map(\.description).joined(separator: " ")])
  }

  private func openRule(_ fields: inout Fields, formulas: FormulaSpeller) throws {
    let (type, template, change, priority, parameter) = (
      try fields.long(), try fields.long(), try fields.signedLong(), try fields.long(), try fields.long()
    )
    let reservedSize = 8
    try fields.skip(reservedSize)
    let (flags, sizes) = (try fields.word(), try [fields.long(), fields.long(), fields.long()])
    _ = try fields.wideString()  // The text that it looks for, which its formula has too.
    xml.open(
      "cfRule",
      [
        "type": Self.templates[template] ?? Self.ruleTypes[ifPresent: type], "dxfId": change < 0 ? nil : change,
        "priority": priority,
        "operator": Self.comparisons[ifPresent: parameter], "rank": parameter, "stdDev": parameter,
        "stopIfTrue": flags.bit(1),
        "aboveAverage": template == 25 || template == 29, "equalAverage": template >= 29, "bottom": flags.bit(3),
        "percent": flags.bit(4),
      ])
    for size in sizes where size > 0 {
      xml.element("formula", text: try formulas.text(&fields, at: formulas.origin, isShared: true))
    }
  }
}
