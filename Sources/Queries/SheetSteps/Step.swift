import SheetQuery

/// One thing that a view does to the result of the step before. It names columns as they were typed, so that it
/// outlives a reload.
package protocol Step: Equatable, Sendable {
  var kind: StepKind { get }

  /// What `kind` makes this step from.
  var arguments: [Argument] { get }

  /// What the title line shows of it.
  var label: String { get }

  /// Whether its result may depend on the order of the rows that reach it, so that a sort before it has to stay.
  var goesByOrder: Bool { get }

  /// Finds its columns in `input`, and throws for whatever is wrong with it. Nothing else validates a step.
  /// It reads rows only where the sample cannot tell, and a check stops that by giving it work that is stopped.
  func bind(to input: StepResult, in context: StepContext) throws -> BoundStep

  /// One step that does the work of both in one scan, if there is one.
  func fused(with next: any Step) -> Self?

  /// Whether a result from under the `old` settings has to be made again.
  func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool

  /// Whether it is worth applying, where it is all that could be bound of `whole`.
  func canStand(for whole: any Step) -> Bool
}

extension Step {
  package var label: String {
    let words = arguments.map(\.flag).prefix(1) + [arguments.map(\.value).joined(separator: ", ")]
    return words.joined(separator: " ")
  }

  package var goesByOrder: Bool { false }
  package func fused(with next: any Step) -> Self? { nil }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { old.matching != new.matching }

  package func canStand(for whole: any Step) -> Bool { true }

  package func isEqual(to other: any Step) -> Bool { self == other as? Self }
}

extension Sequence<any Step> {
  package func equals(_ other: some Sequence<any Step>) -> Bool { elementsEqual(other) { $0.isEqual(to: $1) } }

  package func starts(withSteps other: some Sequence<any Step>) -> Bool { starts(with: other) { $0.isEqual(to: $1) } }
}

/// A step whose columns have been found, and what is left to do.
package enum BoundStep {
  /// Nothing: its cells are worked out as they are read.
  indirect case done(StepResult)
  /// Reading, to choose or order rows. The columns stay as they are.
  case choosingRows(() throws -> StepResult)
  /// Reading, to make a table whose columns are known only then, or are worked out from many rows.
  case makingTable(() throws -> StepResult)

  func run() throws -> StepResult {
    switch self {
    case .done(let result): result
    case .choosingRows(let run), .makingTable(let run): try run()
    }
  }
}
