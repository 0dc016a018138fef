import SheetFormula
import SheetPlatform
import SheetTable

/// Makes the table of the cells that a workbook's cell rests on, or of those that rest on it.
package struct TraceStep: Step {
  package static let precedentsFlag: StepFlag = StepFlag(
    name: "trace", value: .free("CELL"), summary: "list the cells that a formula rests on", noun: "the trace")
  package static let dependentsFlag: StepFlag = StepFlag(
    name: "dependents", value: .free("CELL"), summary: "list the formulas that rest on a cell", noun: "the dependents")

  static let kind: StepKind = kind(
    .precedents, words: ["precedents", "inputs", "source", "origin", "why", "formula"], "B3",
    "where a figure comes from", gives: "0,B3,30,=B1*B2", "1,B1,10,", "1,B2,3,")
  static let kindOfDependents: StepKind = kind(
    .dependents, words: ["uses", "feeds", "affects", "readers", "formula"], "B1",
    "what an input feeds", gives: "0,B1,10,", "1,B3,30,=B1*B2")

  package let direction: Trace.Direction
  private let cell: String

  package init(_ direction: Trace.Direction, of cell: String) {
    self.direction = direction
    self.cell = cell
  }

  package var kind: StepKind { direction == .precedents ? Self.kind : Self.kindOfDependents }
  package var arguments: [Argument] { [Argument](Self.flag(direction), [cell]) }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let name = "--" + Self.flag(direction).name
    guard input.table === context.files.base, input.relation.isWhole else {
      throw Failure("\(name) is about the sheet itself, so it comes before other steps")
    }
    // A sheet that has yet to be read has no book.
    guard context.files.book != nil || input.table.schema.traits.isPlaceholder else {
      throw Failure("\(name) is for the formulas of one workbook")
    }
    return .makingTable {
      guard let shared = context.files.book else { return input }
      let trace = try shared.with(context.work) {
        try Trace(of: $0.area(named: cell, from: shared.sheet), direction, in: $0)
      }
      return StepResult(TraceTable(trace), madeBy: .trace(trace))
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }

  private static func flag(_ direction: Trace.Direction) -> StepFlag {
    direction == .precedents ? precedentsFlag : dependentsFlag
  }

  private static func kind(
    _ direction: Trace.Direction, words: [String], _ cell: String, _ purpose: String, gives rows: String...
  ) -> StepKind {
    let flag = flag(direction)
    let example = StepExample(
      purpose, words: ["--" + flag.name, cell, "--columns", "depth,address,value,formula"],
      result: ["depth,address,value,formula"] + rows)
    return StepKind(
      flags: [flag], effect: .makesTable, activity: "tracing", standsAlone: true, seesEveryRow: true,
      searchWords: words,
      examples: [example.of("model.xml")],
      make: { $0.values(of: flag).map { TraceStep(direction, of: $0) } })
  }
}
