import SheetDocument
import SheetGrid
import SheetOptions
import SheetPivot
import SheetQuery
import SheetSteps

/// Which rows an expression is about: those that are shown, or those behind a pivot.
extension Window {
  /// Whether what is typed at the filter prompt is meant as a test, and not as a text to look for.
  package func isTest(_ text: String) -> Bool {
    Expression.isIntended(by: grid.result.shown.resolvingNames(in: text), table: grid.table)
      || Expression.isIntended(by: text, table: grid.result.source.table)
  }

  /// Whether an expression can be worked out only from the rows behind a pivot.
  package func isOfSource(value: String) -> Bool {
    guard let pivot = grid.result.pivot, !options.steps.last.isEmpty else { return false }
    func preview(_ source: String, in rows: Relation) -> Preview? {
      try? Preview(source, needsTest: false, ofRow: nil, in: rows, matching: grid.options.matching)
    }
    guard preview(grid.result.shown.resolvingNames(in: value), in: grid.relation) == nil else { return false }
    // A figure that the pivot lacks would be taken for one of its groups, and not of all the rows behind it.
    return preview(value, in: pivot.source)?.readsManyRows == false
  }

  /// Whether a test of a pivot goes before it: where it names a column that only the source has, or nothing but keys.
  /// Those leave the same rows either way, and the totals then follow.
  package func isOfSource(test: String) -> Bool {
    guard let pivot = grid.result.pivot, !options.steps.last.isEmpty else { return false }
    let source = pivot.source.table
    let resolved = grid.result.shown.resolvingNames(in: test)
    let behind = Expression.columns(inTest: test, of: source)
    guard let shown = Expression.columns(inTest: resolved, of: grid.table) else {
      // A mistake is best explained by the table that it seems to be about.
      return behind != nil || !Expression.isIntended(by: resolved, table: grid.table)
    }
    let keys = shown.compactMap(pivot.key).map { pivot.plan.rowKeys[$0].column }
    return keys.count == shown.count && keys == behind
  }
}
