import Testing

@testable import TestSupport

private let ours = "id,city,qty\n1,Oslo,4\n2,Lagos,10\n3,,6\n4,Lima,1\n5,Oslo,2\n"
private let theirs = "city,land,qty\nLima,Peru,70\nOslo,Norway,80\n,Nowhere,0\nBern,Swiss,90\n"

private func join(_ left: String, _ right: String, _ flags: String, _ more: String...) -> Outcome {
  let folder = Scratch()
  let paths = [folder.write(left), "--join", folder.write(right, to: "other.csv")]
  let format = flags.contains("--to") ? [] : ["--to", "csv"]
  return withExtendedLifetime(folder) { sheetview(paths + words(flags) + more + format) }
}

@Suite struct JoinTests {
  @Test func aLookupKeepsOurRowsAndGivesATakenNameANumber() {
    #expect(
      join(ours, theirs, "--on city").lines == [
        "id,city,qty,land,qty_2", "1,Oslo,4,Norway,80", "2,Lagos,10,,", "3,,6,,", "4,Lima,1,Peru,70",
        "5,Oslo,2,Norway,80",
      ])
  }

  @Test func eachWayKeepsItsRows() {
    #expect(
      join(ours, theirs, "--on city --keep matched --columns id,land").lines == [
        "id,land", "1,Norway", "4,Peru", "5,Norway",
      ])
    #expect(join(ours, theirs, "--on city --keep unmatched").lines == ["id,city,qty", "2,Lagos,10", "3,,6"])
    #expect(
      join(ours, theirs, "--on city --keep both --hide qty,qty_2").lines == [
        "match,id,city,land", "both,1,Oslo,Norway", "left,2,Lagos,", "left,3,,", "both,4,Lima,Peru",
        "both,5,Oslo,Norway", "right,,,Nowhere", "right,,Bern,Swiss",
      ])
  }

  @Test(arguments: ["all", "matched", "both"]) func severalPartnersAreRefusedByTheirKey(keep: String) {
    let outcome = join(ours, theirs + "Oslo,Noreg,1\n", "--on city --keep \(keep)")
    #expect(outcome.status == 2)
    #expect(outcome.output == "")
    #expect(outcome.errors.contains("the key 'Oslo' has 2 partners"))
  }

  @Test func repeatsThatMultiplyNothingAreAllowed() {
    #expect(join(ours, theirs + "Bern,Suisse,1\n", "--on city --aggregate sum(qty)").lines.last == "23")
    #expect(join(ours, theirs + "Oslo,Noreg,1\n", "--on city --keep unmatched --columns id").lines == ["id", "2", "3"])
  }

  @Test func manyPartnersComeInTheirOwnOrder() {
    #expect(
      join(ours, theirs + "Oslo,Noreg,1\n", "--on city --many --columns id,land").lines == [
        "id,land", "1,Norway", "1,Noreg", "2,", "3,", "4,Peru", "5,Norway", "5,Noreg",
      ])
  }

  @Test func aRowWithAnyEmptyKeyMatchesNothing() {
    let (left, right) = ("a,b\nx,1\nx,\ny,1\n", "p,q,v\nx,1,one\nx,,none\n")
    #expect(join(left, right, "--on a=p,b=q").lines == ["a,b,v", "x,1,one", "x,,", "y,1,"])
  }

  @Test(arguments: [
    (["1", "2.50", "3"], ["1.0", "2.5", "4"]), (["5%", "10%", "7%"], ["0.05", "0.1", "7"]),
    (["25/03/2025", "01/04/2025", "02/04/2025"], ["2025-03-25", "2025-04-01", "2025-02-04"]),
    (
      ["2025-03-01T12:00Z", "2025-03-01T13:00Z", "2025-03-01T14:00Z"],
      ["2025-03-01T13:00+01:00", "2025-03-01T08:00-05:00", "2025-03-01T14:00+01:30"]
    ),
    (["120", "130", "007"], ["120", "130", "7"]), (["1", "2", "3"], ["1.0", "2", "x", "y", "z"]),
    (["£5", "£6", "£7"], ["£5", "£6", "¥7"]), ([" Zu\u{308}rich", "b", "C"], ["Zürich", "b", "c"]),
  ])
  func keysMatchByValue(left: [String], right: [String]) {
    let ours = "n,k\n" + left.enumerated().map { "\($0),\($1)\n" }.joined()
    let theirs = "k,v\n" + right.map { "\($0),found\n" }.joined()
    #expect(
      join(ours, theirs, "--on k --columns v --to jsonl").lines == ["found", "found", ""].map { #"{"v":"\#($0)"}"# })
  }

  @Test func eachTableKeepsItsOwnWordsForNothing() {
    let (left, right) = ("k,n\na,1\nb,NA\nc,3\n", "k,code\na,NA\nb,NO\nc,PE\nd,CH\ne,DE\nf,IT\n")
    #expect(join(left, right, "--on k --aggregate count(code),count(n)").lines.last == "3,2")
    #expect(join(right, left, "--on k --aggregate count(code),count(n)").lines.last == "6,2")
  }

  @Test func theirKeysAreReadAsOursAreSpelled() {
    let outcome = join("k;n\n1,5;a\n2,25;b\n", "k,m\n1.5,x\n3.125,y\n", "--on k --keep both --aggregate sum(k)")
    #expect(outcome.lines.last == "6.875")
  }

  @Test(arguments: [
    ("", "try --on 'city'"), ("--on id", "other.csv has no column named 'id'"),
    ("--on nothing", "no column named 'nothing'"),
    ("--on city --keep some", "expected all, matched, unmatched or both"),
    ("--on city --then --many", "--many belongs to --join"),
  ])
  func aMistakeIsNamed(flags: String, message: String) {
    #expect(join(ours, theirs, flags).errors.contains(message))
  }

  @Test func keysOfTwoTypesAreRefused() {
    #expect(join("k,n\n2025-01-05,1\n", "k,m\n5,1\n", "--on k").errors.contains("no rows would match"))
  }

  @Test func theOtherTableMayBeASheet() {
    let folder = Scratch()
    var book = Book(["*k,n", "a,1", "b,2"])
    book.parts["xl/worksheets/sheet2.xml"] = Book(["*k,word", "b,bee", "a,ay"]).parts[Book.sheetPath]
    book.parts["xl/workbook.xml"]?.replace("</sheets>", with: #"<sheet name="Words" sheetId="2" r:id="w"/></sheets>"#)
    book.parts["xl/_rels/workbook.xml.rels"]?.replace(
      "</Relationships>",
      with: #"<Relationship Id="w" Type="urn:x/worksheet" Target="worksheets/sheet2.xml"/></Relationships>"#)
    let path = folder.write(book.bytes, to: "book.xlsx")
    let plain = folder.write("k,n\na,1\nb,2\n")
    for arguments in [[path, "--join", "Words"], [path, "--join", "#words"], [plain, "--join", path + "#Words"]] {
      #expect(sheetview(arguments + words("--on k --to csv")).lines == ["k,n,word", "a,1,ay", "b,2,bee"])
    }
    #expect(sheetview([path] + words("--join Wrods --on k --to csv")).errors.contains("the sheets are 'Data', 'Words'"))
  }

  @Test(arguments: 1...4) func anyTwoFormatsJoinAlike(seed: Int) {
    var dice = Dice(seed: seed)
    let folder = Scratch()
    let table = TypedTable(&dice)
    let paths = table.save(in: folder, &dice)
    let keys: [(String, (TypedTable.Record) -> Int?)] = [
      ("amount", \.cents), ("rate", \.permille), ("day", \.day), ("at", \.minute), ("ok", { $0.ok?.hashValue }),
      ("zip", \.zip.hashValue),
    ]
    for (left, right) in paths.flatMap({ left in paths.map { (left, $0) } }) {
      let (name, key) = dice.pick(keys)
      let partners = table.records.flatMap { row in table.records.filter { key($0) != nil && key($0) == key(row) } }
      let figures = name == "amount" ? "count,sum(amount)" : "count,sum(amount_2)"
      let outcome = sheetview(
        [left, "--join", right] + words("--on \(name) --many --keep matched --aggregate \(figures) --to csv"))
      let sum = TypedTable.decimal(partners.compactMap(\.cents).reduce(0, +), places: 2)
      #expect(outcome.lines.last == "\(partners.count),\(sum)", "\(left) \(right) \(name) \(outcome.errors)")
    }
  }
}

@Test func nullsStayNullsBesideATableThatHasTheirWordAsAValue() {
  let folder = Scratch()
  let codes = folder.write("id,code\n1,NA\n2,NO\n3,SE\n", to: "codes.csv")
  let ours = folder.write(#"[{"id":1,"note":"NA"},{"id":2,"note":null},{"id":3,"note":""}]"#, to: "t.json")
  let lines = sheetview([ours, "--join", codes] + words("--on id --null NA --columns note --to jsonl")).lines
  #expect(lines.dropFirst() == [#"{"note":null}"#, #"{"note":""}"#])
}
