import SheetTable

/// Finds a cell's link at once, though a sheet may have one in every row.
package final class LinkIndex {
  private var ofCells: [Address: String] = [:]
  private var ofRanges: [SheetDesign.Link] = []
  private var indexedCount: Int = 0

  /// `design` only ever gains links.
  package func target(at address: Address, in design: SheetDesign) -> String? {
    guard !design.links.isEmpty else { return nil }
    for link in design.links.dropFirst(indexedCount) {
      if link.range.isSingleCell { ofCells[link.range.first] = link.target } else { ofRanges.append(link) }
    }
    indexedCount = design.links.count
    return ofCells[address] ?? ofRanges.last { $0.range.contains(CellRange(address, address)) }?.target
  }
}
