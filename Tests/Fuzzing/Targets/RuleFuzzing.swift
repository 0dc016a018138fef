/// Takes its input as the formula of a conditional format and of a cell.
enum RuleFuzzing {
  static func fault(in input: [UInt8]) -> String? {
    let escapes: [UInt8: String] = [UInt8(ascii: "&"): "&amp;", UInt8(ascii: "<"): "&lt;"]
    let formula = String(decoding: input.flatMap { escapes[$0].map { Array($0.utf8) } ?? [$0] }, as: UTF8.self)
    let sheet = """
      <worksheet><sheetData><row><c><v>45000.5</v></c><c t="str"><f>\(formula)</f><v>Ab*</v></c><c t="b"><v>1</v></c></row>
      <row><c><v>-1e300</v></c><c t="e"><v>#N/A</v></c><c><v>0</v></c></row></sheetData>
      <conditionalFormatting sqref="A1:C2"><cfRule type="expression"><formula>\(formula)</formula></cfRule>
      </conditionalFormatting></worksheet>
      """
    FuzzTarget.readWithLooks(StoredZip.workbook(from: Array(sheet.utf8)))
    return nil
  }
}
