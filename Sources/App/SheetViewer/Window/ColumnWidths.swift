import SheetBase
import SheetLayout
import SheetTable
import SheetText

/// The widths that columns need. They come from the sample, grow for what must not be cut, and never shrink.
final class ColumnWidths {
  private struct Need {
    /// What would show every cell of the sample.
    var full: Int = 1
    /// What no limit on long text takes away: the widest number or date seen.
    var firm: Int = 1
    var sampledRows: Int = -1
  }

  private static let sampleRows: Int = 100
  private static let widest: Int = 2000

  private var needs: [ColumnID: Need] = [:]
  private var sample: [Row] = []
  private var sampled: ObjectIdentifier?

  /// Moves what was learnt to the columns of the same names, after the file has been read again.
  func carry(from old: Schema, to new: Schema) {
    let ids = Dictionary(new.columns.enumerated().map { ($1.name, ColumnID($0)) }) { first, _ in first }
    needs = Dictionary(
      needs.compactMap { id, need in ids[old[id].name].map { ($0, Need(full: need.full, firm: need.firm)) } }
    ) { first, _ in first }
    sampled = nil
  }

  /// Returns whether the column has to grow for `width`.
  func demand(_ width: Int, for column: ColumnID) -> Bool {
    let width = min(width, Self.widest)
    guard width > needs[column]?.firm ?? 0 else { return false }
    needs[column, default: Need()].firm = width
    return true
  }

  /// The sizes of a view's columns, for a cell area `length` wide.
  func sizes(for view: SheetView, length: Int, gap: Int) -> Sizes {
    takeSample(of: view)
    let usual = view.widthRules[nil]
    if view.widthRules.count == 1, case .fixed(let width) = usual { return Sizes(usual: width) }
    let room = max(1, length - 2 * gap)
    let limit = view.schema.origin.format == .text ? Self.widest : min(room, (length * 2 / 5).clamped(16, 48))
    var known: [Int: Int] = [:]
    func measure(_ place: Int, limit: Int) -> Int {
      let column = view.columns[place]
      switch view.widthRules[column] ?? usual ?? .auto {
      case .fixed(let width): return width
      case .percent(let share): return max(1, Int(Double(length) * share / 100))
      case .range(let range):
        return max(need(column, view).full, need(column, view).firm).clamped(range.lowerBound, range.upperBound)
      case .auto:
        let need = need(column, view)
        let stated = view.widthRules[column] ?? usual == nil ? view.design?.widths[column] : nil
        return max(stated.map { $0.clamped(1, room) } ?? min(need.full, limit), min(need.firm, max(limit, room)))
      }
    }
    // Where every column fits with room to spare, long text may have it.
    var generous = limit
    if view.columns.count <= length / (gap + 1) {
      let fits = { (limit: Int) in view.columns.indices.reduce(gap) { $0 + measure($1, limit: limit) + gap } <= length }
      if fits(limit) { generous = (limit..<max(limit, room) + 1).firstIndex { !fits($0) } - 1 }
    }
    return Sizes { place in
      if let width = known[place] { return width }
      let width = measure(place, limit: generous)
      known[place] = width
      return width
    }
  }

  private func takeSample(of view: SheetView) {
    if sampled != ObjectIdentifier(view.table) { (sample, sampled) = ([], ObjectIdentifier(view.table)) }
    let wanted = min(view.extent.rows, (100_000 / max(1, view.extent.columns)).clamped(8, Self.sampleRows))
    guard sample.count < wanted else { return }
    sample +=
      (sample.count..<wanted).compactMap(view.table.row) + (wanted == view.extent.rows ? view.extent.footer : [])
  }

  private func need(_ column: ColumnID, _ view: SheetView) -> Need {
    var need = needs[column] ?? Need()
    guard need.sampledRows != sample.count else { return need }
    let kind = view.projection.types[column].kind
    for (place, row) in (view.schema.header + sample).enumerated() {
      let width = row.withCell(column.index) { Glyphs.width(of: $0, limit: Self.widest) }
      guard width > min(need.full, need.firm) else { continue }
      let isHeader = place < view.schema.header.count
      let cell = CellRange(numbers: row.number...row.number, columns: column.index...column.index)
      // A group's name has the room of all its columns.
      if isHeader || view.design != nil, view.merges.crossing(cell).contains(where: { $0.columns.count > 1 }) {
        continue
      }
      need.full = max(need.full, min(width, Self.widest))
      if !isHeader, kind != .text, row.withValue(column.index, { view.projection.types[column].key($0.trimmed) != nil })
      {
        need.firm = max(need.firm, width)
      }
    }
    need.sampledRows = sample.count
    needs[column] = need
    return need
  }
}
