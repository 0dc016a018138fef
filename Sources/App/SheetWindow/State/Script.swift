/// What the command line has asked for and is still to be done. Each step waits for the work of the one before.
package final class Script {
  package struct Step {
    /// True for what the flags ask, whose failure ends the program; false for a key of `--keys`.
    package let isOpening: Bool
    package let run: () throws -> Void
  }

  private var steps: ArraySlice<Step> = []

  package var isDone: Bool { steps.isEmpty }

  /// Whether the work of the flags is still going on.
  package var isOpening: Bool { steps.first?.isOpening ?? false }

  package func add(isOpening: Bool, _ run: @escaping () throws -> Void) {
    steps.append(Step(isOpening: isOpening, run: run))
  }

  package func takeStep() -> Step? { steps.popFirst() }

  package func abandon() { steps = [] }
}
