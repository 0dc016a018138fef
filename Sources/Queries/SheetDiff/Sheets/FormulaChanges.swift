import SheetBase
import SheetFormula
import SheetTable
import SheetWork

/// The formulas of a sheet that were edited. One that has only followed its row or column, or what it refers to, was not.
struct FormulaChanges: Sendable {
  /// By the number of the new row.
  private var byRow: [Int: RowChange] = [:]

  init() {}

  /// Those in inserted and deleted rows and columns are part of that change. `otherSheet` is asked by name.
  init(
    _ formulas: Sides<[Address: String]>, alignment: SheetAlignment, otherSheet: (String) throws -> SheetAlignment?,
    _ work: WorkHandle
  ) throws {
    var newOnes = formulas.new
    for (address, old) in formulas.old.sorted(by: { ($0.key.number, $0.key.column) < ($1.key.number, $1.key.column) }) {
      try work.check()
      let places = alignment.places(of: address)
      guard let place = places.first(where: { newOnes[$0] != nil }) ?? places.first else { continue }
      let new = newOnes.removeValue(forKey: place)
      guard new != old else { continue }
      let parts = new.map { Sides(old: old, new: $0).map(FormulaParts.init) }
      if let parts, try Self.areSame(parts, at: Sides(old: address, new: place), alignment, otherSheet) { continue }
      note(RowChange.Formulas(old: old, new: new), at: place, oldNumber: address.number)
    }
    guard !newOnes.isEmpty else { return }
    let back = SheetAlignment(rows: alignment.rows.reversed, columns: alignment.columns.reversed)
    for (address, new) in newOnes {
      guard let origin = back.places(of: address).first else { continue }
      note(RowChange.Formulas(old: nil, new: new), at: address, oldNumber: origin.number)
    }
  }

  /// `change` is that of the row's values.
  func added(to change: RowChange?, ofNewRow number: Int?) -> RowChange? {
    guard !byRow.isEmpty, let own = number.flatMap({ byRow[$0] }) else { return change }
    var whole = change ?? own
    whole.formulas = own.formulas
    return whole
  }

  /// Adds the changes to their rows. `numbers` are those of the data rows. A row that shows nothing becomes a note.
  func mark(data isUpdated: inout [Bool], numbers: [Int], footer: inout [RowPair], outer: inout OuterRows) {
    var unplaced = byRow
    for (index, number) in numbers.enumerated() where unplaced.removeValue(forKey: number) != nil {
      isUpdated[index] = true
    }
    func mark(_ pairs: inout [RowPair]) {
      for index in pairs.indices {
        guard let number = pairs[index].new?.number, unplaced.removeValue(forKey: number) != nil else { continue }
        pairs[index].change = added(to: pairs[index].change, ofNewRow: number)
      }
    }
    mark(&footer)
    mark(&outer.titles)
    mark(&outer.header)
    mark(&outer.notes)
    outer.notes += unplaced.sorted { $0.key < $1.key }.map { number, change in
      RowPair(
        old: change.oldNumber.map { Row(number: $0, cells: []) }, new: Row(number: number, cells: []), change: change)
    }
  }

  private mutating func note(_ formulas: RowChange.Formulas, at address: Address, oldNumber: Int) {
    byRow[address.number, default: RowChange(kinds: .updated, oldNumber: oldNumber)].formulas[address.column.index] =
      formulas
  }

  private static func areSame(
    _ parts: Sides<FormulaParts>, at cells: Sides<Address>, _ own: SheetAlignment,
    _ otherSheet: (String) throws -> SheetAlignment?
  ) throws -> Bool {
    guard parts.old.skeleton == parts.new.skeleton else { return false }
    let drift = (rows: cells.new.number - cells.old.number, columns: cells.new.column.index - cells.old.column.index)
    return try zip(parts.old.references, parts.new.references).allSatisfy { old, new in
      guard old.cell.row?.number != new.cell.row?.number || old.cell.column?.index != new.cell.column?.index else {
        return true
      }
      guard let sheet = try old.sheet.map(otherSheet) ?? own else { return false }
      if let before = old.cell.row, let after = new.cell.row,
        !sheet.rows.carries(
          before.number, to: after.number, drift: before.isFixed ? nil : drift.rows, isEndOfRange: old.isEndOfRange)
      {
        return false
      }
      guard let before = old.cell.column, let after = new.cell.column else { return true }
      return sheet.columns.carries(
        before.index, to: after.index, drift: before.isFixed ? nil : drift.columns, isEndOfRange: old.isEndOfRange)
    }
  }
}

extension SheetAlignment {
  fileprivate func places(of address: Address) -> [Address] {
    rows.places(of: address.number).flatMap { number in
      columns.places(of: address.column.index).filter { $0 >= 0 }.map { Address(number: number, column: ColumnID($0)) }
    }
  }
}
