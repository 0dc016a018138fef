import SheetBase
import SheetQuery
import SheetWork

/// A part of a view that is left out, and why.
package struct Omission: Sendable {
  package let argument: Argument
  package let cause: String

  package init(_ argument: Argument, for error: any Error) {
    self.argument = argument
    cause = (error as? Expression.Fault)?.cause ?? "\(error)"
  }

  package var noun: String { (StepFlag.named(argument.flag) ?? SelectStep.chosenFlag).noun }

  package var notice: Notice { Notice("\(noun) is not applied: \(cause)") }
}

/// Which arguments are left out where they cannot be bound. A mistake in any other is an error.
package struct Leniency: Sendable {
  struct Fit {
    /// Nil where nothing is left of the step.
    var binding: (step: any Step, bound: BoundStep)?
    var omissions: [Omission] = []
  }

  /// Nil for all.
  private let arguments: Set<Argument>?
  /// Whether what is left out is gone for good, and not only until a live table has its columns again.
  private let isFinal: Bool

  package static var strict: Leniency { Leniency(arguments: [], isFinal: false) }

  /// For a table that has yet to gain its columns.
  package static var all: Leniency { Leniency(arguments: nil, isFinal: false) }

  /// For those of `wanted` that were asked of an earlier version of the table.
  package static func live(_ earlier: [any Step], among wanted: [any Step]) -> Leniency {
    Leniency(arguments: arguments(of: earlier, among: wanted), isFinal: false)
  }

  /// For those of `wanted` that were made for other columns, as the steps of a saved view may have been.
  package static func stored(_ earlier: [any Step], among wanted: [any Step]) -> Leniency {
    Leniency(arguments: arguments(of: earlier, among: wanted), isFinal: true)
  }

  /// One that has been given once more is new, and so may be a mistake.
  private static func arguments(of earlier: [any Step], among wanted: [any Step]) -> Set<Argument> {
    var surplus: [Argument: Int] = [:]
    for argument in earlier.flatMap(\.arguments) { surplus[argument, default: 0] += 1 }
    for argument in wanted.flatMap(\.arguments) { surplus[argument, default: 0] -= 1 }
    return Set(surplus.filter { $0.value >= 0 }.keys)
  }

  /// As much of `step` as `bind` takes. Its arguments are tried in turn, so one that rests on a lost one is lost too.
  func fit(_ step: any Step, bind: (any Step) throws -> BoundStep) throws -> Fit {
    do {
      return Fit(binding: (step, try bind(step)))
    } catch {
      guard !(error is WorkHandle.Stopped), step.arguments.contains(where: allows) else { throw error }
      // Part of such a step would pass for the whole, and without a query the rows would be another table's.
      guard !step.kind.standsAlone, isFinal || step.kind.effect != .makesTable else {
        guard step.arguments.allSatisfy(allows), !step.kind.readsFiles else { throw error }
        return Fit(omissions: step.arguments.prefix(1).map { Omission($0, for: error) })
      }
    }
    var fit = Fit()
    var kept: [Argument] = []
    for argument in step.arguments {
      do {
        kept.append(
          try spelling(of: argument) { candidate in
            for part in step.kind.make(kept + [candidate]) { _ = try bind(part) }
          })
      } catch  where !(error is WorkHandle.Stopped) && allows(argument) {
        fit.omissions.append(Omission(argument, for: error))
      }
    }
    if let rest = step.kind.make(kept).first, rest.canStand(for: step) { fit.binding = (rest, try bind(rest)) }
    return fit
  }

  private func allows(_ argument: Argument) -> Bool { arguments?.contains(argument) ?? true }

  /// The spelling that `check` takes. A stored expression that could now be meant in two ways means what it did.
  private func spelling(of argument: Argument, check: (Argument) throws -> Void) throws -> Argument {
    var candidate = argument
    var tried: Set<Argument> = [argument]
    while true {
      do {
        try check(candidate)
        return candidate
      } catch let fault as Expression.Fault where isFinal && allows(argument) {
        guard let spelling = fault.literalSpelling else { throw fault }
        // A test of a pivot's rows is not found, since the parser saw it with its names in brackets.
        let range = candidate.value.ranges(of: fault.source).last
        candidate.value.replaceSubrange(range ?? candidate.value.startIndex..<candidate.value.endIndex, with: spelling)
        guard tried.insert(candidate).inserted else { throw fault }
      }
    }
  }
}
