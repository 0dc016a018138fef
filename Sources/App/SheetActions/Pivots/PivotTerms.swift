import SheetOptions
import SheetSteps

/// The keys and figures of one stage, for the keys to edit. Figures with no keys may be those under its sections.
struct PivotTerms {
  var rows: [String]
  var across: [String]
  var figures: [String]

  init(of stage: Stage) {
    rows = stage[PivotStep.rowsFlag]
    across = stage[PivotStep.acrossFlag]
    figures = stage[PivotStep.figuresFlag]
  }
}

extension ViewOptions {
  var editedTerms: PivotTerms { PivotTerms(of: steps.stages[indexOfEditedFigures]) }

  /// `stage` is that of `editedTerms` unless it is given.
  mutating func editTerms(inStage stage: Int? = nil, _ edit: (inout PivotTerms) -> Void) {
    editStage(stage ?? indexOfEditedFigures) { stage in
      var terms = PivotTerms(of: stage)
      edit(&terms)
      stage[PivotStep.rowsFlag] = terms.rows
      stage[PivotStep.acrossFlag] = terms.across
      stage[PivotStep.figuresFlag] = terms.figures
    }
  }
}
