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

private let model = [
  "Plan", "FX,1.17", "", "*item,qty,price,cost", "a,2,10,20=B5*C5", "b,3,4,12=B6*C6",
  "Total,5=SUM(B5:B6),,32=SUM(D5:D6)",
]

private func changes(from old: [String], to new: [String], _ flags: String = "") -> [String] {
  Array(diff(bytes: Book(old).bytes, Book(new).bytes, "--to csv " + flags).lines.dropFirst())
}

private func edited(_ lines: [String], _ old: String, _ new: String) -> [String] {
  lines.map { $0.replacing(old, with: new) }
}

@Test(arguments: [
  ("20=B5*C5", "20=B5*10", ["formula,a,5,5,cost,=B5*C5,=B5*10"]), ("20=B5*C5", "20", ["formula,a,5,5,cost,=B5*C5,20"]),
  ("a,2,", "a,2=1+1,", ["formula,a,5,5,qty,2,=1+1"]),
  ("20=B5*C5", "20=B5 * C5", []), ("20=B5*C5", "20=$B5*C5", ["formula,a,5,5,cost,=B5*C5,=$B5*C5"]),
  ("20=B5*C5", "30=B6*C5", ["update,a,5,5,cost,20,30", "formula,a,5,5,cost,=B5*C5,=B6*C5"]),
  ("SUM(D5:D6)", "SUM(D5:D5)", ["formula,Total,7,7,cost,=SUM(D5:D6),=SUM(D5:D5)"]),
  ("1.17", "1.71", ["update,,2,2,B,1.17,1.71"]), ("Plan", "Plan B", ["update,,1,1,A,Plan,Plan B"]),
  ("1.17", "1.17,,,,note", ["update,,2,2,F,,note"]), ("price", "rate", ["update,,4,4,C,price,rate"]),
])
func everyCellOfASheetCounts(old: String, new: String, lines: [String]) {
  #expect(changes(from: model, to: edited(model, old, new)) == lines)
}

@Test func aHiddenRowCounts() {
  let old = ["*k,v", "a,1", "~b,2", "c,3"]
  #expect(changes(from: old, to: edited(old, "b,2", "b,999")) == ["update,b,3,3,v,2,999"])
  #expect(changes(from: old, to: edited(old, "~", "")) == [])
}

@Test func aNoteUnderASheetCounts() {
  let old = ["*k,v,w", "a,1,1", "b,2,2", "c,3,3", "", "Source: the census of 2020"]
  let new = edited(old, "2020", "2021")
  #expect(changes(from: old, to: new) == ["update,,6,6,A,Source: the census of 2020,Source: the census of 2021"])
  #expect(diff(bytes: Book(old).bytes, Book(new).bytes, "--dump-screen --size 100x14").output.contains("2020 → Source"))
}

@Test func aFormulaThatMovedWithItsRowIsAsItWas() {
  let inserted = model[...4] + ["n,1,1,1=B6*C6", "b,3,4,12=B7*C7", "Total,5=SUM(B5:B7),,32=SUM(D5:D7)"]
  #expect(changes(from: model, to: Array(inserted), "--footer-rows 1") == ["insert,n,,6,,,\"n,1,1,1\""])
  let deleted = model[...4] + ["Total,5=SUM(B5:B5),,32=SUM(D5:D5)"]
  #expect(changes(from: model, to: Array(deleted), "--footer-rows 1") == ["delete,b,6,,,\"b,3,4,12\","])
  let sorted = model[...3] + ["b,3,4,12=B5*C5", "a,2,10,20=B6*C6", model[6]]
  #expect(changes(from: model, to: Array(sorted), "--ignore-order") == [])
}

@Test func oneRemovedSpacerIsOneChange() {
  let old = (1...30).map { "line \($0 % 7),,\($0),\($0 * 2)=C\($0)*2,,\($0 + 100)=SUM($C\($0):D\($0))" }
  let new = (1...30).map { "line \($0 % 7),\($0),\($0 * 2)=B\($0)*2,,\($0 + 100)=SUM($B\($0):C\($0))" }
  #expect(changes(from: old, to: new, "--no-header") == ["drop-column,,,,B,,"])
  #expect(changes(from: new, to: old, "--no-header") == ["add-column,,,,B,,"])
}

@Test func aFormulaFollowsTheRowsOfAnotherSheet() {
  let old: Sheets = ["In": ["*k,v", "a,1", "b,2"], "Out": ["*k,v", "x,2=In!B3"]]
  let moved: Sheets = ["In": ["*k,v", "n,9", "a,1", "b,2"], "Out": ["*k,v", "x,2=In!B4"]]
  #expect(diff(old, moved).lines.dropFirst() == ["insert,n,,2,,,\"n,9\",In"])
  #expect(diff(old, moved, "--sheet Out --to csv").status == 0)
  let repointed: Sheets = ["In": ["*k,v", "a,1", "b,2"], "Out": ["*k,v", "x,2=In!B4"]]
  #expect(diff(old, repointed).lines.dropFirst() == ["formula,x,2,2,v,=In!B3,=In!B4,Out"])
}

@Test func theScreenShowsFormulasAndTitlesThatChanged() {
  let new = edited(edited(model, "B5*C5", "B5*10"), "1.17", "1.71")
  let screen = diff(bytes: Book(model).bytes, Book(new).bytes, "--dump-screen --size 90x16").output
  #expect(screen.contains("=B5*C5 → =B5*10"))
  #expect(screen.contains("1.17 → 1.71"))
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
