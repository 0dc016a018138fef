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
    var index = stage ?? indexOfEditedFigures
    if index == steps.lastIndex, steps.last.ends(before: PivotStep.rowsFlag) {
      steps.stages.append(Stage())
      index += 1
    }
    editStage(index) { stage in
      var terms = PivotTerms(of: stage)
      edit(&terms)
      stage[PivotStep.rowsFlag] = terms.rows
      stage[PivotStep.acrossFlag] = terms.across
      stage[PivotStep.figuresFlag] = terms.figures
    }
  }
}
