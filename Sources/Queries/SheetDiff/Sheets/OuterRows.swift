import SheetBase
import SheetTable

/// A row outside the data, and its partner. One is nil where it was inserted or deleted.
struct RowPair: Sendable {
  let old: Row?
  let new: Row?
  var change: RowChange?
}

/// The rows of two sheets that lie above and under their tables.
struct OuterRows: Sendable {
  var titles: [RowPair] = []
  var header: [RowPair] = []
  var notes: [RowPair] = []

  init() {}

  init(_ tables: Sides<any Table>, columns: ColumnMatch) {
    let schemas = tables.map(\.schema)
    let places = AxisMap(columnsOf: columns)
    titles = Self.pairedByLabels(schemas.map(\.titleRows)).map { Self.compared($0, in: places.pairs(reaching: $0)) }
    notes = Self.pairedByLabels(tables.map(\.extent.notes)).map { Self.compared($0, in: places.pairs(reaching: $0)) }
    // The name of a group moves to its next column when its first is removed.
    let renamed = columns.shared.filter { schemas.old[$0.old].name != schemas.new[$0.new].name }
    let lastFirst = Self.pairedInOrder(schemas.map { $0.header.reversed() })
    header = lastFirst.reversed().map {
      Self.compared($0, in: renamed.map { Sides(old: $0.old.index, new: $0.new.index) })
    }
  }

  var all: [RowPair] { titles + header + notes }

  static func pairedInOrder(_ rows: Sides<[Row]>) -> [Sides<Row?>] {
    (0..<max(rows.old.count, rows.new.count)).map { index in rows.map { $0[ifPresent: index] } }
  }

  /// By their first filled cells, and between those that agree, in order.
  private static func pairedByLabels(_ given: Sides<[Row]>) -> [Sides<Row?>] {
    let rows = given.map { $0.filter { !$0.isBlank } }
    let space = Buffer<UInt8>()
    let labels = rows.map { rows in
      rows.map { row -> UInt64 in
        space.count = 0
        space.append(row.cells.first { !$0.trimmed.isEmpty } ?? "")
        return space.contents.hash()
      }
    }
    let pairing = labels.old.withUnsafeBufferPointer { old in
      labels.new.withUnsafeBufferPointer { Pairing(old: old, new: $0, trimsEnds: true) }
    }
    let ends = rows.new.indices.filter(pairing.hasStayed).map { Sides(old: Int(pairing.olds[$0]), new: $0) }
    let starts = [Sides(old: 0, new: 0)] + ends
    return zip(starts, ends + [rows.map(\.count)]).flatMap { start, end in
      pairedInOrder(Sides(old: Array(rows.old[start.old..<end.old]), new: Array(rows.new[start.new..<end.new])))
    }
  }

  private static func compared(_ rows: Sides<Row?>, in columns: [Sides<Int>]) -> RowPair {
    guard let old = rows.old.map(LocatedRow.init), let new = rows.new.map(LocatedRow.init) else {
      let change = RowChange(kinds: rows.new == nil ? .deleted : .inserted, oldNumber: rows.old?.number)
      return RowPair(old: rows.old, new: rows.new, change: change)
    }
    var change = RowChange(kinds: .updated, oldNumber: old.number)
    for column in columns {
      let cells = Sides(old: old.cell(column.old), new: new.cell(column.new))
      if !cells.old.value.equals(cells.new.value) { change.note(cells, in: column.new) }
    }
    withExtendedLifetime((old, new)) {}
    return RowPair(old: rows.old, new: rows.new, change: change.oldCells.isEmpty ? nil : change)
  }
}

extension AxisMap {
  /// The pairs of columns in which either row has a cell. A title may reach past its table.
  fileprivate func pairs(reaching rows: Sides<Row?>) -> [Sides<Int>] {
    let ends = Sides(old: (pairs.last?.old ?? -1) + 1, new: (pairs.map(\.new).max() ?? -1) + 1)
    let beyond = max(0, (rows.old?.count ?? 0) - ends.old, (rows.new?.count ?? 0) - ends.new)
    return pairs + (0..<beyond).map { step in ends.map { $0 + step } }
  }
}
