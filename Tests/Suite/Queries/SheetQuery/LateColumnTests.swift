import Testing

@testable import TestSupport

/// The last row, far past the sample, has a third cell.
private let lateColumn = "id,v\n" + (0..<60_000).map { "\($0),a\n" }.joined() + "1,x,10\n"

@Test(arguments: ["C > 5", "@3 = 10", "c is not empty"])
func anExpressionCanNameAColumnThatStartsLate(expression: String) {
  #expect(run(lateColumn, "--count --where", expression).output == "1\n")
}

@Test func otherFlagsCanNameAColumnThatStartsLate() {
  #expect(csv(lateColumn, "--frequency C").last == "10,1,0.00")
  #expect(csv(lateColumn, "--sort C --columns id,C").dropFirst().first == "1,10")
  #expect(screen(of: lateColumn, "--where C>5", size: "60x8").contains("1 of 60,001 rows"))
}

@Test func aColumnThatNeverComesIsRefused() {
  for action in ["--count", "--dump-screen"] {
    let outcome = run(lateColumn, "--where D>5", action)
    #expect(outcome.status == 2 && outcome.errors.contains("no column named 'D'"))
  }
}

@Test func aLiteralIsReadByTheTypeOfTheWholeColumn() {
  let numbers = "id,v\n" + (0..<10_000).map { "\($0),\($0)\n" }.joined()
  let words = (0..<30_000).map { "\($0),x\($0)\n" }.joined()
  #expect(run(numbers + words, "--count --where v=x5").output == "1\n")
  #expect(run(numbers, "--count --where v=x5").errors.contains("'x5' is not a number"))
}
