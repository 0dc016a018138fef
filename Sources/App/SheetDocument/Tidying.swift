import SheetBase
import SheetOptions
import SheetSteps
import SheetTidy
import SheetWork

/// The ordinary steps that make the long table of what a view shows.
package struct Tidying: Sendable {
  /// The view, with those steps after its own.
  package private(set) var options: ViewOptions
  private var words: [String] = []

  /// Each rule is judged on what the ones before it have left.
  package init(_ view: ViewOptions, from earlier: QueryResult, _ work: WorkHandle) throws {
    options = view
    options.endStage()
    var result = try earlier.updated(for: options, work)
    var sample = try Self.sample(of: result, work)
    if view.steps.steps.isEmpty, view.reading.headerRows == nil, sample.mayHaveFieldsInHeader {
      var shallow = options
      shallow.reading.headerRows = 1
      let reread = try result.updated(for: shallow, work)
      let other = try Self.sample(of: reread, work)
      if other.isSideways { (options, result, sample, words) = (shallow, reread, other, ["--header-rows", "1"]) }
    }
    for rule in TidyRule.all {
      let arguments = rule.steps(sample)
      guard !arguments.isEmpty else { continue }
      try options.append(arguments)
      words += arguments.flatMap { ["--" + $0.flag] + ($0.value.isEmpty ? [] : [$0.value]) }
      result = try result.updated(for: options, work)
      sample = try Self.sample(of: result, work)
    }
    if words.isEmpty { options = view }
  }

  package var summary: String {
    words.isEmpty ? "the table is tidy as it is" : "tidied by " + ShellWords.line(words)
  }

  private static func sample(of result: QueryResult, _ work: WorkHandle) throws -> TableSample {
    let isFirst = result.steps.steps.allSatisfy { $0 is ConcatStep }
    return try TableSample(
      isFirst ? StepResult(result.document.opened.records(work)) : result.shown, isFirst: isFirst, work)
  }
}

extension ViewOptions {
  fileprivate mutating func append(_ arguments: [Argument]) throws {
    for argument in arguments {
      if let flag = StepFlag.named(argument.flag) {
        try add(argument.value, for: flag)
      } else {
        hidden = try StepFlag.columns(in: argument.value)
      }
    }
  }
}

extension Settings {
  /// Puts the steps that `--tidy` stands for where it stood.
  mutating func spellOutTidying(of document: Document, _ work: WorkHandle) throws {
    let index = tidiedStage.take() ?? 0
    var before = ViewOptions()
    (before.reading, before.matching, before.comparing) = (view.reading, view.matching, view.comparing)
    var later = view.steps.stages[index...]
    // What joins the files stands in the first stage, wherever it was typed.
    let opening = Stage(later[index].steps.filter { $0 is ConcatStep }.flatMap(\.arguments))
    later[index][ConcatStep.flag] = []
    before.steps.stages = view.steps.stages[..<index] + [opening]
    let tidying = try Document.naming(document.name) { try Tidying(before, from: QueryResult(document), work) }
    view.reading = tidying.options.reading
    view.steps.stages = (tidying.options.steps.stages + later).filter { !$0.isEmpty }
    if view.steps.stages.isEmpty || view.steps.last.step(SelectStep.self) != nil { view.steps.stages.append(Stage()) }
    notices.append(Notice.routine(tidying.summary))
  }
}
