import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// How a table differs from an older one. Rows are compared by hash, and read again only to be shown.
package final class Comparison: Sendable {
  package typealias ColumnPair = (old: ColumnID, new: ColumnID)

  package struct Totals: Equatable, Sendable, CustomStringConvertible {
    package var inserted: Int = 0
    package var deleted: Int = 0
    package var updated: Int = 0
    package var moved: Int = 0

    package init() {}

    package mutating func add(_ kinds: RowChange.Kinds) {
      if kinds.contains(.inserted) { inserted += 1 }
      if kinds.contains(.deleted) { deleted += 1 }
      if kinds.contains(.updated) { updated += 1 }
      if kinds.contains(.moved) { moved += 1 }
    }

    package var description: String {
      var parts: [String] = []
      if inserted > 0 { parts.append("+\(inserted.grouped) added") }
      if deleted > 0 { parts.append("-\(deleted.grouped) deleted") }
      if updated > 0 { parts.append("~\(updated.grouped) changed") }
      if moved > 0 { parts.append("↕\(moved.grouped) moved") }
      return parts.isEmpty ? "no rows changed" : parts.joined(separator: " ")
    }
  }

  /// Gives the alignment of another sheet by its name, for formulas that refer to it.
  package typealias OtherSheets = (String) throws -> SheetAlignment?

  package let old: any Table
  package let new: any Table
  /// Empty where whole rows were matched.
  package let key: [ColumnPair]
  package let isKeyGuessed: Bool
  package let pairing: Pairing
  package let totals: Totals
  package let notices: [Notice]
  /// Nil unless both are sheets.
  package let alignment: SheetAlignment?
  /// The footers, paired in order.
  let footer: [RowPair]
  let outer: OuterRows
  let typeChanges: [TypeChange]
  private let comparer: RowComparer
  private let formulas: FormulaChanges
  private let ignoresOrder: Bool
  private let isUpdated: [Bool]

  /// Without `otherSheets`, formulas are not compared.
  package init(
    old: any Table, new: any Table, rules: ComparisonRules, otherSheets: OtherSheets? = nil, _ work: WorkHandle
  ) throws {
    self.old = old
    self.new = new
    let tables = Sides(old: old, new: new)
    let extents = try tables.map { try $0.finish(work) }
    let given = try Self.keyColumns(named: rules.key, in: tables, work)
    let rows = try RowMatch(tables, key: given, tolerance: rules.tolerance, work)
    let comparer = rows.comparer
    self.comparer = comparer
    isKeyGuessed = given.isEmpty
    ignoresOrder = rules.ignoresOrder
    pairing = rows.pairing
    key = rows.key
    var isUpdated = rows.isUpdated
    var storedTypes = rows.storedTypes
    var footer = OuterRows.pairedInOrder(extents.map(\.footer)).map {
      RowPair(
        old: $0.old, new: $0.new,
        change: comparer.change(from: $0.old.map(LocatedRow.init), to: $0.new.map(LocatedRow.init)))
    }
    var outer = rows.numbers == nil ? OuterRows() : OuterRows(tables, columns: comparer.columns)
    var formulas = FormulaChanges()
    alignment = rows.alignment(with: outer.all + footer)
    if let alignment, let otherSheets, let oldSheet = old as? any FormulaTable, let newSheet = new as? any FormulaTable
    {
      let cells = Sides(old: try oldSheet.storedCells(work), new: try newSheet.storedCells(work))
      storedTypes = cells.map { StoredTypes(kinds: $0.kinds) }
      formulas = try FormulaChanges(cells.map(\.formulas), alignment: alignment, otherSheet: otherSheets, work)
      formulas.mark(data: &isUpdated, numbers: rows.numbers?.new ?? [], footer: &footer, outer: &outer)
    }
    self.formulas = formulas
    self.isUpdated = isUpdated
    self.footer = footer
    self.outer = outer
    let schemas = tables.map(\.schema)
    typeChanges = TypeChange.all(in: comparer.columns.shared, storedTypes, schemas)
    var totals = Self.totals(of: pairing, isUpdated: isUpdated)
    if ignoresOrder { totals.moved = 0 }
    for pair in outer.all + footer { totals.add(pair.change?.kinds ?? []) }
    self.totals = totals
    let keyNames = key.map { schemas.new[$0.new].name }
    notices =
      comparer.columns.notices + TypeChange.notices(of: typeChanges, in: schemas.new)
      + Self.notices(onKey: keyNames, isGuessed: isKeyGuessed, duplicates: pairing.duplicates)
  }

  package var columns: ColumnMatch { comparer.columns }

  /// Whether both tables have the columns of `key`.
  package static func canUse(key: [String], old: any Table, new: any Table, _ work: WorkHandle) throws -> Bool {
    let columns = try? keyColumns(named: key, in: Sides(old: old, new: new), work)
    try work.check()
    return columns != nil
  }

  private static func keyColumns(named names: [String], in tables: Sides<any Table>, _ work: WorkHandle) throws
    -> [ColumnPair]
  {
    guard !names.isEmpty else { return [] }
    return try LateColumns.finding(in: tables.old, tables.new, work: work) {
      try names.map(ColumnMatch(tables).pair(named:))
    }
  }

  private static func totals(of pairing: Pairing, isUpdated: [Bool]) -> Totals {
    var totals = Totals()
    totals.inserted = pairing.olds.count { $0 < 0 }
    totals.deleted = pairing.news.count { $0 < 0 }
    totals.updated = isUpdated.count { $0 }
    totals.moved = pairing.isMoved.count { $0 }
    return totals
  }

  private static func notices(onKey names: [String], isGuessed: Bool, duplicates: Int) -> [Notice] {
    let name = names.joined(separator: ", ")
    if isGuessed {
      let text = names.isEmpty ? "no key found, so rows are matched by their likeness" : "key guessed: \(name)"
      return [Notice.routine(text, remedy: "--key names one")]
    }
    guard duplicates > 0 else { return [] }
    return [Notice("\(duplicates.counted("duplicate key")) in \(name), paired in order")]
  }

  package var hasDifferences: Bool {
    totals != Totals() || !columns.added.isEmpty || !columns.dropped.isEmpty || !typeChanges.isEmpty
  }

  package func kinds(ofNewRow index: Int) -> RowChange.Kinds {
    guard let old = pairing.olds[ifPresent: index] else { return .unchanged }
    guard old >= 0 else { return .inserted }
    var kinds = isUpdated[index] ? RowChange.Kinds.updated : .unchanged
    if pairing.isMoved[index], !ignoresOrder { kinds.formUnion(.moved) }
    return kinds
  }

  /// Nil for a row that is as it was.
  package func change(ofNewRow index: Int, _ row: Row) -> RowChange? {
    let kinds = kinds(ofNewRow: index)
    guard !kinds.isEmpty else { return nil }
    let before = old.row(at: Int(pairing.olds[index]))
    var change =
      self.change(from: before.map(LocatedRow.init), to: LocatedRow(row))
      ?? RowChange(kinds: [], oldNumber: before?.number)
    change.kinds = kinds
    return change
  }

  /// Nil where neither values nor formulas differ.
  func change(from before: LocatedRow?, to after: LocatedRow?) -> RowChange? {
    formulas.added(to: comparer.change(from: before, to: after), ofNewRow: after?.number)
  }
}
