import SheetOptions
import SheetSteps
import Testing

@testable import TestSupport

private let examples: [StepExample] = StepKind.all.flatMap(\.examples)

@Test(arguments: examples) func anExampleGivesItsResult(example: StepExample) {
  let folder = Scratch()
  let paths = Dictionary(uniqueKeysWithValues: StepExample.files.map { ($0, folder.write($1, to: $0)) })
  let words = ([example.input] + example.words).map { paths[$0] ?? $0 }
  let outcome = withExtendedLifetime(folder) { sheetview(words + ["--to", "csv"]) }
  #expect(outcome.lines == example.result, "\(outcome.errors)")
}

@Test(arguments: StepKind.all.indices) func eachKindOfStepIsInOneOfItsExamples(index: Int) throws {
  let kind = StepKind.all[index]
  let steps = try kind.examples.flatMap { try Settings(arguments: $0.words).view.steps.steps }
  #expect(steps.contains { $0.kind.flags.map(\.name) == kind.flags.map(\.name) })
}

@Test(arguments: examples) func anExampleIsInTheHelp(example: StepExample) throws {
  let help = try Session(stock).type("?").viewer.result.table.lines()
  #expect(help.contains { $0.contains(ShellWords.line(example.words)) })
}
