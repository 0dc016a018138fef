import SheetOptions
import Testing

@testable import SheetSteps
@testable import TestSupport

private func steps(_ flags: String) throws -> [String] {
  try Settings(arguments: words(flags)).view.steps.steps.map { $0.arguments.map(\.flag).joined(separator: "+") }
}

@Test func theFlagsOfAStageActInAFixedOrder() throws {
  #expect(
    try steps("--sort a --having b --pivot c --where d --add e=1 --diff f --sql g --concat") == [
      "concat", "sql", "diff", "add", "where", "pivot", "having", "sort",
    ])
}

@Test func figuresAreThoseOfSectionsUnlessKeysAskForAPivot() throws {
  #expect(try steps("--aggregate count") == ["aggregate"])
  #expect(try steps("--aggregate count --group-by a") == ["group-by+aggregate"])
  #expect(try steps("--aggregate count --group-by a --across b") == ["across+aggregate", "group-by"])
  #expect(try steps("--aggregate count --then --group-by a") == ["aggregate", "group-by"])
}

@Test func thenEndsAStageWithItsChoiceOfColumns() throws {
  #expect(try steps("--hide a --sort b --then --where c --hide d") == ["sort", "hide", "where"])
  #expect(try steps("--where a --then --concat") == ["concat", "where"])
  #expect(try Settings(arguments: words("--then --then")).view == ViewOptions())
}

@Test(arguments: [
  "--skip 1 --where a --columns a,b --then --sort b:desc --hide b --pivot a --wrap", "--pivot a --then",
  "--concat --sql a --then --sql b --then --diff c --key d", "--unique --columns a", "--columns a --unique=a,b",
  "--sort a --top 3 --per b --top 1 --where c --wrap", "--unique --hide a --then --sort b", "--top 1 --then",
  "--rename a=b --then --rename b=c", "--concat --unique",
])
func aChainIsSpelledAsItWasGiven(flags: String) throws {
  #expect(try Settings(arguments: words(flags)).view.flags == flags)
}

@Test func aStepThatStandsAloneActsWhereItStands() throws {
  #expect(try steps("--sort a --top 3 --where b") == ["sort", "top", "where"])
  #expect(try steps("--per a --top 3 --top 1") == ["top+per", "top"])
  #expect(try steps("--columns a --unique") == ["columns", "unique"])
  #expect(try steps("--unique --columns a --sort b") == ["unique", "sort"])
  #expect(try steps("--rename a=b --rename c=d --hide b --rename d=e") == ["rename+rename", "hide", "rename"])
}
