import SheetBase
import SheetKeys
import SheetOptions
import SheetSteps
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

private let sales = """
  day,city,item,net amount
  2025-01-05,Oslo,bolt,40
  2025-01-20,Lima,nut,10
  2025-02-01,Oslo,nut,60
  2025-02-03,Lima,nut,30
  2025-02-09,Oslo,pin,20
  2025-03-01,Lima,bolt,40

  """

private let log = """
  time,path,ms
  2025-03-01T10:00:10Z,/a,10
  2025-03-01T10:04:59Z,/b,110
  2025-03-01T10:05:00Z,/a,30
  2025-03-01T10:17:00Z,/a,50

  """

private let byMonthAndCity = ["--pivot", "bin(day, 'month'),city", "--aggregate", "sum([net amount])"]

private func session(_ flags: [String] = []) throws -> Session {
  let folder = Scratch()
  return try Session(files: [folder.write(sales)] + flags, in: folder)
}

extension Session {
  fileprivate var lastColumn: [String] { rows.compactMap(\.last) }
}

@Suite struct PaletteStepTests {
  @Test(arguments: [
    ("duplicates", "unique-rows"), ("remove duplicates", "unique-rows"), ("dedupe", "unique-rows"),
    ("percent of total", "share-of-total"), ("share", "share-of-total"), ("running", "running-total"),
    ("cumulative sum", "running-total"), ("rename", "rename-column"), ("rank", "rank-rows"),
    ("change from the previous row", "change-from-previous"), ("month-on-month change", "change-from-previous"),
    ("percent change", "growth-from-previous"), ("growth", "growth-from-previous"), ("lag", "previous-value"),
    ("top", "top-rows"), ("top 3 of each group", "top-rows 3"), ("top5", "top-rows 5"), ("worst 2", "bottom-rows 2"),
    ("first 10", "head-rows 10"), ("row number", "row-number"), ("five-minute bins", "bin-times"),
    ("5 min", "bin-times 5 minutes"), ("bins of 2h", "bin-times 2 hours"), ("p95", "percentile 95"),
    ("percentile 99.9", "percentile 99.9"), ("steps", "steps"), ("open", "open"),
  ])
  func plainWordsFindTheStep(typed: String, name: String) {
    #expect(CommandSearch(keymap: Keymap(Commands.catalog)).matches(of: typed).first?.name == name)
  }

  @Test(arguments: [
    ("running", ["40", "50", "110", "140", "160", "200"]), ("rank", ["2", "6", "1", "4", "5", "2"]),
    ("percent of total", ["20.00%", "5.00%", "30.00%", "15.00%", "10.00%", "20.00%"]),
    ("lag", ["", "40", "10", "60", "30", "20"]),
    ("difference from previous", ["", "-30", "50", "-30", "-10", "20"]),
    ("row number", ["1", "2", "3", "4", "5", "6"]),
  ])
  func aWindowTakesTheCursorsColumn(words: String, values: [String]) throws {
    let session = try session().type("$;\(words)<Enter><Enter>")
    #expect(session.lastColumn == values)
    #expect(session.viewer.window.cursor.column == 4)
    #expect(try session.type("u").flagsOfFile == "")
  }

  @Test(arguments: ["$;running<Enter>jj<Enter>", "lvm$v;running<Enter>", "lzj$;running<Enter>"])
  func theGroupsComeFromTheListTheSelectionOrTheSections(keys: String) throws {
    #expect(try session().type(keys).flagsOfFile.hasSuffix("running_net_amount = running([net amount]) per city"))
  }

  @Test func severalGroupsAreChosenTogether() throws {
    #expect(try session().type("$;running<Enter>jjVj<Enter>").lastColumn == ["40", "10", "60", "40", "20", "40"])
  }

  @Test func aWindowSeesTheRowsAsTheyAreShownAndKeepsItsValuesUnderASort() throws {
    let session = try session().type("&Oslo<Enter>$];running<Enter><Enter>")
    #expect(session.lastColumn == ["60", "100", "120"])
    #expect(try session.type("0[").lastColumn == ["100", "60", "120"])
  }

  @Test func aPivotOfOneKeyIsNotAskedForItsGroups() throws {
    let session = try session().type("P#jjj<Enter>;growth<Enter>")
    #expect(session.lastColumn == ["", "120.00%", "-63.64%"])
  }

  @Test func aPivotProposesItsOtherKeys() throws {
    #expect(
      try session(byMonthAndCity).type(";month on month change<Enter><Enter>").lastColumn == ["", "", "20", "40", "10"])
    #expect(try session(byMonthAndCity).type(";top 1<Enter><Enter>").lastColumn == ["40", "80", "40"])
  }

  @Test func aColumnIsNeverGivenATakenName() throws {
    let session = try session().type("$;rank<Enter><Enter>h;rank<Enter><Enter>")
    #expect(
      session.viewer.result.table.schema.columns.suffix(2).map(\.name) == ["rank_net_amount", "rank_net_amount_2"])
  }

  @Test func textIsNotSummed() throws {
    #expect(try session().type("l;running<Enter>").message == "move to a column of numbers first")
  }

  @Test func theTopRowsOfEachGroup() throws {
    #expect(try session().type("$;top 2<Enter>jj<Enter>").lastColumn == ["40", "30", "60", "40"])
    #expect(try session().type("$;top<Enter><Enter><Enter>").lastColumn == ["60", "40", "40"])
    #expect(try session().type("$;bottom<Enter>1<Enter><Enter>").lastColumn == ["10"])
    #expect(try session().type("lv;first 1<Enter>").lastColumn == ["40", "10"])
    #expect(try session().type("$;top 2<Enter>jj<Enter>u").flagsOfFile == "")
    #expect(try session().type("$;top<Enter>x<Enter>").message.contains("expected a number of rows"))
  }

  @Test func aPivotAfterTheTopRowsIsOfThose() throws {
    #expect(try session().type("$;top 2<Enter><Enter>0lP").lines == ["Oslo,2"])
  }

  @Test(arguments: ["v", "<C-v>"]) func aSelectionGivesItsColumns(key: String) throws {
    #expect(try session().type("l\(key)l;duplicates<Enter>").flagsOfFile == "--unique=city,item")
    #expect(try session().type("l\(key)lP").flagsOfFile == "--pivot city,item")
  }

  @Test func duplicatesAreThoseOfTheShownColumnsOrOfTheCursors() throws {
    #expect(try session().type(";duplicates<Enter>").rows.count == 6)
    #expect(try session().type("-$-;duplicates<Enter>").rows.count == 5)
    #expect(try session().type("l;duplicates<Down><Enter>").lastColumn == ["40", "10"])
  }

  @Test func aColumnIsRenamedToAnyText() throws {
    let session = try session().type("$>;rename<Enter>a = b, c<Enter>")
    #expect(session.viewer.result.table.schema.columns.last?.name == "a = b, c")
    #expect(sheetview([session.folder.path + "/t.csv"] + session.viewer.options.arguments).status == 0)
  }

  @Test(arguments: [";5 minute bins<Enter>", "$;five-minute bins<Enter><Enter>", "P;bins 5<Enter>"])
  func timesGoIntoBins(keys: String) throws {
    #expect(try Session(log).type(keys).flagsOfFile == "--pivot bin(time, '5 minutes')")
  }

  @Test func anyOtherLengthOrWidthCanBeTyped() throws {
    #expect(try Session(log).type(";bin times<Enter>G<Enter>10 minutes<Enter>").lastColumn == ["3", "1"])
    #expect(try Session(log).type(";bin numbers<Enter>100<Enter>").lines == ["0,3", "100,1"])
    #expect(try Session(stock).type(";bin times<Enter>").message == "no column here has dates")
  }

  @Test func aPercentileJoinsThePivotOrMakesOne() throws {
    let session = try Session(log).type(";5 min<Enter>;p95<Enter>")
    #expect(session.rows.map { $0.suffix(2).joined(separator: ",") } == ["2,105", "1,30", "1,50"])
    #expect(try Session(log).type(";percentile<Enter>50<Enter>").lines == ["40"])
    #expect(try Session(stock).type("lP;p50<Enter>j<Enter>").lastColumn.count == 2)
  }
}
