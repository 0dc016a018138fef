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
  "--concat --sql a --then --sql b --then --diff c --key d",
])
func aChainIsSpelledAsItWasGiven(flags: String) throws {
  #expect(try Settings(arguments: words(flags)).view.flags == flags)
}

/// All that a further kind of step has to say to act where it stands.
private struct LoneStep: Step {
  static let flags: [StepFlag] = ["lone", "with"].map { StepFlag(name: $0, value: .free("X"), summary: "", noun: "") }
  static let kind: StepKind = StepKind(
    flags: flags, effect: .choosesRows, activity: "", standsAlone: true, examples: [],
    make: { all in
      let own = all.filter { argument in flags.contains { $0.name == argument.flag } }
      return own.isEmpty ? [] : [LoneStep(arguments: own)]
    })

  let arguments: [Argument]
  var kind: StepKind { Self.kind }

  func bind(to input: StepResult, in context: StepContext) -> BoundStep { .done(input) }
}

@Test func aStepThatStandsAloneHasAStageOfItsOwn() {
  let kinds = StepKind.all + [LoneStep.kind]
  let lone = Stage().adding(["1"], for: LoneStep.flags[0], kinds: kinds)
  let sorted = Stage().adding(["a"], for: SortStep.keysFlag)
  #expect(sorted.ends(before: LoneStep.flags[0], kinds: kinds))
  #expect(lone.ends(before: SortStep.keysFlag, kinds: kinds))
  #expect(lone.ends(before: LoneStep.flags[0], kinds: kinds))
  #expect(!lone.ends(before: LoneStep.flags[1], kinds: kinds))
  #expect(!sorted.ends(before: FilterStep.whereFlag, kinds: kinds))
}
