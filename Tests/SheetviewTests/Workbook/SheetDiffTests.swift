import Testing

private typealias Sheets = KeyValuePairs<String, [String]>

private let same = ["k,v", "x,1"]
private let header = "change,key,old_row,new_row,column,old_value,new_value"

private func workbook(_ sheets: Sheets) -> [UInt8] {
  var book = Book(rows: "")
  var listed = ""
  for (index, (name, lines)) in sheets.enumerated() {
    book.parts["xl/worksheets/s\(index).xml"] = Book(lines).parts[Book.sheetPath]
    listed += #"<sheet name="\#(name)" sheetId="\#(index + 1)" r:id="id\#(index)"/>"#
  }
  book.parts["xl/workbook.xml"] = #"<workbook xmlns:r="r"><sheets>\#(listed)</sheets></workbook>"#
  book.parts["xl/_rels/workbook.xml.rels"] = Book.links(sheets.indices.map { ("worksheet", "worksheets/s\($0).xml") })
  return book.bytes
}

private func diff(bytes old: [UInt8], _ new: [UInt8], _ flags: String = "--to csv") -> Outcome {
  let folder = Scratch()
  return withExtendedLifetime(folder) {
    sheetview([folder.write(new), "--diff", folder.write(old, to: "old")] + words(flags))
  }
}

private func diff(_ old: Sheets, _ new: Sheets, _ flags: String = "--to csv") -> Outcome {
  diff(bytes: workbook(old), workbook(new), flags)
}

private let lowRent: Sheets = ["A": same, "B": ["id,v", "rent,10"]]
private let highRent: Sheets = ["A": same, "B": ["id,v", "rent,999"]]

@Test func aChangeOnALaterSheetIsADifference() {
  #expect(diff(lowRent, highRent).lines == [header + ",sheet", "update,rent,2,2,v,10,999,B"])
  for flags in ["--to csv", "--count", "--dump-screen", "--dump-screen --keys <Tab><Tab>"] {
    #expect(diff(lowRent, highRent, flags).status == 1)
    #expect(diff(lowRent, lowRent, flags).status == 0)
  }
}

@Test func sheetsArePairedByNameAndTheRestAreAddedOrDropped() {
  let outcome = diff(["Gone": same, "a": same], ["New, too": same, "A": same])
  #expect(outcome.status == 1)
  #expect(outcome.lines.dropFirst() == ["add-sheet,,,,,,,\"New, too\"", "drop-sheet,,,,,,,Gone"])
}

@Test func oneSheetOrAChosenOneHasNoSheetColumn() {
  #expect(diff(["May": same], ["June": same]).lines == [header])
  #expect(diff(lowRent, highRent, "--sheet A --to csv").status == 0)
  #expect(diff(lowRent, highRent, "--sheet B --to csv").lines == [header, "update,rent,2,2,v,10,999"])
}

@Test func aKeyIsForTheSheetsThatHaveIt() {
  #expect(diff(lowRent, highRent, "--key id --to csv").lines.last == "update,rent,2,2,v,10,999,B")
  #expect(diff(lowRent, highRent, "--key di --to csv").errors.contains("no sheet has the key 'di'"))
}

@Test func eachTabIsComparedWithItsNamesake() {
  #expect(diff(lowRent, highRent, "--dump-screen").errors.contains("1 other sheet differs: B"))
  #expect(diff(lowRent, highRent, "--dump-screen --keys <Tab>").output.contains("10 → 999"))
  #expect(diff(["A": same], highRent, "--dump-screen --keys <Tab>").output.contains("+1 added"))
}

@Test(arguments: [3, 40_000]) func aChangeInALaterTableOfATextIsADifference(rowsAbove: Int) {
  func text(rent: Int) -> [UInt8] {
    let first = "id,qty,price\n" + (0..<rowsAbove).map { "\($0),1,2\n" }.joined()
    return Array((first + "\nitem,cost\nrent,\(rent)\npower,3\nwater,4\n").utf8)
  }
  let outcome = diff(bytes: text(rent: 10), text(rent: 999))
  #expect(outcome.status == 1 && outcome.output.hasSuffix("cost,10,999,table 2\n"), "\(outcome)")
}
