import SheetQuery

/// The new rows in order, with each deleted row after the unmoved row that it used to follow.
struct Interleaving {
  /// As in `DiffTable`.
  private(set) var entries: [Int32] = []
  private(set) var changed: RowSet = RowSet()
  private(set) var deleted: RowSet = RowSet()
  private var nextOld: Int = 0

  init(_ comparison: Comparison) {
    let pairing = comparison.pairing
    entries.reserveCapacity(pairing.olds.count + comparison.totals.deleted)
    appendDeleted(pairing)
    for row in pairing.olds.indices {
      if comparison.kinds(ofNewRow: row) != .unchanged { changed.append(entries.count) }
      entries.append(Int32(row))
      guard pairing.hasStayed(row) else { continue }
      nextOld += 1
      appendDeleted(pairing)
    }
  }

  /// Goes through the old rows up to the next that has stayed.
  private mutating func appendDeleted(_ pairing: Pairing) {
    while nextOld < pairing.news.count {
      let newRow = Int(pairing.news[nextOld])
      if newRow < 0 {
        changed.append(entries.count)
        deleted.append(entries.count)
        entries.append(~Int32(nextOld))
      } else if !pairing.isMoved[newRow] {
        return
      }
      nextOld += 1
    }
  }
}
