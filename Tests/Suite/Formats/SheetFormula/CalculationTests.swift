import SheetTable
import Testing

@testable import FuzzTargets
@testable import SheetFormula
@testable import TestSupport

@Suite struct CalculationTests {
  @Test func computesAcrossSheetsAndSaysSo() {
    let outcome = plan.run()
    #expect(outcome.lines == ["item,2025,2026", "Units,100,110", "Revenue,300,330", "Rent,70,75"])
    #expect(outcome.errors.contains("4 formulas with no stored result, computed here"))
    #expect(plan.run("--where", "[2026] > 200", "--columns", "item").lines == ["item", "Revenue"])
  }

  @Test func keepsStoredResultsUnlessAskedNotTo() {
    let book = Book(["a,b", "2,99=A2*2"]).bytes
    #expect(run(book, words("--to csv")).lines == ["a,b", "2,99"])
    #expect(run(book, words("--to csv --recalculate")).lines == ["a,b", "2,4"])
  }

  @Test func takesZeroForNoResultWhereTheFileWasNeverCalculated() {
    var book = Book(["a,b,c", "2,0=A2*2,0=FOO(A2)"])
    #expect(run(book.bytes, words("--to csv")).lines == ["a,b,c", "2,0,0"])
    book.parts["xl/workbook.xml"]?.replace("</sheets>", with: #"</sheets><calcPr fullCalcOnLoad="1"/>"#)
    #expect(run(book.bytes, words("--to csv")).lines == ["a,b,c", "2,4,#UNKNOWN!"])
  }

  @Test func computesSharedFormulasInTheirOwnFormats() {
    let rows = """
      <row><c><v>45000</v></c><c s="3"><f t="shared" si="0" ref="B1:B2">A1+1</f></c></row>
      <row><c><v>2</v></c><c s="2" t="str"><f t="shared" si="0"/></c></row>
      """
    #expect(
      run(Book(rows: rows).bytes, words("--raw --values shown --to tsv")).lines == ["45000\t16-Mar-23", "2\t3.00 €"])
  }

  @Test func spillsIntoFreeCellsAlone() {
    #expect(Model(["A1": "{=SEQUENCE(3)}", "B1": "=SUM(A1#)", "C1": "=A3"]).lines() == ["1,6,3", "2,,", "3,,"])
    #expect(Model(["A1": "{=SEQUENCE(3)}", "A3": "x"]).lines() == ["#SPILL!", "\"\"", "x"])
    #expect(Model(["A1": "2", "B1": "{=SEQUENCE(A1)}"]).lines("--set", "A1=3") == ["3,1", ",2", ",3"])
  }

  @Test func readsStructuredReferences() {
    var book = Model([
      "A1": "qty", "B1": "both", "A2": "2", "B2": "=T[@qty]*SUM(T[qty])", "A3": "3", "B3": "=[@qty]+ROWS(T[#All])",
    ]).book
    book.parts["xl/worksheets/_rels/sheet1.xml.rels"] = Book.links([("table", "../t.xml")])
    book.parts["xl/t.xml"] = #"<table name="T" ref="A1:B3"><tableColumn name="qty"/><tableColumn name="both"/></table>"#
    #expect(run(book.bytes, words("--to csv")).lines == ["qty,both", "2,10", "3,6"])
  }

  @Test func goesRoundACircleWhereTheFileAsksForIt() {
    var model = Model(["A1": "=100+B1", "B1": "=A1/5"])
    #expect(model.lines() == ["#UNKNOWN!,#UNKNOWN!"])
    model.more = #"<calcPr iterate="1"/>"#
    #expect(model.lines("--values", "shown") == ["125,25"])
  }

  @Test func followsAChainOfAnyDepth() {
    let depth = 20_000
    var cells = Dictionary(uniqueKeysWithValues: (1..<depth).map { ("A\($0)", "=A\($0 + 1)+1") })
    cells["A\(depth)"] = "1"
    #expect(Model(cells).lines().first == String(depth))
    #expect(Model(cells).run("--trace", "A1").lines.last == "\(depth - 1),Data,A\(depth),1,")
  }

  @Test func computesResultsThatAreMissingOnlyFarDown() throws {
    let rows = (1...3000).map { "<row><c><v>\($0)</v></c></row>" }.joined() + "<row><c><f>SUM(A1:A3000)*2</f></c></row>"
    #expect(try Book(rows: rows).open(pieceSize: 4096) { $0.isRaw = true }.lines().last == "3001: 9003000")
  }

  /// Each cell reads cells of a lower rank, which lie anywhere.
  @Test(arguments: 0..<20) func agreesWithPlainArithmeticBeforeAndAfterAnEdit(seed: Int) {
    var dice = Dice(seed: seed)
    let height = 40
    let numbers = Array(1...height).shuffled(using: &dice)
    let keys = (0..<height).map { _ in dice.roll(1...4) }
    var cells: [String: String] = [:]
    var twins: [([Int], [Int]) -> Int] = []
    for (rank, number) in numbers.enumerated() {
      cells["A\(rank + 1)"] = String(keys[rank])
      let (other, end, key) = (dice.roll(0...max(0, rank - 1)), dice.roll(1...height), dice.roll(1...4))
      let choices: [(String, ([Int], [Int]) -> Int)] = [
        ("SUM($A$1:A\(end))", { keys, _ in keys.prefix(end).reduce(0, +) }),
        ("SUMIF(A:A,\(key))", { keys, _ in keys.count { $0 == key } * key }),
        ("IFERROR(MATCH(\(key),$A$1:$A$\(height),0),0)", { keys, _ in keys.firstIndex(of: key).map { $0 + 1 } ?? 0 }),
        ("B\(numbers[other])-A\(end)", { keys, known in known[other] - keys[end - 1] }),
        ("IF(A\(end)>2,B\(numbers[other]),7)", { keys, known in keys[end - 1] > 2 ? known[other] : 7 }),
      ]
      let (text, twin) = rank == 0 ? choices[0] : dice.pick(choices)
      cells["B\(number)"] = "=" + text
      twins.append(twin)
    }
    func wanted(_ keys: [Int]) -> [String] {
      let known = twins.reduce(into: [Int]()) { $0.append($1(keys, $0)) }
      return (1...height).map { "\(keys[$0 - 1]),\(known[numbers.firstIndex(of: $0)!])" }
    }
    #expect(Model(cells).lines() == wanted(keys))
    var edited = keys
    let place = dice.roll(0...height - 1)
    edited[place] = 5 - edited[place]
    #expect(Model(cells).lines("--set", "A\(place + 1)=\(edited[place])") == wanted(edited))
  }

  @Test func computesOpenDocument() {
    let content = """
      <document><body><spreadsheet><table name="S"><table-row><table-cell value-type="float" value="4"/>
      <table-cell formula="of:=[.A1]*left+SUM([$T.A1:.A2])"/>
      <table-cell formula="of:={1;2}*[.A1]" number-matrix-columns-spanned="2" number-matrix-rows-spanned="1"/></table-row></table>
      <table name="T"><table-row number-rows-repeated="2"><table-cell formula="of:=ROW()"/></table-row></table>
      <named-expressions><named-range name="left" base-cell-address="$S.$C$3" cell-range-address="$S.B3"/></named-expressions>
      </spreadsheet></body></document>
      """
    let parts = ["mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content]
    let file = ZipWriter().archive(parts.mapValues { Array($0.utf8) })
    #expect(run(file, words("--raw --to csv")).lines == ["4,19,4,8"])
    #expect(run(file, words("--raw --to csv --sheet T")).lines == ["1", "2"])
  }

  @Test func computesExcel2003XML() {
    let text = """
      <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Names><NamedRange Name="rate" RefersTo="=S!R1C1"/></Names>
      <Worksheet Name="S"><Table><Row><Cell><Data Type="Number">4</Data></Cell><Cell Formula="=RC[-1]*rate"/>
      <Cell ArrayRange="RC:RC[1]" Formula="=RC[-2]:RC[-1]+1"/></Row></Table></Worksheet></Workbook>
      """
    #expect(csv(text, "--raw") == ["4,16,5,17"])
  }

  @Test func computesBinaryWorkbooks() {
    let name = Records.record(
      0x0018, Records.words(0, 0x0400, 3, 0, 0, 0, 0), BIFFWriter.characters("Rate"), [0x1E, 3, 0])
    let product = Records.join([0x44], Records.words(0, 0xC000), [0x43], Records.words(1, 0), [0x05])
    func file(result: Double) -> [UInt8] {
      Records.book(
        Records.number(0, 0, 4), Records.formula(0, 1, product, result: Records.double(result)), globals: name)
    }
    #expect(run(file(result: 0), words("--raw --to csv")).lines == ["4,12"])
    #expect(run(file(result: 12), words("--raw --to csv --set A1=5")).lines == ["5,15"])
  }
}

@Test func theNamesOfLetHoldOnlyInItsOwnText() {
  let model = Model(["A1": "=LET(rate,5,Doubled)", "B1": "3"]).naming(["rate": "Data!$B$1", "Doubled": "rate*2"])
  #expect(model.lines() == ["6,3"])
}

@Test func aLongTextIsFoundOnlyWhereAllOfItIs() {
  let model = Model(["A1": #"=IFERROR(FIND(REPT("a",300)&"b",REPT("a",300)&"c"),"none")"#])
  #expect(model.lines() == ["none"])
}

@Test func theFirstSheetOfASpanIsNoColumn() {
  let copied = FormulaText("SUM(Jan:Dec!A1,B:C)".utf8).shifted(rows: 1, columns: 1)
  #expect(copied.shown == "SUM(Jan:Dec!B2,C:D)")
}

@Test func numbersThatAgreeAreFoundThroughAnIndex() {
  let edge = Double(bitPattern: 1.5.bitPattern + 128)
  var cells = ["B1": "\(edge.nextDown)", "C1": "=COUNTIF(A1:A2000,B1)", "D1": "=COUNTIF(A1:A2000,\(edge))"]
  for row in 2...2000 { cells["A\(row)"] = "\(row)" }
  cells["A1"] = "\(edge)"
  #expect(Model(cells).lines()[0].hasSuffix(",1,1"))
}
