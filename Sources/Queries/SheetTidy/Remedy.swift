import SheetSteps

/// One way in which a table may be laid out for reading, and the steps that undo it.
package struct Remedy: Sendable {
  /// In the order in which they are tried, each on what the one before has left.
  package static let all: [Remedy] = [
    Remedy { $0.hasOutline ? [Argument(FlattenStep.flag.name, "")] : [] },
    Remedy(steps: LabelGaps.steps),
    Remedy(steps: Sideways.steps),
    Remedy(steps: WideColumns.steps),
    Remedy(steps: ListColumn.steps),
    Remedy { $0.hasOtherRows ? [Argument(FlattenStep.flag.name, "")] : [] },
  ]

  /// The flags, as they would be typed. None where the table has no need of it.
  package let steps: @Sendable (TableSample) -> [Argument]
}
