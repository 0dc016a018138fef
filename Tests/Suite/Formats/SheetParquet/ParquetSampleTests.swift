import SheetFormats
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork
import Testing

@testable import TestSupport

/// Files from pyarrow, DuckDB and Polars.
@Suite struct ParquetSampleTests {
  static let countedFiles = words("snappy gzip brotli lz4 zstd pages indexed deltas streams duckdb polars")

  static let countedRows: [[String]] = (0..<150).map { (row: Int) -> [String] in
    let cube = (row - 20) * (row - 20) * (row - 20)
    let list = "[" + (0..<row % 4).map(String.init).joined(separator: ",") + "]"
    let quarter = String(row / 4) + ["", ".25", ".5", ".75"][row % 4]
    let word = row % 5 == 1 ? "" : "é\(row / 10)"
    return [row % 7 == 3 ? "" : String(cube), quarter, word, String(row % 2 == 0), row % 4 == 3 ? "" : list]
  }

  func print(_ name: String, _ flags: String, _ more: String...) -> Outcome {
    sheetview([parquetSample(name)] + words(flags) + more)
  }

  @Test(arguments: countedFiles) func everyCodecAndEncodingGivesTheSameRows(name: String) throws {
    let outcome = print("counted-\(name)", "--to tsv")
    #expect(outcome.errors == "")
    #expect(outcome.lines == ["n\tx\tword\teven\tlist"] + Self.countedRows.map { $0.joined(separator: "\t") })
    let table = try open(contents(of: parquetSample("counted-\(name)"))).table
    var dice = Dice(seed: 1)
    for index in (0..<150).shuffled(using: &dice) {
      #expect(table.row(at: index)?.cells == Self.countedRows[index])
      #expect(table.row(at: index)?.number == index + 1)
    }
  }

  @Test func eachTypeHasItsSpelling() {
    #expect(
      print("types", "--to csv").lines.dropFirst() == [
        "4294967295,18446744073709551615,0.1,1.1,1e+300,-0.05,-1234567890123456789012345678.901,2025-03-01,14:05:09.25,"
          + #"2025-03-01 14:05:09.25,2025-03-01 14:05:09.25Z,\xff00,01234567-89ab-cdef-0000-000000000000,"#,
        "0,1,-2,NaN,-Infinity,12.30,0.001,1969-12-31,23:59:59,1969-12-31 23:59:59,1969-12-31 23:59:59Z,é,,",
      ])
    #expect(print("int96", "--to csv").lines == ["local", "2025-03-01 14:05:09.25", "1969-12-31 23:59:59"])
    #expect(
      print("types", "--to jsonl --columns half,float,date,uuid").lines.last
        == #"{"half":-2,"float":"NaN","date":"1969-12-31","uuid":null}"#)
  }

  @Test func nestingIsRebuiltWithEachNullAtItsDepth() {
    #expect(
      print("nested", "--to jsonl").lines == [
        #"{"who":{"name":"A \"B\"","home":{"city":"Oslo","zips":[1,null]}},"grid":[[1.5,"Infinity"],[],null],"#
          + #""tags":{"1":{"on":true},"2":null}}"#,
        #"{"who":{"name":null,"home":null},"grid":[],"tags":{}}"#,
        #"{"who":null,"grid":null,"tags":null}"#,
      ])
    #expect(print("nested", "--to csv").lines.first == "who.name,who.home.city,who.home.zips,grid,tags")
  }

  @Test func theScreenShowsStructsAndReachesTheEnd() {
    let nested = print("nested", "--dump-screen --size 100x12").output
    #expect(words("who home city Oslo [1,null]").allSatisfy(nested.contains))
    #expect(print("counted-pages", "--dump-screen --size 80x10 --keys G").output.contains("2146689"))
  }

  @Test(arguments: ["pages", "indexed", "duckdb"]) func queriesWork(name: String) {
    let file = "counted-\(name)"
    #expect(print(file, "--to csv --columns x --where", "n >= 2097152").lines == ["x", "37", "37.25"])
    #expect(print(file, "--count --where", "word = 'é3' and even = true").lines == ["4"])
    #expect(print(file, "--to csv --columns n --sort x:desc").lines.prefix(2) == ["n", "2146689"])
    #expect(print(file, "--stats --to csv --columns x").lines[1].hasPrefix("x,number,150,0,150,0,37.25,2793.75,"))
    #expect(sheetview(["--diff", parquetSample(file), parquetSample("counted-zstd"), "--to", "csv"]).status == 0)
  }

  @Test func flagsOverruleTypesAndNulls() {
    #expect(print("counted-zstd", "--to csv --columns n --type n=text --where", "n = 1.0").lines == ["n"])
    #expect(print("counted-zstd", "--to csv --columns n --where", "n = 1.0").lines == ["n", "1"])
    #expect(print("counted-zstd", "--count --null 0.25 --where", "x < 1").lines == ["3"])
    #expect(print("counted-zstd", "--count --type nope=text").errors.contains("no column named 'nope'"))
  }

  @Test func aPipeIsReadOnceItEnds() throws {
    let bytes = contents(of: parquetSample("counted-snappy"))
    let spool = Spool(signal: testSignal)
    let input = Input(source: spool)
    try bytes.prefix(100).withUnsafeBufferPointer(spool.append)
    #expect(try OpenedTable(input, options: ReadingOptions(), WorkHandle(), deadline: 0).table.schema.isProvisional)
    try bytes.dropFirst(100).withUnsafeBufferPointer(spool.append)
    spool.finish()
    #expect(try OpenedTable(input, options: ReadingOptions(), WorkHandle()).table.extent.rows == 150)
  }

  @Test func factsDescribeTheFile() throws {
    let facts = try open(contents(of: parquetSample("counted-pages"))).table.facts
    #expect(facts.contains(Fact("file", "row groups", "2")))
    #expect(facts.contains(Fact("schema", "list", "list<int64>")))
    #expect(facts.contains { $0.topic == "storage" && $0.value.hasPrefix("snappy; ") })
    #expect(facts.contains { $0.topic == "row groups" && $0.value.hasPrefix("from row 101: 50 rows") })
    var writer = ParquetWriter.twoColumns
    writer.footer[5] = .list([.record([1: .text("owner"), 2: .text("finance")])])
    #expect(try open(writer.bytes).table.facts.last == Fact("metadata", "owner", "finance"))
  }

  @Test func textThatStartsLikeParquetStaysText() {
    #expect(csv("PARENT,CHILD\n1,2\n") == ["PARENT,CHILD", "1,2"])
    #expect(csv("PAR1,PAR2\n1,PAR1", "--header-rows 1") == ["PAR1,PAR2", "1,PAR1"])
  }
}
