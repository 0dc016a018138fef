/// What the command line has asked for and is still to be done. Each step waits for the work of the one before.
final class Script {
  struct Step {
    /// True for what the flags ask, whose failure ends the program; false for a key of `--keys`.
    let isOpening: Bool
    let run: () throws -> Void
  }

  private var steps: ArraySlice<Step> = []

  var isDone: Bool { steps.isEmpty }

  /// Whether the work of the flags is still going on.
  var isOpening: Bool { steps.first?.isOpening ?? false }

  func add(isOpening: Bool, _ run: @escaping () throws -> Void) { steps.append(Step(isOpening: isOpening, run: run)) }

  func takeStep() -> Step? { steps.popFirst() }

  func abandon() { steps = [] }
}
