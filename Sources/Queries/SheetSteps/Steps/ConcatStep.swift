/// Starts from all the files as one table. The inputs are opened as that, since a folder is no table by itself.
package struct ConcatStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "concat", value: .none, summary: "all FILEs, and the tables in folders, as one table", noun: "the union")

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .opensInput, activity: "reading",
    examples: [
      StepExample("two files", "old.csv", "--concat", "--pivot", "item", gives: "item,count", "bolt,3", "nut,4")
    ],
    make: { $0.values(of: flag).isEmpty ? [] : [ConcatStep()] })

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] { [Argument](Self.flag, [""]) }

  package func bind(to input: StepResult, in context: StepContext) -> BoundStep {
    .done(StepResult(context.files.base))
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }
}
