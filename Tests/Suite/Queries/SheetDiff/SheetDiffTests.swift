import Testing

@testable import TestSupport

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

private func diff(text old: String, _ new: String, _ flags: String = "--to csv") -> Outcome {
  diff(bytes: Array(old.utf8), Array(new.utf8), flags)
}

@Test func captionsAndNotesThatDifferAreNoticed() {
  let table = "sku,qty,n\na,1,1\nb,2,2\n"
  let captions = diff(text: "# rate 5\n" + table, "# rate 7\n" + table)
  #expect(captions.status == 0 && captions.errors.contains("'# rate 5' is now '# rate 7'"))
  #expect(diff(text: table + "\nSource: the census\n", table).errors.contains("the lines under the table differ"))
  #expect(!diff(text: "# rate 5\n" + table, "# rate 5\n" + table).errors.contains("differ"))
}

@Test func aFormulaReplacedByItsValueIsNoticed() {
  func book(_ formula: String) -> [UInt8] {
    Book(rows: "<row><c><v>1</v></c><c><v>2</v></c></row><row><c><v>2</v></c><c>\(formula)<v>4</v></c></row>").bytes
  }
  let outcome = diff(bytes: book("<f>A2*2</f>"), book(""))
  #expect(outcome.status == 0 && outcome.errors.contains("the formula in B2 is replaced"))
  #expect(!diff(bytes: book("<f>A2*2</f>"), book("<f>A2*2</f>")).errors.contains("formula"))
}

@Test func aKeyMayBeEmptyInSubtotals() {
  func ledger(_ last: Int) -> String {
    "ref,account,n\na,Pay,1\nb,Pay,1\nc,Pay,1\n,Pay Total,3\nd,Tax,1\ne,Tax,1\n,Tax Total,2\nf,Rent,\(last)\n"
  }
  #expect(diff(text: ledger(1), ledger(7)).lines == [header, "update,f,9,9,n,1,7"])
  let full = "ref,name,n\na,p,1\n,q,1\nc,r,1\nd,s,1\n"
  #expect(diff(text: full, full).errors.contains("key guessed: name"))
}

@Test func aComparisonWithAnEmptyFileHasTheOldHeader() {
  #expect(diff(text: "sku,qty\na,1\nb,2\n", "", "--dump-screen").output.contains("- sku"))
}
