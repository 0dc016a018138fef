import SheetBase
import Testing

@testable import TestSupport

private let items = """
  {"id":1,"items":[{"sku":"a","qty":2,"box":{"kg":1.5}},{"sku":"b"}],"note":"x"}
  {"id":2,"items":[],"note":null}
  {"id":3}

  """

@Suite struct UnpivotTests {
  @Test func eachFilledCellIsARow() {
    #expect(
      csv("part,Jan,Feb,Mar,aisle\nbolt,1,,3,A\nnut,n/a,5,0,B\npin,7,8,9,C\n", "--unpivot Jan..Mar --top 4") == [
        "part,aisle,name,value", "bolt,A,Jan,1", "bolt,A,Mar,3", "nut,B,Feb,5", "nut,B,Mar,0",
      ])
  }

  @Test func eachTierOfTheHeaderIsAColumn() {
    let table = "area,2024,,2025,\n,H1,H2,H1,H2\nNorth,1,2,3,4\n"
    #expect(
      csv(table, "--header-rows 2 --unpivot B..") == [
        "area,name,name_2,value", "North,2024,H1,1", "North,2024,H2,2", "North,2025,H1,3", "North,2025,H2,4",
      ])
    let book = Book(
      ["*area,Plan,,Fact,", "*,H1,H2,H1,H2", "North,1,2,3,4"], after: Book.merges("A1:A2", "B1:C1", "D1:E1"))
    #expect(
      run(book.bytes, words("--unpivot C..D --to csv")).lines.suffix(2) == [
        "North,1,4,Plan,H2,2", "North,1,4,Fact,H1,3",
      ])
  }

  @Test func aTakenNameGetsANumber() {
    #expect(csv("name,value,a\nx,1,2\n", "--unpivot a") == ["name,value,name_2,value_2", "x,1,a,2"])
  }

  @Test func valuesKeepTheirMeaning() {
    #expect(csv("k;a\nx;1,5\ny;2,125\n", "--add b=a*1 --unpivot a,b --aggregate sum(value)").last == "7.25")
    let dates = "k,uk,us\nx,25/03/2025,03/26/2025\ny,01/04/2025,05/01/2025\n"
    #expect(csv(dates, "--unpivot uk,us --aggregate min(value),max(value)").last == "2025-03-25,2025-05-01")
    let sums = "--pivot k --aggregate sum(gbp),sum(jpy) --unpivot B.. --aggregate sum(value) --to csv"
    #expect(run("k,gbp,jpy\nx,£1,¥100\ny,£2,¥200\n", sums).errors.contains("currenc"))
  }

  @Test func aPivotsTotalsAreLeftOut() {
    #expect(
      csv(orders, "--pivot status --across year(date) --unpivot B.. --columns status,value") == [
        "status,value", "open,2", "paid,1", "paid,2",
      ])
  }

  @Test func aKeyThatComesLateIsNotLost() {
    let lines = String(repeating: "{\"id\":1,\"a\":1}\n", count: 9000) + "{\"id\":2,\"a\":1,\"b\":5}\n"
    #expect(csv(lines, "--unpivot a.. --aggregate sum(value)").last == "9006")
    #expect(csv(lines, "--unpivot a --aggregate sum(b)").last == "5")
  }
}

@Suite struct ExplodeTests {
  @Test(arguments: [
    ("a, b ,c", "tags", ["a", "b", "c"]), ("a;b, c", "tags=;", ["a", "\"b, c\""]), ("a = b", "tags==", ["a", "b"]),
    ("a::b:c", "tags=::", ["a", "b:c"]), ("a\nb", "tags=newline", ["a", "b"]), ("", "tags", [""]),
    ("['a, b', 'c']", "tags", ["\"a, b\"", "c"]), ("[\"\"a\"\", 2]", "tags", ["a", "2"]), ("[]", "tags", [""]),
  ])
  func aTextIsSplit(text: String, value: String, parts: [String]) {
    #expect(csv("id,tags,n\n1,\"\(text)\",2\n", "--explode", value) == ["id,tags,n"] + parts.map { "1,\($0),2" })
  }

  @Test func objectsBecomeColumnsAndAnEmptyListKeepsItsRow() {
    #expect(
      csv(items, "--explode items") == [
        "id,items.sku,items.qty,items.box.kg,note", "1,a,2,1.5,x", "1,b,,,x", "2,,,,", "3,,,,",
      ])
    #expect(
      run(items, "--explode items --to jsonl").lines == [
        #"{"id":1,"items":{"sku":"a","qty":2,"box":{"kg":1.5}},"note":"x"}"#,
        #"{"id":1,"items":{"sku":"b"},"note":"x"}"#,
        #"{"id":2,"items":null,"note":null}"#, #"{"id":3}"#,
      ])
  }

  @Test func aKeyThatComesLateIsAColumnToo() {
    let lines = String(repeating: "{\"l\":[{\"a\":1},{\"a\":2}]}\n", count: 6000) + "{\"l\":[{\"b\":7}]}\n"
    #expect(csv(lines, "--explode l --aggregate count,sum(l.a),sum(l.b)").last == "12001,18000,7")
    #expect(csv(lines, "--explode l").first == "l.a,l.b")
  }

  @Test func partsGetATypeByTheirValues() {
    #expect(csv("id,n\n1,9;10\n2,100\n", "--explode n=; --sort n:desc --columns n") == ["n", "100", "10", "9"])
  }
}

@Suite struct FillTests {
  @Test func anEmptyCellTakesTheValueAboveIt() {
    #expect(csv("a,b,c\n,1,x\np,,y\n,NA,\nq,4,z\n", "--fill a,b") == ["a,b,c", ",1,x", "p,1,y", "p,1,", "q,4,z"])
  }

  @Test func aboveIsAsTheRowsCome() {
    let table = "n,k\n1,a\n2,\n3,b\n4,\n"
    #expect(csv(table, "--sort n:desc --fill k") == ["n,k", "4,", "3,b", "2,b", "1,a"])
    #expect(csv(table, "--where n!=3 --fill k") == ["n,k", "1,a", "2,a", "4,a"])
  }

  @Test func aValueIsCarriedOverManyBlocks() throws {
    let table = "n,k,m\n" + (0..<60_000).map { "\($0),\($0 % 25_000 == 1 ? "k\($0)" : ""),1\n" }.joined()
    #expect(csv(table, "--fill k --pivot k") == ["k,count", "k1,25000", "k25001,25000", "k50001,9999", ",1"])
    #expect(csv(table, "--fill k --filter k25001 --count") == ["25000"])
    #expect(try Session(table, "--fill k").type("Gl").text.contains("k  k50001"))
  }

  @Test func aMergedLabelGoesToEachOfItsRows() {
    let book = Book(["*team,n", "A,1", ",2", "B,3", ",4"], after: Book.merges("A2:A3", "A4:A5"))
    let outcome = run(book.bytes, words("--fill team --pivot team --aggregate sum(n) --to csv"))
    #expect(outcome.lines == ["team,sum(n)", "A,3", "B,7"])
    #expect(outcome.errors == "")
  }
}

@Suite struct TransposeTests {
  @Test func theFirstColumnBecomesTheHeader() {
    let table = "measure,2024,2025\nsales,$10,$12\nstaff,3,4\nsales,5%,6%\n"
    #expect(csv(table, "--transpose") == ["measure,sales,staff,sales_2", "2024,$10,3,5%", "2025,$12,4,6%"])
    #expect(csv(table, "--transpose --aggregate sum(sales),sum(staff),sum(sales_2)").last == "22,7,0.11")
  }

  @Test func twiceIsNoChange() {
    #expect(csv(stock, "--transpose --transpose") == csv(stock))
  }

  @Test func tooManyRowsAreRefused() {
    let table = "a,b\n" + String(repeating: "1,2\n", count: Limit.columns)
    #expect(run(table, "--transpose --count").errors.contains("fewer than 100,000 rows"))
  }
}

@Suite struct ChoosingTests {
  @Test func rowsAreAlikeByValue() {
    let table = "n,k\n1,a\n1.0,a\n1,b\n,\n2,a\n"
    #expect(csv(table, "--unique") == ["n,k", "1,a", "1,b", "2,a"])
    #expect(csv(table, "--sort n:desc --unique=k") == ["n,k", "2,a", "1,b"])
  }

  @Test func theTopRowsKeepTheirOrderAndTheirTies() {
    let table = "id,k,n\n1,a,5\n2,b,9\n3,a,7\n4,a,7\n5,b,\n6,a,7\n"
    #expect(csv(table, "--sort n:desc --top 2 --per k --columns id") == ["id", "2", "3", "4", "5"])
    #expect(csv(table, "--top 2 --sort n:desc --columns id") == ["id", "2", "1"])
    #expect(csv(table, "--top 0") == ["id,k,n"])
  }

  @Test func twoNamesCanBeSwapped() {
    #expect(csv("a,b\n1,2\n", "--rename a=b --rename b=a") == ["b,a", "1,2"])
    #expect(run("a,b\n1,2\n", "--rename a=b --to csv").errors.contains("a column named 'b' already"))
  }
}

@Test(arguments: 1...3) func everyFormatIsReshapedAlike(seed: Int) {
  var dice = Dice(seed: seed)
  let folder = Scratch()
  let paths = TypedTable(&dice).save(in: folder, &dice)
  let questions = [
    "--unpivot amount,rate --pivot name --aggregate count,sum(value)",
    "--unpivot day,at --pivot name --aggregate count,distinct(value)",
    "--fill amount..city --pivot city --aggregate sum(amount),max(day),mean(ok)",
    "--sort zip,id --fill amount --aggregate sum(amount)", "--explode zip=1 --aggregate count,sum(amount)",
    "--top 5 --columns id,amount,rate --transpose --sql select~count(*)~from~t",
    "--unique=day,ok --sort amount:desc --top 2 --per city --columns id",
  ]
  for question in questions.map({ words($0).map { $0.replacing("~", with: " ") } + ["--to", "csv"] }) {
    let wanted = sheetview([paths[0]] + question)
    #expect(wanted.status == 0, "\(question) \(wanted.errors)")
    for path in paths { #expect(sheetview([path] + question).lines == wanted.lines, "\(path) \(question)") }
  }
}
