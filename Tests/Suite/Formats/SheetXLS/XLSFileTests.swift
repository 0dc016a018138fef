import Testing

@testable import FuzzTargets
@testable import TestSupport

private typealias R = Records

@Suite struct XLSFileTests {
  private let small = BIFFWriter.stream(sheets: [.init(records: R.table("part,qty", "bolt,4"))])
  private let large = BIFFWriter.stream(sheets: [.init(records: (0..<1500).flatMap { R.number($0, 0, Double($0)) })])

  @Test(arguments: [CompoundWriter(), CompoundWriter(name: "BOOK"), CompoundWriter(sectorShift: 12)])
  func readsMiniStreamsAndFullOnes(writer: CompoundWriter) throws {
    #expect(try OpenedSheet(writer.file(small)).rows == ["part|qty", "bolt|4"])
    #expect(try OpenedSheet(writer.file(large)).rows == (0..<1500).map(String.init))
  }

  @Test func followsATableThatTheHeaderCannotList() throws {
    #expect(try OpenedSheet(CompoundWriter(gap: 31_000).file(small)).rows == ["part|qty", "bolt|4"])
  }

  @Test func refusesALoop() {
    var file = CompoundWriter().file(large)
    file.replaceSubrange(512 + 40..<512 + 44, with: R.words(5, 0))
    #expect(OpenedSheet.refusal(of: file).contains("has a loop"))
  }

  @Test func namesWhatIsWrong() {
    let file = CompoundWriter().file(large)
    #expect(OpenedSheet.refusal(of: file.prefix(100)).contains("damaged: it is cut short within its header"))
    #expect(OpenedSheet.refusal(of: file.prefix(1100)).contains("damaged: it is cut short before its directory"))
    #expect(OpenedSheet.refusal(of: R.book(globals: R.record(0x002F, R.words(1)))).contains("the XOR method"))
    #expect(OpenedSheet.refusal(of: R.book(R.record(0x0203, R.words(0, 0, 0)))).contains("'Data' has a bad record"))
    #expect(OpenedSheet.refusal(of: R.book(R.record(0x00FD, R.words(1, 1, 0, 7, 0)))).contains("the text of B2"))
  }

  @Test func showsTheRowsBeforeTheDamage() {
    let outcome = run(Array(CompoundWriter().file(large).dropLast(2000)), ["--to", "csv", "--raw"])
    #expect(outcome.errors.contains("the sheet 'Data' is cut short"))
    #expect(outcome.status == 2 && outcome.lines.count > 1300)
  }

  @Test(arguments: [("WordDocument", "(.doc)"), ("EncryptedPackage", "does not say how")])
  func leavesOtherCompoundFilesToBeNamed(stream: String, cause: String) {
    #expect(OpenedSheet.refusal(of: CompoundWriter(name: stream).file(small)).contains(cause))
  }

  @Test func listsHiddenSheetsAndCharts() throws {
    let sheets: [BIFFWriter.Sheet] = [
      .init(name: "Old", records: R.table("x"), isHidden: true), .init(name: "Plot", records: [], isChart: true),
      .init(name: "Données €", records: R.table("y")),
    ]
    let stream = BIFFWriter.stream(sheets: sheets)
    let opened = try OpenedSheet(stream)
    #expect(opened.entries.map(\.name) == ["Old", "Plot", "Données €"])
    #expect(opened.entries.map(\.isHidden) == [true, false, false] && opened.rows == ["y"])
    #expect(run(stream, ["--sheet", "Plot", "--to", "csv"]).errors.contains("is a chart"))
  }

  @Test func readsTheLoneSheetsThatScriptsWrite() throws {
    let start = R.record(0x0809, R.words(0, 0x10, 0, 0))
    let label = R.record(0x0204, R.words(0, 0, 0, 5), Array("café".utf8))
    #expect(try OpenedSheet(R.join(start, label, R.number(0, 1, 2.5), BIFFWriter.end)).rows == ["café|2.5"])
  }

  @Test func readsExcel2() throws {
    let formats = R.join(R.record(0x001E, [1], Array("0".utf8)), R.record(0x001E, [4], Array("0.00".utf8)))
    let cells = R.join(
      R.record(0x0004, R.words(0, 0), [0, 0, 0, 1, 97]), R.record(0x0002, R.words(0, 1), [0, 1, 0, 7, 0]))
    #expect(
      try OpenedSheet(R.join(R.record(0x0009, R.words(2, 0x10)), formats, cells, BIFFWriter.end)).rows == ["a|7.00"])
  }

  @Test func readsTheCodePageOfExcel95() throws {
    let file = R.book(
      R.label(0, 0, "\u{C4}\u{E0}", isBIFF8: false), globals: R.record(0x0042, R.words(1251)), isBIFF8: false)
    #expect(try OpenedSheet(file).rows == ["Да"])
    #expect(run(file, ["--encoding", "latin1", "--raw", "--to", "csv"]).lines == ["Äà"])
  }

  @Test func worksWithQueriesAndComparisons() {
    let file = R.book(R.table("part,qty", "bolt,40", "nut,5", "pin,12"))
    #expect(
      run(file, ["--where", "qty > 6", "--sort", "qty", "--to", "csv"]).lines == ["part,qty", "pin,12", "bolt,40"])
    #expect(run(file, ["--dump-source"]).output.contains(#""xls""#))
    let folder = Scratch()
    let same = folder.write("part,qty\nbolt,40\nnut,5\npin,12\n")
    #expect(run(file, ["--diff", same, "--to", "csv"]).status == 0)
  }
}
