/// A workbook of three sheets. The first has colours, a note, a link, borders, and groups of rows and of columns.
func budget(rent: Int = 900, lastPlace: String = "Oslo") -> [UInt8] {
  func text(_ address: String, _ text: String, style: Int = 0) -> String {
    #"<c r="\#(address)" s="\#(style)" t="inlineStr"><is><t>\#(text)</t></is></c>"#
  }
  func row(_ number: Int, _ name: String, _ values: [Double], style: Int = 0, _ more: String = "") -> String {
    let cells = zip(["B", "C", "D"], values).map { #"<c r="\#($0)\#(number)" s="5"><v>\#($1)</v></c>"# }
    return #"<row r="\#(number)" \#(more)>\#(text("A\(number)", name, style: style))\#(cells.joined())</row>"#
  }
  let header = zip(["A1", "B1", "C1", "D1"], ["item", "jan", "feb", "both"]).map { text($0, $1) }.joined()
  let rows = [
    #"<row r="1">\#(header)</row>"#, row(2, "rent", [Double(rent), 900, 1800], style: 1, #"outlineLevel="1""#),
    row(3, "heat", [80.125, 70, 150], style: 2, #"outlineLevel="1""#), row(4, "house", [980, 970, 1950], style: 3),
    row(5, "fares", [30, 20, 50], #"outlineLevel="1" hidden="1""#), row(6, "travel", [30, 20, 50], #"collapsed="1""#),
    #"<row r="7">\#(text("A7", "plan"))<c r="B7" s="4"/><c r="C7" s="4"/></row>"#, row(8, "food", [1, 2, 3]),
  ]
  var book = Book(
    rows: rows.joined(), before: #"<cols><col min="2" max="3" width="9" outlineLevel="1"/></cols>"#,
    after: #"<hyperlinks><hyperlink ref="A8" location="Places!A1"/></hyperlinks>"#)
  book.parts["xl/styles.xml"] = """
    <styleSheet><fonts><font/><font><color rgb="FFFFFFFF"/></font><font><strike/><u/><color rgb="FFFF0000"/></font></fonts>
    <fills><fill/><fill/><fill><patternFill patternType="solid"><fgColor rgb="FF1F4E79"/></patternFill></fill></fills>
    <borders><border/><border><top style="thin"/></border></borders>
    <cellXfs><xf/><xf fontId="1" fillId="2"/><xf fontId="2"><alignment horizontal="left" indent="1"/></xf>
    <xf borderId="1"/><xf fillId="2"/><xf numFmtId="1"/></cellXfs></styleSheet>
    """
  book.parts["xl/worksheets/_rels/sheet1.xml.rels"] = Book.links([("comments", "../comments1.xml")])
  book.parts["xl/comments1.xml"] =
    #"<comments><commentList><comment ref="B2"><text><t>goes up in May</t></text></comment></commentList></comments>"#
  let others = [
    "Staff": ["name,city", "Ada,Lagos", "Bo,Bergen"], "Places": ["city,size", "Lagos,9", lastPlace + ",1"],
  ]
  for (name, lines) in others { book.parts["xl/\(name).xml"] = Book(lines).parts[Book.sheetPath] }
  let sheets = ["Costs", "Staff", "Places"].enumerated().map {
    #"<sheet name="\#($1)" sheetId="\#($0)" r:id="id\#($0)"/>"#
  }
  book.parts["xl/workbook.xml"] = #"<workbook xmlns:r="r"><sheets>\#(sheets.joined())</sheets></workbook>"#
  book.parts["xl/_rels/workbook.xml.rels"] = Book.links([
    ("worksheet", "worksheets/sheet1.xml"), ("worksheet", "Staff.xml"), ("worksheet", "Places.xml"),
    ("styles", "styles.xml"),
  ])
  return book.bytes
}

func budgetSession(_ flags: String = "") throws -> Session {
  let folder = Scratch()
  return try Session(files: [folder.write(budget(), to: "b.xlsx")], flags, in: folder)
}
