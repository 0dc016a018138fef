/// The steps between two `--then`s. Their order is fixed, so their flags may come in any.
package struct Stage: Equatable, Sendable {
  package let steps: [any Step]

  /// The one translation from flags to steps.
  package init(_ arguments: [Argument] = []) {
    steps = arguments.isEmpty ? [] : StepKind.all.flatMap { $0.make(arguments) }
  }

  package static func == (left: Stage, right: Stage) -> Bool { left.steps.equals(right.steps) }

  package var isEmpty: Bool { steps.isEmpty }

  package var arguments: [Argument] { steps.flatMap(\.arguments) }

  package subscript(flag: StepFlag) -> [String] {
    get { arguments.values(of: flag) }
    set { self = Stage(arguments.filter { $0.flag != flag.name } + [Argument](flag, newValue)) }
  }

  package func step<Wanted: Step>(_ type: Wanted.Type) -> Wanted? { steps.lazy.compactMap { $0 as? Wanted }.first }

  /// With the flag given once more.
  package func adding(_ values: [String], for flag: StepFlag) -> Stage {
    let kept = flag.isRepeatable ? arguments : arguments.filter { $0.flag != flag.name }
    return Stage(kept + [Argument](flag, values))
  }

  /// Whether `flag` has to start the next stage, because its own step stands alone or one of this stage does.
  package func ends(before flag: StepFlag) -> Bool {
    guard let last = steps.last?.kind, let kind = flag.kind, kind.effect != .opensInput else { return false }
    guard last.has(flag: flag.name) else { return last.standsAlone || kind.standsAlone }
    return flag.startsLoneStep && !flag.isRepeatable && !self[flag].isEmpty
  }
}
