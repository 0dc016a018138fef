import SheetBase
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable
import SheetWork

/// A join that is being set up on screen: the rows that are shown, the other table, and the keys that might match them.
package struct JoinPreview: Sendable {
  /// How many rows each way of joining would leave.
  package struct Counts: Sendable {
    package let matched: Int
    package let unmatched: Int
    /// More than `matched` where a row has several partners.
    package let pairs: Int
    /// Rows of the other table that are no one's partners.
    package let unused: Int
  }

  package let proposals: [KeyProposal]
  @Indirect private var shown: StepResult
  private let theirs: any Table

  package init(of result: QueryResult, with input: JoinedInput, preferring chosen: [ColumnID], _ work: WorkHandle)
    throws
  {
    shown = result.shown
    theirs = try result.document.table(of: input, work)
    proposals = try KeyProposal.all(for: result.table, and: theirs, preferring: chosen, work)
  }

  /// As `--on` takes them.
  package func keys(of proposal: KeyProposal) -> [String] { JoinStep.keys(of: proposal, shown.table, theirs) }

  /// Of a pipe that is still open, only the rows that have come are counted.
  package func counts(by chosen: [KeyProposal], _ work: WorkHandle) throws -> Counts {
    let partners = try Join(shown, with: theirs, on: chosen.flatMap(\.pairs), work).partners
    var rows = shown.relation
    if rows.isWhole, rows.table.extent.isOpenPipe { rows = rows.subset([0..<rows.count]) }
    let tally = try JoinTally(of: rows, with: partners, refusesRepeats: false, work)
    return Counts(
      matched: tally.matched.count, unmatched: tally.unmatched.count, pairs: tally.pairs,
      unused: tally.unusedRows(of: partners).count)
  }
}
