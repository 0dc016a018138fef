import SheetBase
import SheetPlatform
import SheetWork

/// What went wrong in one step of a chain, with the number that the list of steps gives it.
package struct StepFailure: Error, CustomStringConvertible {
  package let cause: any Error
  private let subject: String

  package var description: String { "\(subject): \(cause)" }

  /// Runs `body`, which is the work of `steps`. They follow `count` others.
  static func naming<Result>(
    _ steps: [any Step], after count: Int, settings: StepSettings, _ body: () throws -> Result
  ) throws -> Result {
    do {
      return try body()
    } catch {
      guard settings.namesFailedStep, let first = steps.first else { throw error }
      guard !(error is WorkHandle.Stopped), !(error is StepFailure) else { throw error }
      let flag = "--" + (first.arguments.first?.flag ?? "")
      let numbers = steps.count == 1 ? "step \(count + 1)" : "steps \(count + 1) to \(count + steps.count)"
      throw StepFailure(cause: error, subject: "\(numbers) (\(flag))")
    }
  }
}

extension Error {
  /// Without the step that it may name.
  package var withinStep: any Error { (self as? StepFailure)?.cause ?? self }
}
