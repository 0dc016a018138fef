import Glibc
import SheetBase
import SheetExport
import SheetFormats
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork
import Testing

@testable import TestSupport

/// A folder of files, and the table that they make.
private struct Joined {
  let folder = Scratch()

  init(_ files: [String: String]) {
    for (name, text) in files { folder.write(text, to: name) }
  }

  func table(_ change: (inout ReadingOptions) -> Void = { _ in }) throws -> ConcatenatedTable {
    var options = ReadingOptions()
    change(&options)
    return try ConcatenatedTable(paths: [folder.path], options: options, WorkHandle())
  }

  func lines(of table: any Table, _ flags: String...) throws -> [String] {
    let rows = try table.applying(flags)
    return short(String(decoding: try exported(Export(rows, as: .csv)), as: UTF8.self)).split(separator: "\n").map(
      String.init)
  }

  func notices(of table: any Table) -> String { short(table.extent.notices.texts.joined(separator: "\n")) }

  func short(_ text: String) -> String { text.replacing(folder.path + "/", with: "") }
}

@Suite struct ConcatTests {
  @Test func columnsAreMatchedByNameAndLateOnesJoin() throws {
    let files = Joined(["b.tsv": "v\tk\tfile\n3\tz\tq\n", "a.csv": "k,v\nx,1\ny,2\n", "c.csv": "k,v\n"])
    let table = try files.table()
    #expect(try files.lines(of: table) == ["file,k,v,file_2", "a.csv,x,1,", "a.csv,y,2,", "b.tsv,z,3,q"])
    #expect(table.row(at: 2)?.cells.dropFirst() == ["z", "3", "q"] && table.row(at: 2)?.number == 3)
    #expect(try files.lines(of: files.table(), "--where", "file_2 = q").count == 2)
  }

  @Test func foldersBecomeColumns() throws {
    let files = Joined([
      "year=2024/city=a%2Fb/p.csv": "k,v\nx,1\n", "year=2025/city=__HIVE_DEFAULT_PARTITION__/p.csv": "k,v\ny,2\n",
      "year=2026/p.csv": "k,year\nz,7\n",
    ])
    let table = try files.table()
    let cells = try files.lines(of: table).map { $0.drop { $0 != "," } }
    #expect(cells == [",year,city,k,v", ",2024,a/b,x,1", ",2025,,y,2", ",7,,z,"])
    #expect(try files.lines(of: table, "--where", "year > 2024").count == 2)
    #expect(try files.lines(of: table, "--filter", "a/b").count == 2)
    #expect(try files.table { $0.types = [.init(column: "Year", kind: .text)] }.schema.columns[1].type.kind == .text)
  }

  @Test func whatIsNoTableIsLeftOutWithANotice() throws {
    let files = Joined([
      "a.csv": "k,v\nx,1\n", ".a.crc": "k\n1\n", "_SUCCESS": "", "_temporary/a.csv": "k,v\nx,1\n",
      "b.pdf": "%PDF-1.7\n",
      "empty.csv": "", "README": "Orders\nby day\n",
    ])
    symlink(".", files.folder.path + "/loop")
    mkfifo(files.folder.path + "/pipe", 0o600)
    let table = try files.table()
    #expect(try files.lines(of: table) == ["file,k,v", "a.csv,x,1"] && table.extent.failure == nil)
    let named = files.notices(of: table).split(separator: "\n").map { $0.prefix { $0 != ":" } }
    #expect(named.sorted() == ["README and 1 more", "_temporary", "empty.csv", "loop", "pipe"])
    #expect(messageThrown { try Joined(["b.pdf": "%PDF-1.7\n"]).table() }.contains("found no table"))
  }

  @Test func aDamagedFileFailsAfterAllRows() throws {
    let files = Joined(["a.csv": "k,v\nx,1\n", "c.csv": "k,v\ny,2\n"])
    files.folder.write([0x1F, 0x8B, 8, 0, 0], to: "b.gz")
    let table = try files.table()
    #expect(try files.lines(of: table).count == 3)
    #expect(files.short("\(table.extent.failure!)").hasPrefix("b.gz: the gzip data is truncated"))
  }

  @Test func numbersAndDatesMeanWhatTheirFileMeans() throws {
    let files = Joined([
      "a.csv": "n,d\n1.5,12/31/2025\n\"1,200.5\",01/02/2025\n", "b.csv": "n;d\n1.100,25;31/01/2025\n2,5;02/03/2025\n",
    ])
    let table = try files.table()
    #expect(
      try files.lines(of: table, "--where", "n > 2 and d > 2025-01-15").dropFirst() == [
        "b.csv,\"1,100.25\",2025-01-31", "b.csv,2.5,2025-03-02",
      ])
    #expect(try files.lines(of: table, "--filter", "2025-03").count == 2)
    #expect(files.notices(of: table).contains("decimal comma") && files.notices(of: table).contains("ISO dates"))
  }

  @Test func aLaterFileMayProveTheOrderOfDates() throws {
    let files = Joined(["a.csv": "k,d\nx,01/02/2025\n", "b.csv": "k,d\ny,13/01/2025\n"])
    #expect(
      try files.lines(of: files.table(), "--where", "d > 2025-01-20")[1] == "a.csv,x,01/02/2025")
  }

  @Test func unlikeFilesAreNeverSilent() throws {
    let files = Joined([
      "a.csv": "k,v\nx,1\n", "b.csv": "7,2\n8,3\n", "c.csv": "k,v\nx,high\ny,low\n", "d.csv": "p,q\nx,1\n",
      "e.csv": "k,v\nx,1\ny,2\nz,3\n\nname,when,who\na,2025-01-01,b\nc,2025-01-02,d\n",
    ])
    let table = try files.table()
    #expect(try files.lines(of: table)[2] == "b.csv,7,2,,")
    for part in ["b.csv: it has no header", "c.csv: v is of the type text", "d.csv: it has none", "e.csv: only one"] {
      #expect(files.notices(of: table).contains(part))
    }
  }

  @Test func workbooksGiveTheirStoredValues() throws {
    let book = contents(of: projectRoot + "/Tests/Cases/binary_fractions.xlsx")
    let files = Joined([:])
    files.folder.write(book, to: "a")
    let alone = run(book, ["--to=csv", "--values=stored"]).lines
    #expect(try files.lines(of: files.table()).dropFirst() == alone.dropFirst().map { "a," + $0 }[...])
  }

  @Test func manyFilesAreOpenedLateAndOpenedAgain() throws {
    let count = 150
    let texts = (0..<count).map { ("\($0.padded(to: 3)).csv", "k,v\nx,\($0)\ny,\(-$0)\n") }
    let files = Joined(Dictionary(uniqueKeysWithValues: texts))
    let table = try files.table()
    #expect(table.extent.rows == 2 && table.extent.phase == .reading)
    #expect(try table.finish(WorkHandle()).rows == 2 * count)
    #expect(try files.lines(of: table, "--where", "v > 0").count == count)
    #expect(table.row(at: 3)?[2] == "-1")
    files.folder.write("k,v\nz,1\n", to: "005.csv")
    #expect(table.row(at: 10) == nil)
  }

  @Test func textJoinsTypedFilesWithItsTypes() throws {
    let files = Joined(["a.jsonl": "{\"n\":1,\"o\":{\"p\":null}}\n{\"n\":2}\n", "b.csv": "k,n\nx,3\ny,\n"])
    let json = try exported(Export(Relation(files.table()), as: .jsonl))
    #expect(
      files.short(String(decoding: json, as: UTF8.self)).split(separator: "\n") == [
        #"{"file":"a.jsonl","n":1,"o":{"p":null}}"#, #"{"file":"a.jsonl","n":2}"#, #"{"file":"b.csv","n":3,"k":"x"}"#,
        #"{"file":"b.csv","n":null,"k":"y"}"#,
      ])
  }

  @Test func aKeyThatComesLateInOneFileIsFoundThere() throws {
    let late = String(repeating: "{\"n\":1}\n", count: 40_000) + "{\"n\":2,\"k\":\"x\"}\nnot JSON\n"
    let files = Joined(["a.csv": "k,n\nx,3\n", "b.jsonl": late])
    let table = try files.table()
    #expect(
      try files.lines(of: table, "--where", "k = x").dropFirst() == ["a.csv,x,3,", "b.jsonl,x,2,"])
    #expect(files.notices(of: table).contains("b.jsonl: 1 line"))
  }

  @Test func aLargeFileIsReadInSpans() throws {
    let rows = (0..<30_000).map { "r\($0),\($0)\n" }.joined()
    let files = Joined(["a.csv": "k,v\n" + rows, "b.csv": "v,k\n29999,last\n"])
    #expect(
      try files.lines(of: files.table(), "--where", "v >= 29999").dropFirst() == [
        "a.csv,r29999,29999", "b.csv,last,29999",
      ])
  }
}
