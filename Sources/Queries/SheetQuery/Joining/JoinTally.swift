import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// Which rows of a relation have partners, found in one pass over its keys.
package struct JoinTally: Sendable {
  package private(set) var matched: RowSet = RowSet()
  package private(set) var unmatched: RowSet = RowSet()
  /// How many pairs of a row and a partner there are.
  package private(set) var pairs: Int = 0
  /// How many of our table's rows it has looked at.
  package private(set) var coveredRows: Int = 0
  /// Set where a row has several partners.
  package private(set) var refusal: Failure?
  /// By group.
  private var isPartner: [Bool]

  /// `earlier` is the tally of the same relation before it grew. With `refusesRepeats` it throws its `refusal`.
  package init(
    of rows: Relation, with partners: Partners, after earlier: JoinTally? = nil, refusesRepeats: Bool,
    _ work: WorkHandle
  ) throws {
    isPartner = [Bool](repeating: false, count: earlier == nil ? partners.groupCount : 0)
    let tally = Locked(earlier ?? self)
    let kept = rows.kept
    var scan = Scan(rows.table, columns: partners.keys.ours.map(\.column), only: kept, work)
    let first = earlier?.coveredRows ?? 0
    scan.rows = first..<max(first, kept?.bounds.upperBound ?? rows.order?.count ?? .max)
    try scan.inOrder {
    } make: { _, block in
      let groups = try partners.groups(for: block)
      var refusal: Failure?
      block.forEachRow(in: kept) { row in
        guard refusal == nil, partners.size(of: groups[row]) > 1 else { return }
        refusal = partners.refusal(ofRow: row, in: block, group: groups[row])
      }
      return (groups: groups, refusal: refusal)
    } take: { span, found in
      if refusesRepeats, let refusal = found?.refusal { throw refusal }
      tally.with { tally in
        tally.coveredRows = span.upperBound
        tally.refusal = tally.refusal ?? found?.refusal
        if let found { tally.add(found.groups, from: span.lowerBound, kept: kept, of: partners) }
      }
    }
    self = tally.current
    if !rows.isWhole { coveredRows = rows.coveredRows }
  }

  /// The rows of the other table that are no one's partners.
  package func unusedRows(of partners: Partners) -> RowSet {
    let groups = isPartner.indices.lazy.filter { isPartner[$0] }.map(UInt32.init)
    let used = RowSet(
      groups.flatMap { group in (0..<partners.size(of: group)).compactMap { partners.row($0, of: group) } })
    return RowSet((0..<partners.rowCount).lazy.filter { !used.contains($0) })
  }

  private mutating func add(_ groups: Buffer<UInt32>, from firstRow: Int, kept: RowSet?, of partners: Partners) {
    for (offset, group) in groups.contents.enumerated() where kept?.contains(firstRow + offset) ?? true {
      guard group != Partners.none else {
        unmatched.append(firstRow + offset)
        continue
      }
      matched.append(firstRow + offset)
      pairs += partners.size(of: group)
      isPartner[Int(group)] = true
    }
  }
}
