import SheetSteps

/// One way in which a table may be laid out for reading, and the steps that undo it.
package struct TidyRule: Sendable {
  /// In the order in which they are tried, each on what the one before has left.
  package static let all: [TidyRule] = [
    TidyRule { $0.hasOutline ? [Argument(FlattenStep.flag.name, "")] : [] },
    TidyRule(steps: LabelGaps.steps),
    TidyRule(steps: Sideways.steps),
    TidyRule(steps: WideColumns.steps),
    TidyRule(steps: ListColumn.steps),
    TidyRule { $0.hasOtherRows ? [Argument(FlattenStep.flag.name, "")] : [] },
  ]

  /// The flags, as they would be typed. None where the table has no need of it.
  package let steps: @Sendable (TableSample) -> [Argument]
}
