import SheetWork

/// A table with the rows of another, of which it changes only the names or the texts. The rest is the base's.
package protocol ForwardingTable: RoundingTable {
  var base: any Table { get }
}

extension ForwardingTable {
  package var extent: Extent { base.extent }
  package var design: SheetDesign? { base.design }
  package var facts: [Fact] { base.facts }
  package var revision: Int { base.revision }

  package func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> { try base.roundedColumns(work) }
  package func findAllColumns(_ work: WorkHandle) throws { try base.findAllColumns(work) }
  package func advance(for request: ScanRequest?) -> Bool { base.advance(for: request) }
  package func span(from start: Int) -> Range<Int> { base.span(from: start) }
  package func index(ofNumber number: Int) -> Int { base.index(ofNumber: number) }
}
