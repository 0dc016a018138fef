import SheetBase

/// Finds the formulas that read a cell. It keeps their ranges, and never the cells in those.
struct DependentsIndex {
  /// A power of two of neighbouring columns, starting at a multiple of that. Any range is made of a few.
  private struct Band: Hashable {
    let sheet: Int
    let level: Int
    let index: Int
  }

  /// The rows that are read in one band.
  private struct Intervals {
    /// In the order of their first rows.
    var entries: [(first: Int32, last: Int32, reader: Int32)] = []
    /// A binary tree over the entries: for each node, the greatest last row under it.
    var reach: [Int32] = []

    mutating func build() {
      entries.sort { $0.first < $1.first }
      let leaves = 1 << (Int.bitWidth - (entries.count - 1).leadingZeroBitCount)
      reach =
        Array(repeating: 0, count: leaves) + entries.map(\.last) + Array(repeating: 0, count: leaves - entries.count)
      for node in (1..<leaves).reversed() { reach[node] = max(reach[2 * node], reach[2 * node + 1]) }
    }

    /// The indexes of the entries that have that row.
    func holding(_ number: Int) -> [Int] {
      let leaves = reach.count / 2
      var (found, open) = ([Int](), [1])
      while let node = open.popLast() {
        let firstLeaf = node << (node.leadingZeroBitCount - leaves.leadingZeroBitCount) - leaves
        guard reach[node] >= number, entries[firstLeaf].first <= number else { continue }
        if node >= leaves { found.append(firstLeaf) } else { open += [2 * node, 2 * node + 1] }
      }
      return found
    }

    mutating func remove(_ index: Int) {
      var node = reach.count / 2 + index
      reach[node] = 0
      while node > 1 {
        node /= 2
        reach[node] = max(reach[2 * node], reach[2 * node + 1])
      }
    }
  }

  /// Those that may read any cell.
  private(set) var opaque: [Cell] = []
  private let cells: [Cell]
  private var bands: [Band: Intervals] = [:]
  private var levels: Set<Int> = []

  /// `cells` are the formulas that it is to know of.
  init(of cells: [Cell], in book: Book) throws {
    self.cells = cells
    for (reader, cell) in cells.enumerated() {
      if try book.formula(at: cell)?.isOpaque == true { opaque.append(cell) }
      for area in try book.precedents(of: cell) { add(area, reader: reader) }
    }
    for index in bands.values.indices { bands.values[index].build() }
  }

  private mutating func add(_ area: Area, reader: Int) {
    let entry = (
      Int32(clamping: area.range.numbers.lowerBound), Int32(clamping: area.range.numbers.upperBound), Int32(reader)
    )
    var start = area.range.columns.lowerBound
    while start <= area.range.columns.upperBound {
      let longest = Int.bitWidth - 1 - (area.range.columns.upperBound + 1 - start).leadingZeroBitCount
      let level = min(start.trailingZeroBitCount, longest)
      bands[Band(sheet: area.sheet, level: level, index: start >> level), default: Intervals()].entries.append(entry)
      levels.insert(level)
      start += 1 << level
    }
  }

  /// In reading order, and each once.
  func readers(of cell: Cell) -> [Cell] { ordered(entries(holding: cell)) }

  /// The same, but a range that has given its reader once does not again, so that following them all takes linear time.
  mutating func takeReaders(of cell: Cell) -> [Cell] {
    let found = entries(holding: cell)
    for (band, index) in found { bands[band]?.remove(index) }
    return ordered(found)
  }

  private func entries(holding cell: Cell) -> [(band: Band, index: Int)] {
    levels.flatMap { level in
      let band = Band(sheet: cell.sheet, level: level, index: cell.column >> level)
      return bands[band]?.holding(cell.number).map { (band, $0) } ?? []
    }
  }

  private func ordered(_ found: [(band: Band, index: Int)]) -> [Cell] {
    let readers = found.compactMap { band, index in bands[band].map { cells[Int($0.entries[index].reader)] } }
    return readers.count < 2 ? readers : Set(readers).sorted()
  }
}

extension Cell: Comparable {
  /// In reading order.
  package static func < (left: Cell, right: Cell) -> Bool {
    (left.sheet, left.number, left.column) < (right.sheet, right.number, right.column)
  }
}
