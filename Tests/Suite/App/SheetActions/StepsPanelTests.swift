import SheetBase
import SheetKeys
import SheetLayout
import SheetOptions
import SheetSteps
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

private let chain = [
  "--where", "qty > 6", "--where", "price < 1", "--pivot", "aisle", "--aggregate", "n = sum(qty)", "--then", "--add",
  "twice = n * 2", "--sort", "twice",
]

private func session(_ flags: [String] = chain, isLive: Bool = false) throws -> Session {
  let folder = Scratch()
  return try Session(files: [folder.write(stock)] + flags, isLive: isLive, in: folder)
}

@Suite struct StepsPanelTests {
  @Test func listsEachStepWithWhatItLeaves() throws {
    #expect(
      try session().type("S").lines == [
        ",5,4,t.csv", "1,4,4,where qty > 6", "2,3,4,where price < 1", "3,1,2,pivot aisle --aggregate n = sum(qty)",
        "4,1,3,add twice = n * 2", "5,1,3,sort twice",
      ])
    #expect(try session().type(":steps<Enter>S").lines == ["A,315,630"])
  }

  @Test func enterLooksAtAResultAndLeavesTheViewAsItIs() throws {
    let session = try session().type("Sgj<Enter>")
    #expect(session.rows.map(\.[0]) == ["bolt", "latch", "nut", "washer"])
    #expect(session.text.contains("after step 1"))
    #expect(try session.type("qg<Enter>").rows.count == 5)
    #expect(try session.type("qq").lines == ["A,315,630"])
  }

  @Test func aStepIsEditedAndTheLaterOnesFollow() throws {
    let session = try session().type("Sgjje")
    #expect(session.status == "step 2: where price < 1")
    #expect(try session.type("0<Enter>").rows.map(\.[1]) == ["5", "4", "4", "2", "2", "2"])
    #expect(try session.type("je<C-w><C-w><C-w>n = max(q<Tab>)<Enter>q").lines == ["B,11,22", "A,200,400"])
    #expect(try session.type("Suuq").lines == ["A,315,630"])
  }

  @Test func aMistakeInAnEditKeepsThePromptOpen() throws {
    let session = try session(isLive: true).type("Se<BS><BS><BS><BS><BS>zzz<Enter>")
    #expect(session.text.contains("step 5 (--sort): no column"))
    #expect(session.status == "step 5: sort zzz")
    #expect(try session.type("<C-u>frob n<Enter>").text.contains("a step starts with its name"))
    #expect(try session.type("<C-u>sort n:desc<Enter>").flagsOfFile.contains("--sort n:desc"))
  }

  @Test func aStepIsRemovedWithThoseThatNeedIt() throws {
    #expect(try session().type("Sgjjxq").lines == ["B,11,22", "A,315,630"])
    let session = try session().type("Skkx")
    #expect(session.rows.map(\.[3]) == ["t.csv", "where qty > 6", "where price < 1"])
    #expect(session.message.contains("an added column is taken away"))
    #expect(try session.type("u").rows.count == 6)
    #expect(try session.type("gx").message == "this is the input; move to a step")
  }

  @Test func aStepIsMovedAndTheCursorGoesWithIt() throws {
    let session = try session(["--where", "qty > 50", "--pivot", "aisle", "--aggregate", "qty = sum(qty)"])
    #expect(session.lines == ["A,275"])
    #expect(try session.type("S<lt>").rows.map(\.[1]) == ["5", "2", "1"])
    #expect(try session.type("<lt>").message == "this step is the first already")
    #expect(try session.type("q").lines == ["A,315"])
    #expect(try session.type("Sk<S-Down>q").lines == ["A,275"])
  }

  @Test func aTestOfAPivotBecomesOneOfItsRows() throws {
    let session = try session(["--pivot", "aisle", "--aggregate", "qty = sum(qty)", "--having", "qty > 50"])
    #expect(try session.type("S<lt>q").lines == ["A,275"])
  }

  @Test func aMoveThatLosesAColumnIsRefusedByTheStepsNumber() throws {
    let session = try session()
    let before = session.flagsOfFile
    #expect(try session.type("S<lt>").message.hasPrefix("step 4 (--sort): no column"))
    #expect(session.flagsOfFile == before)
    #expect(try session.type("u").message == "nothing to undo")
  }

  @Test func aMistakeAmongFlagsNamesItsStep() {
    let errors = run(stock, "--sort qty --then --pivot aisle --then --sort qty").errors
    #expect(errors.contains("step 3 (--sort): no column"))
    #expect(!run(stock, "--sort zzz").errors.contains("step"))
  }

  @Test func theListItselfTakesNoSteps() throws {
    #expect(try session().type("S]").message.hasPrefix("this is the list of steps"))
  }

  @Test(arguments: 0..<12) func theCommandAndASavedViewGiveTheChainAfterAnyMoves(seed: Int) throws {
    var dice = Dice(seed: seed)
    let session = try session([
      "--filter", "t", "--where", "qty > 6", "--add", "one = 1", "--sort", "price", "--hide", "part", "--then",
      "--sql", "select * from t limit 2", "--sort", "aisle:desc",
    ])
    try session.type("S")
    for _ in 0..<8 { try session.type("g\(dice.roll(1...7))j" + dice.pick(["<lt>", ">", "2>", "3<lt>"])) }
    let view = session.folder.path + "/v"
    try session.type("q:save-view \(view)<Enter>")
    for flags in [session.viewer.options.arguments, ["--view", view]] {
      let again = try Session(files: [session.folder.path + "/t.csv"] + flags, in: session.folder)
      #expect(again.viewer.options.steps.steps.equals(session.viewer.options.steps.steps), "\(flags)")
      #expect(again.lines == session.lines)
    }
  }

  @Test func theCountsFollowAFileThatGrows() throws {
    let session = try session(["--follow", "--where", "qty > 50", "--pivot", "aisle"], isLive: true).type("S")
    try session.wait { session.rows.map(\.[1]) == ["5", "2", "1"] }
    session.folder.append("pin,C,90,1\n")
    try session.wait { session.rows.map(\.[1]) == ["6", "3", "2"] }
  }

  @Test(arguments: [
    ["--pivot", "[a --sort b]", "--aggregate", "count"], ["--where", "note = '#1' or a = ' --where '"],
    ["--sql", "select 1 --sort\nfrom t"], ["--group-by", "a", "--sort", "b:desc,c", "--aggregate", "sum(b)"],
    ["--filter", " 'padded' "], ["--sort", "o'clock", "--group-by", "d'or"],
  ])
  func theTextOfAStepReadsBackAsThatStep(flags: [String]) throws {
    let step = try #require(try Settings(arguments: flags).view.steps.steps.first)
    let parts = StepText(CommandText(StepText(step).description)).parts
    let again = try Settings(arguments: parts.flatMap { ["--" + $0.name, $0.value] }).view.steps.steps
    #expect(again.equals([step]))
  }

  @Test func aCommandTakesTheOtherFlagsOfItsStep() throws {
    let session = try Session(stock).type(":pivot aisle --aggregate sum(qty), count<Enter>")
    #expect(session.lines == ["A,315,3", "B,17,2"])
    #expect(try session.type("u").flagsOfFile == "")
  }
}
