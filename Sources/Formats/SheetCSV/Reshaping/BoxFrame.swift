import SheetBase
import SheetText

/// Where the bars of a boxed table stand, which tells them from bars inside cells.
struct BoxFrame: Sendable {
  /// One line's part of each cell.
  struct Cells {
    var pieces: [String]
    /// How each goes on in the next line.
    var joints: [RowJoiner.Joint?] = []
    /// Whether the line is marked as more of the row above, and how each piece follows there.
    var continuesAbove: Bool = false
    var jointsAbove: [RowJoiner.Joint?] = []
    /// Whether the line has other widths than the frame, so that its marks cannot be told by their places.
    var isOutOfLine: Bool = false
  }

  private static let typeNames: [String] = [
    "int", "uint", "varchar", "decimal", "double", "float", "bool", "date", "time", "blob", "uuid", "json", "struct",
    "map", "enum", "union", "bit", "str", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64", "list",
    "cat", "null", "\"null", "duration", "binary", "…",
  ]

  let hasBorder: Bool
  /// The terminal columns of the bars, and for an open side the column just outside it.
  private let edges: [Int]
  /// Whether each cell has a blank on either side.
  private let hasMargins: Bool
  /// The bars that can part cells. In a frame of box characters, `|` is text.
  private let bars: Set<Unicode.Scalar>

  init?(rule: String, header: String) {
    let placed = PlacedLine(rule.withoutTrailingBlanks)
    let crossings = (0..<placed.width).filter {
      !Drawing.dashes.contains(placed[$0]) && placed[$0] != " " && placed[$0] != ":"
    }
    hasBorder = header.trimmed.unicodeScalars.first.map(Drawing.bars.contains) ?? false && crossings.count > 1
    edges = hasBorder ? crossings : [-1] + crossings + [placed.width]
    let hasBoxBars = Drawing.hasBar(header) && !header.contains("|")
    bars = hasBoxBars ? Drawing.bars.subtracting(["|"]) : Drawing.bars
    let names = Self.place(header, withBarsAt: crossings[...])
    hasMargins = zip(edges, edges.dropFirst()).allSatisfy { left, right in
      names.isBlank(at: left + 1) && (names.isBlank(at: right - 1) || RowJoiner.Joint(mark: names[right - 1]) != nil)
    }
    guard !header.trimmed.isEmpty, !rule.contains("++") else { return nil }
    // Only its padding tells one column from psql from an underlined title.
    let isPadded = header.first == " " && !rule.contains(" ") && placed.width >= header.trimmed.displayWidth + 2
    guard crossings.isEmpty ? isPadded : Drawing.hasBar(header) else { return nil }
  }

  var columnCount: Int { edges.count - 1 }
  var isOneColumn: Bool { columnCount == 1 }
  private var lastEdge: Int { edges[edges.count - 1] }
  private var barEdges: ArraySlice<Int> { hasBorder ? edges[...] : innerEdges }
  private var innerEdges: ArraySlice<Int> { edges.dropFirst().dropLast() }

  /// Measured by width, or else by characters where that puts its bars in their places.
  private static func place(_ line: String, withBarsAt columns: ArraySlice<Int>) -> PlacedLine {
    func fits(_ placed: PlacedLine) -> Bool { columns.allSatisfy { Drawing.bars.contains(placed[$0]) } }
    let byWidth = PlacedLine(line)
    guard !fits(byWidth) else { return byWidth }
    let byCharacters = PlacedLine(byCharacters: line)
    return fits(byCharacters) ? byCharacters : byWidth
  }

  /// Dashes inside a cell cannot be as long as the box is wide.
  func isOwnRule(_ line: String) -> Bool {
    Drawing.isRule(line) && (!hasBorder || line.unicodeScalars.count > lastEdge)
  }

  /// Whether it has as many bars as a row, wherever they stand.
  func hasAllBars(_ line: String) -> Bool { barCount(in: line) == barEdges.count }

  private func barCount(in line: String) -> Int { line.unicodeScalars.count(where: bars.contains) }

  /// A row of dashes has bars and margins where a rule has neither.
  func isRow(_ line: String) -> Bool {
    let placed = Self.place(line, withBarsAt: barEdges)
    let hasBars = barEdges.allSatisfy { Drawing.bars.contains(placed[$0]) }
    return hasBars && (!hasMargins || placed.isBlank(at: edges[0] + 1))
  }

  func isContinued(_ line: String) -> Bool {
    isRow(line) && cells(in: line, mayContinue: false)?.joints.contains { $0 != nil } ?? false
  }

  /// Whether it is the start of a row that goes on in `next`, after a line end inside a cell.
  func isCutShort(_ start: String, before next: String) -> Bool {
    let scalars = start.trimmed.unicodeScalars
    guard hasBorder, let first = scalars.first, let last = scalars.last else { return false }
    guard Drawing.bars.contains(first), !isOwnRule(next) else { return false }
    guard Drawing.bars.contains(last) else { return true }
    // The bar at its end may open a cell, or be a cell's text.
    guard start.withoutTrailingBlanks.unicodeScalars.count <= lastEdge else { return false }
    let placed = PlacedLine(start.withoutTrailingBlanks)
    let startsInLine = edges.prefix { $0 < placed.width }.allSatisfy { Drawing.bars.contains(placed[$0]) }
    guard placed.width <= lastEdge, startsInLine, !isRow(next) else { return false }
    let isAmongRaggedRows = hasAllBars(start) && hasAllBars(next)
    return !isAmongRaggedRows
  }

  func areTypes(_ line: String) -> Bool {
    cells(in: line, mayContinue: false)?.pieces.allSatisfy { piece in
      Self.typeNames.contains(where: piece.trimmed.hasPrefix)
    } ?? false
  }

  /// Nil for a line that is no row.
  func cells(in line: String, mayContinue: Bool) -> Cells? {
    guard !line.isEmpty else { return nil }
    let placed = Self.place(line, withBarsAt: barEdges)
    let isInside =
      hasBorder ? Drawing.bars.contains(placed[edges[0]]) : !hasMargins || " .…".unicodeScalars.contains(placed[0])
    let isBarred = innerEdges.allSatisfy { Drawing.bars.contains(placed[$0]) }
    let overshoots = line.utf8.contains(.lineFeed) && placed.width > lastEdge + 1
    let fitsWidth = !hasBorder || (Drawing.bars.contains(placed[lastEdge]) && !overshoots)
    if isInside, isBarred, fitsWidth { return slices(of: placed) }
    let isOldStyle = innerEdges.allSatisfy {
      "|:; ".unicodeScalars.contains(placed[$0]) && placed.isBlank(at: $0 - 1) && placed.isBlank(at: $0 + 1)
    }
    if mayContinue, isInside, isOldStyle, fitsWidth, hasMargins, placed.width >= edges[1] - 1, !isBarred,
      !hasStrayBars(line)
    {
      var cells = slices(of: placed)
      cells.continuesAbove = true
      cells.jointsAbove = edges.dropLast().map { RowJoiner.Joint(bar: placed[$0]) }
      return cells
    }
    return Drawing.hasBar(line) ? splitAtBars(line) : nil
  }

  /// psql measures each batch of FETCH_COUNT anew. A `+` at a cell's end is then its mark if `next` bears that out, by
  /// having nothing in the cells that do not go on.
  func findingMarks(in given: Cells, before next: String?) -> Cells {
    guard given.isOutOfLine, hasMargins, !isOneColumn, let next else { return given }
    var marked = given
    marked.joints = given.pieces.indices.map { given.joints[ifPresent: $0] ?? nil }
    for (column, piece) in given.pieces.enumerated() where marked.joints[column] == nil {
      guard piece.unicodeScalars.last.flatMap(RowJoiner.Joint.init(mark:)) == .lineBreak else { continue }
      marked.pieces[column].unicodeScalars.removeLast()
      marked.joints[column] = .lineBreak
    }
    guard marked.pieces != given.pieces, let below = cells(in: next, mayContinue: false) else { return given }
    let isBorneOut = zip(marked.joints, below.pieces).allSatisfy { $0 != nil || $1.trimmed.isEmpty }
    return isBorneOut ? marked : given
  }

  /// A row that is out of line has all its bars, in other places.
  private func hasStrayBars(_ line: String) -> Bool { barCount(in: line) >= barEdges.count }

  private func slices(of line: PlacedLine) -> Cells {
    let margin = hasMargins ? 1 : 0
    var cells = Cells(pieces: [])
    for (left, right) in zip(edges, edges.dropFirst()) {
      let overflows = !hasBorder && right == edges.last && line.width > right
      let joint = hasMargins && !overflows ? RowJoiner.Joint(mark: line[right - 1]) : nil
      let isMarked = line.isBlank(at: left + 1) || RowJoiner.Joint(mark: line[left + 1]) == .wrap
      let start = left + 1 + (isMarked ? margin : 0)
      let end = joint != nil || line.isBlank(at: right - 1) ? right - margin : right
      cells.pieces.append(line.text(from: start, to: overflows ? .max : end))
      cells.joints.append(joint)
      cells.isOutOfLine = overflows
    }
    return cells
  }

  private func splitAtBars(_ line: String) -> Cells {
    let parts = line.unicodeScalars.split(omittingEmptySubsequences: false, whereSeparator: bars.contains)
    var pieces = parts.map { String($0.dropFirst(hasMargins && $0.first == " " ? 1 : 0)) }
    if hasBorder, pieces.first?.withoutOuterBlanks == "" { pieces.removeFirst() }
    if hasBorder, pieces.last?.withoutOuterBlanks == "" { pieces.removeLast() }
    return Cells(pieces: pieces, isOutOfLine: true)
  }
}
