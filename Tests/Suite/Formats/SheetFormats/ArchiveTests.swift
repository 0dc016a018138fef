import SheetIO
import Testing

@testable import FuzzTargets
@testable import TestSupport

private func zip(_ files: [String: String]) -> [UInt8] { ZipWriter().archive(files.mapValues { Array($0.utf8) }) }

private func caseFile(_ name: String) -> [UInt8] { contents(of: projectRoot + "/Tests/Cases/" + name) }

@Suite struct ArchiveTests {
  private let table = Array("a,b\n1,2\n".utf8)

  @Test func tablesAreTabsAndLitterIsLeftOut() throws {
    let archive = zip([
      "README.txt": "x,y\n1,2\n", "__MACOSX/d/._one.csv": "x", "d/": "", "d/.DS_Store": "x", "d/one.csv": "a,b\n1,2\n",
      "d/ONE.csv": "c;d\n3;4\n", "manual.pdf": "%PDF-1.7\n",
    ])
    #expect(try open(archive).entries.map(\.name) == ["README.txt", "d/ONE.csv", "d/one.csv"])
    let first = run(archive, ["--to=csv"])
    #expect(first.output == "c,d\n3,4\n" && first.errors.contains("3 tables") && first.errors.contains("manual.pdf"))
    #expect(run(archive, ["--to=csv", "--sheet=d/one.csv", "--type=a=text"]).output == "a,b\n1,2\n")
    #expect(run(zip(["manual.pdf": "%PDF-1.7\n"]), ["--count"]).errors.contains("zip archive with no table"))
  }

  @Test func filesAreOfAnyFormatAndMayBePackedAgain() throws {
    let stock = caseFile("stock.csv.gz")
    let book = caseFile("long_integer.xlsx")
    let inner = zip(["x.csv": "x,y\n5,6\n", "z.csv": "z,y\n7,8\n"])
    let archive = ZipWriter().archive(["a.gz": stock, "b.xlsx": book, "c.zip": inner])
    #expect(try open(archive).entries.map(\.name) == ["a.gz", "b.xlsx", "c.zip: x.csv", "c.zip: z.csv"])
    #expect(run(archive, ["--to=csv"]).output == run(stock, ["--to=csv"]).output)
    #expect(run(archive, ["--to=csv", "--sheet=2"]).output == run(book, ["--to=csv"]).output)
    #expect(run(archive, ["--to=csv", "--sheet=c.zip: z.csv"]).output == "z,y\n7,8\n")
  }

  @Test func readsOtherMethodsThanDeflate() {
    let archive = bytes(
      hex: """
        504b03042e0000000c00c47c995d90f13c793c000000841a060005000000742e637376425a6839314159265359104bc2cc030d4159000010
        00040c00300020005060014a864dc049416024a0b7012505a09282e73e2ee48a70a12020978598504b01022e032e0000000c00c47c995d90
        f13c793c000000841a0600050000000000000000000000800100000000742e637376504b05060000000001000100330000005f0000000000
        """)
    #expect(run(archive, ["--count"]).output == "100000\n")
  }

  @Test func namesWhatItRefuses() {
    func refusal(_ writer: ZipWriter) -> String { run(writer.archive(["t.csv": table]), ["--count"]).errors }
    #expect(refusal(ZipWriter(flags: 1)).contains("t.csv: the zip archive is password-protected"))
    #expect(refusal(ZipWriter(statedSizes: ["t.csv": 101 << 20])).contains("1,000 times its packed size"))
    #expect(refusal(ZipWriter(statedSizes: ["t.csv": 3])).contains("does not have its stated size"))
    #expect(run(zip(["t.csv": "a"]).dropLast(30), ["--count"]).errors.contains("directory is missing"))
    let nested = (0..<4).reduce(table) { inner, _ in ZipWriter().archive(["z": inner]) }
    #expect(run(nested, ["--count"]).errors.contains("one inside another"))
  }

  @Test func aBadChecksumFailsAfterTheRows() {
    let outcome = run(ZipWriter(statedChecksums: ["t.csv": 1]).archive(["t.csv": table]), ["--to=csv"])
    #expect(outcome.status == 2 && outcome.output == "a,b\n1,2\n" && outcome.errors.contains("fails its checksum"))
  }

  @Test func packingAgainDoesNotMultiplyTheLimit() {
    // 1 MiB of the byte `P`, after the signature of a zip file, which is read to its end before it is looked at.
    let stream = bytes(
      hex: """
        425a6839314159265359a93518bb000002c6008c04000840000008200030c002a40656cda70401d60401e2ee48a70a121526a31760
        """)
    let bomb = ZipWriter().archive(["t.bz2": Array(repeatElement(stream, count: 101).joined())])
    #expect(run(bomb, ["--count"]).errors.contains("t.bz2: it is over the limit of 1,000 times"))
  }

  @Test func archivesAreComparedTableByTable() {
    let folder = Scratch()
    let old = folder.write(zip(["a.csv": "k,v\n1,2\n", "b.csv": "k,v\n1,2\n"]), to: "old.zip")
    let new = folder.write(zip(["a.csv": "k,v\n1,2\n", "b.csv": "k,v\n1,3\n"]), to: "new.zip")
    let outcome = sheetview([new, "--diff", old, "--to=csv"])
    #expect(outcome.status == 1 && outcome.output.contains("b.csv") && !outcome.output.contains("a.csv"))
  }
}
