import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// A table with the columns of each row's one partner, which is looked up for just the rows that are asked for.
package final class LookupTable: RoundingTable {
  /// A column of the other table, and what it is in the result.
  package typealias Addition = (source: ColumnID, column: Column)

  private let base: any Table
  private let partners: Partners
  private let additions: [Addition]
  private let inserted: InsertedColumns
  private let keyColumns: [ColumnID]
  private let isTyped: Bool
  private let widened: Locked<Schema?> = Locked(nil)

  /// Of several partners a row gets the first, so whoever shows a row has to have seen that it has only one.
  package init(_ base: any Table, adding additions: [Addition], of partners: Partners) throws {
    self.base = base
    self.partners = partners
    self.additions = additions
    inserted = try InsertedColumns(count: additions.count, after: base.schema)
    keyColumns = partners.keys.ours.map(\.column)
    isTyped = base.schema.traits.isTyped
  }

  package var schema: Schema {
    let own = base.schema
    return widened.with { known in
      if let known, known.columns.count == own.columns.count + additions.count { return known }
      var schema = inserted.widened(own, with: additions.map(\.column))
      let theirs = partners.table.schema.traits
      schema.traits.hasStoredValues = own.traits.hasStoredValues || theirs.hasStoredValues
      schema.traits.readsByColumn = own.traits.readsByColumn || theirs.readsByColumn
      known = schema
      return schema
    }
  }

  package var extent: Extent { inserted.widened(base.extent) }
  package var design: SheetDesign? { base.design.map(inserted.widened) }
  package var facts: [Fact] { base.facts }
  package var revision: Int { base.revision }

  package func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> {
    let ours = try base.roundedColumns(work).map { ColumnID(inserted.place(ofBase: $0.index)) }
    let theirs = try partners.table.roundedColumns(work)
    return Set(ours + zip(inserted.places, additions).filter { theirs.contains($1.source) }.map { ColumnID($0.0) })
  }

  package func findAllColumns(_ work: WorkHandle) throws { try base.findAllColumns(work) }
  package func advance(for request: ScanRequest?) -> Bool { base.advance(for: request.map(passedOn)) }
  package func span(from start: Int) -> Range<Int> { base.span(from: start) }
  package func index(ofNumber number: Int) -> Int { base.index(ofNumber: number) }

  package func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let baseRequest = request.map(passedOn)
    guard try base.load(rows, into: block, for: baseRequest) else { return false }
    let start = inserted.places.lowerBound
    guard request?.columns.map({ $0.last?.index ?? 0 }) ?? .max >= start else { return true }
    block.preferVectors(for: baseRequest?.columns, width: start)
    let wanted = offsets(among: request?.columns)
    let groups = wanted.isEmpty ? Buffer() : try partners.groups(for: block)
    let partners = partners
    try block.replaceColumns(start..<start, byCount: additions.count, isRead: wanted.contains) { offset, vector in
      try partners.fill(vector, with: additions[offset].source, count: groups.count, typed: isTyped) {
        partners.row(0, of: groups[$0])
      }
    }
    return true
  }

  package func row(at index: Int) -> Row? { try? base.row(at: index).map { try widened($0, showing: nil) } }

  package func row(at index: Int, showing columns: [ColumnID]) -> Row? {
    try? base.row(at: index, showing: baseColumns(for: columns)).map { try widened($0, showing: columns) }
  }

  /// Which of the additions they are.
  private func offsets(among columns: [ColumnID]?) -> Set<Int> {
    let places = columns?.map(\.index).filter(inserted.places.contains) ?? Array(inserted.places)
    return Set(places.map { $0 - inserted.places.lowerBound })
  }

  private func baseColumns(for columns: [ColumnID]) -> [ColumnID] {
    let own = columns.filter(inserted.isOfBase).map(inserted.baseColumn)
    return own.count == columns.count ? own : Set(own + keyColumns).sorted()
  }

  private func passedOn(_ request: ScanRequest) -> ScanRequest {
    // What is looked for may be in a partner's cell, and nowhere in this file.
    let isOfBase = request.columns?.allSatisfy(inserted.isOfBase) ?? false
    return request.passedOn(
      columns: request.columns.map(baseColumns), prefilter: isOfBase ? request.prefilter : nil,
      bounds: inserted.passedOn(request.bounds))
  }

  /// The screen asks for few rows, so their partners are read where they lie, and no column is held for them.
  private func widened(_ row: Row, showing columns: [ColumnID]?) throws -> Row {
    let sources = offsets(among: columns).map { additions[$0].source }.sorted()
    let index = sources.isEmpty ? nil : try partners.row(0, of: partners.groups(for: Block([row], of: base.schema))[0])
    guard let partner = index.flatMap({ partners.table.row(at: $0, showing: sources) }) else {
      return inserted.widened(row, with: [])
    }
    let nulls = partners.table.schema.nullSpellings
    let cells = additions.map { addition in
      let isNull = partner.withValue(addition.source.index) { nulls?.value(of: $0).isEmpty ?? false }
      return isNull ? "" : partner[addition.source.index]
    }
    var wide = inserted.widened(row, with: cells)
    for (place, (source, column)) in zip(inserted.places, additions) where !wide[place].isEmpty {
      wide.details[place] = partner.details[source.index]
      wide.details[place]?.formula = nil
      guard !wide.forms.isEmpty else { continue }
      wide.forms[place] =
        partner.forms[ifPresent: source.index] ?? wide.withCell(place) { CellForm(ofText: $0, in: column.type.kind) }
    }
    return wide
  }
}
