import SheetBase
import SheetGrid
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable
import SheetText
import SheetValues

/// The widths that columns need. They come from the sample, grow for what must not be cut, and never shrink.
package final class ColumnWidths {
  private struct Need {
    /// What would show every cell of the sample.
    var full: Int = 1
    /// What no limit on long text takes away: the widest number or date seen.
    var firm: Int = 1
    /// The longest word in a cell that wraps. A terminal's letters are wider than those that its author saw.
    var word: Int = 1
    /// How long the sample was when it was measured.
    var sampledRows: Int?
  }

  package static let widest: Int = 2000
  /// An author's columns up to this width are the squares of a plan or a calendar.
  static let narrow: Int = 4
  private static let longestWord: Int = 20
  private static let sampleRows: ClosedRange<Int> = 8...100
  private static let sampleCells: Int = 100_000
  /// Long text gets two fifths of the screen, but within these bounds.
  private static let textLimits: ClosedRange<Int> = 16...48

  private var needs: [ColumnID: Need] = [:]
  private var sample: [Row] = []
  private var sampledTable: ObjectIdentifier?

  /// Moves what was learnt to the columns of the same names, after the file has been read again.
  func carry(from old: Schema, to new: Schema) {
    let ids = Dictionary(zip(new.columns.map(\.name), new.columnIDs)) { first, _ in first }
    var carried: [ColumnID: Need] = [:]
    for (oldID, need) in needs {
      if let id = ids[old[oldID].name] { carried[id] = Need(full: need.full, firm: need.firm, word: need.word) }
    }
    needs = carried
    sampledTable = nil
  }

  /// Returns whether the column has to grow for `width`.
  func demand(_ width: Int, for column: ColumnID) -> Bool {
    let width = min(width, Self.widest)
    guard width > needs[column]?.firm ?? 0 else { return false }
    needs[column, default: Need()].firm = width
    return true
  }

  /// The sizes of a grid's columns, for a cell area `length` wide.
  func sizes(for grid: ViewGrid, length: Int, gap: Int) -> Sizes {
    takeSample(of: grid)
    if grid.widthRules.count == 1, case .fixed(let width) = grid.widthRules[nil] { return Sizes(usual: width) }
    let room = max(1, length - 2 * gap)
    func width(at place: Int, textLimit: Int) -> Int {
      self.width(of: grid.columns[place], in: grid, textLimit: textLimit, length: length, room: room)
    }
    func allFit(textLimit: Int) -> Bool {
      grid.columns.indices.reduce(gap) { $0 + width(at: $1, textLimit: textLimit) + gap } <= length
    }
    let usualLimit = (length * 2 / 5).clamped(Self.textLimits.lowerBound, Self.textLimits.upperBound)
    var textLimit = grid.schema.traits.showsWholeLines ? Self.widest : min(room, usualLimit)
    // Where every column fits with room to spare, long text may have it.
    if grid.columns.count <= length / (gap + 1), allFit(textLimit: textLimit) {
      textLimit = (textLimit..<max(textLimit, room) + 1).firstIndex { !allFit(textLimit: $0) } - 1
    }
    var known: [Int: Int] = [:]
    return Sizes { [textLimit] place in
      if let width = known[place] { return width }
      let measured = width(at: place, textLimit: textLimit)
      known[place] = measured
      return measured
    }
  }

  private func width(of column: ColumnID, in grid: ViewGrid, textLimit: Int, length: Int, room: Int) -> Int {
    let rule = grid.widthRules.isEmpty ? nil : grid.widthRules[column] ?? grid.widthRules[nil]
    switch rule ?? .auto {
    case .fixed(let width):
      return width
    case .percent(let share):
      return max(1, Int(Double(length) * share / 100))
    case .range(let range):
      let need = need(of: column, in: grid)
      return max(need.full, need.firm).clamped(range.lowerBound, range.upperBound)
    case .auto:
      let need = need(of: column, in: grid)
      let authored = rule == nil ? grid.design?.widths[column] : nil
      let wanted =
        authored.map { Self.width(authored: $0, need) }?.clamped(1, room) ?? min(need.full, textLimit)
      return max(wanted, min(need.firm, max(textLimit, room)))
    }
  }

  /// A square gives the padding that its stated width includes to the line beside it, but keeps room for a day's number.
  private static func width(authored: Int, _ need: Need) -> Int {
    authored > narrow ? max(authored, need.word) : max(min(authored, 2), authored - 1)
  }

  private func takeSample(of grid: ViewGrid) {
    if sampledTable != ObjectIdentifier(grid.table) { sample = [] }
    sampledTable = ObjectIdentifier(grid.table)
    let affordable = Self.sampleCells / max(1, grid.extent.columns)
    let wanted = min(grid.extent.rows, affordable.clamped(Self.sampleRows.lowerBound, Self.sampleRows.upperBound))
    guard sample.count < wanted else { return }
    let readsByColumn = grid.schema.traits.readsByColumn
    sample += (sample.count..<wanted).compactMap {
      readsByColumn ? grid.table.row(at: $0, showing: []) : grid.table.row(at: $0)
    }
    if wanted == grid.extent.rows { sample += grid.extent.footer }
  }

  private func sample(of column: ColumnID, in grid: ViewGrid) -> [Row] {
    guard grid.schema.traits.readsByColumn else { return sample }
    return sample.indices.compactMap { grid.table.row(at: $0, showing: [column]) } + grid.extent.footer
  }

  private func need(of column: ColumnID, in grid: ViewGrid) -> Need {
    var need = needs[column] ?? Need()
    guard need.sampledRows != sample.count else { return need }
    let type = grid.relation.types[column]
    for (index, row) in (grid.schema.header + sample(of: column, in: grid)).enumerated() {
      let indent = row.details.isEmpty ? 0 : row.details[column.index]?.indentWidth ?? 0
      let width = indent + row.withCell(column.index) { Glyphs.width(of: $0, limit: Self.widest) }
      guard width > min(need.full, need.firm, need.word) else { continue }
      let isHeader = index < grid.schema.header.count
      let cell = CellRange(numbers: row.number...row.number, columns: column.index...column.index)
      // A group's name has the room of all its columns.
      let mayBeMerged = isHeader || grid.design != nil
      if mayBeMerged, grid.merges.crossing(cell).contains(where: { $0.columns.count > 1 }) { continue }
      need.full = max(need.full, min(width, Self.widest))
      if row.details[column.index]?.wraps ?? false {
        let words = row[column.index].split(whereSeparator: \.isWhitespace).flatMap { word in
          let parts = word.split(separator: "-")
          return parts.map { String($0).displayWidth + (parts.count > 1 ? 1 : 0) }
        }
        need.word = max(need.word, indent + (words.filter { $0 <= Self.longestWord }.max() ?? 0))
      }
      let isValue = !isHeader && row.withValue(column.index) { type.key($0.trimmed) != nil }
      if isValue { need.firm = max(need.firm, width) }
    }
    need.sampledRows = sample.count
    needs[column] = need
    return need
  }
}
