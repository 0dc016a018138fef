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

  init?(rule: String, header: String) {
    let placed = PlacedLine(rule.withoutTrailingBlanks)
    let crossings = (0..<placed.width).filter {
      !Drawing.dashes.contains(placed[$0]) && placed[$0] != " " && placed[$0] != ":"
    }
    hasBorder = header.trimmed.unicodeScalars.first.map(Drawing.bars.contains) ?? false && crossings.count > 1
    edges = hasBorder ? crossings : [-1] + crossings + [placed.width]
    let names = PlacedLine(header)
    hasMargins = zip(edges, edges.dropFirst()).allSatisfy { left, right in
      names.isBlank(at: left + 1) && (names.isBlank(at: right - 1) || RowJoiner.Joint(mark: names[right - 1]) != nil)
    }
    guard !header.trimmed.isEmpty, !rule.contains("++") else { return nil }
    // Only its padding tells one column from psql from an underlined title.
    let isPadded = header.first == " " && !rule.contains(" ") && placed.width >= header.trimmed.displayWidth + 2
    guard crossings.isEmpty ? isPadded : Drawing.hasBar(header) else { return nil }
  }

  var isOneColumn: Bool { edges.count == 2 }
  private var innerEdges: ArraySlice<Int> { edges.dropFirst().dropLast() }

  /// A row of dashes has bars and margins where a rule has neither.
  func isRow(_ line: String) -> Bool {
    let placed = PlacedLine(line)
    let hasBars = (hasBorder ? edges[...] : innerEdges).allSatisfy { Drawing.bars.contains(placed[$0]) }
    return hasBars && (!hasMargins || placed.isBlank(at: edges[0] + 1))
  }

  func isContinued(_ line: String) -> Bool {
    isRow(line) && cells(in: line, mayContinue: false)?.joints.contains { $0 != nil } ?? false
  }

  func isCutShort(_ line: String) -> Bool {
    let scalars = line.trimmed.unicodeScalars
    guard hasBorder, let first = scalars.first, let last = scalars.last else { return false }
    return Drawing.bars.contains(first) && !Drawing.bars.contains(last)
  }

  func areTypes(_ line: String) -> Bool {
    cells(in: line, mayContinue: false)?.pieces.allSatisfy { piece in
      Self.typeNames.contains(where: piece.trimmed.hasPrefix)
    } ?? false
  }

  /// Nil for a line that is no row.
  func cells(in line: String, mayContinue: Bool) -> Cells? {
    guard !line.isEmpty else { return nil }
    let placed = PlacedLine(line)
    let isInside =
      hasBorder ? Drawing.bars.contains(placed[edges[0]]) : !hasMargins || " .…".unicodeScalars.contains(placed[0])
    let isBarred = innerEdges.allSatisfy { Drawing.bars.contains(placed[$0]) }
    let fitsWidth = !hasBorder || (Drawing.bars.contains(placed[edges[edges.count - 1]]) && !line.contains("\n"))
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

  /// A row that is out of line has all its bars, in other places.
  private func hasStrayBars(_ line: String) -> Bool {
    line.unicodeScalars.count(where: Drawing.bars.contains) >= (hasBorder ? edges.count : innerEdges.count)
  }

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
    }
    return cells
  }

  private func splitAtBars(_ line: String) -> Cells {
    let parts = line.unicodeScalars.split(omittingEmptySubsequences: false, whereSeparator: Drawing.bars.contains)
    var pieces = parts.map { String($0).withoutOuterBlanks }
    if hasBorder, pieces.first == "" { pieces.removeFirst() }
    if hasBorder, pieces.last == "" { pieces.removeLast() }
    return Cells(pieces: pieces)
  }
}
