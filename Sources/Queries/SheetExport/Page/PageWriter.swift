import SheetBase
import SheetPlatform
import SheetWork

/// Writes one web page that needs no other file, and runs nothing.
struct PageWriter {
  private static let flushSize: Int = 64 << 10
  private static let mostRowSpan: Int = 65_534
  private static let mostColumnSpan: Int = 1000

  private let plan: SheetPlan
  private let style: PageStyle
  private let emit: (Bytes) throws -> Void
  private let output: Buffer<UInt8> = Buffer()
  /// The rows of `thead`, which is what sticks.
  private let headCount: Int
  /// By column: the latest merge that it is part of.
  private var merges: [ExportLayout.Merge?]
  private var rowCount: Int = 0

  static func write(_ plan: SheetPlan, _ work: WorkHandle, to emit: @escaping @Sendable (Bytes) throws -> Void) throws {
    let writer = Locked(PageWriter(plan, emit: emit))
    writer.with { $0.begin() }
    try plan.forEachRow(draftedBy: PageDrafter.self, work) { row, cells in
      try writer.with { try $0.write(cells, in: row) }
    }
    try writer.with { try $0.finish() }
  }

  private init(_ plan: SheetPlan, emit: @escaping (Bytes) throws -> Void) {
    self.plan = plan
    self.emit = emit
    style = PageStyle(plan)
    headCount = plan.layout.frozenRows > 0 ? plan.layout.frozenRows : plan.headCount
    merges = Array(repeating: nil, count: plan.columnCount)
  }

  private func begin() {
    let name = plan.layout.title.isEmpty ? "Table" : plan.layout.title
    let title = name.withBytes(escaped)
    output.append(
      """
      <!DOCTYPE html>
      <html>
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width">
      <title>\(title)</title>
      <style>
      \(style.css)</style>
      </head>
      <body>
      <table>
      <colgroup>\(style.widths.map { "<col style=\"width:\($0)px\">" }.joined())</colgroup>
      <\(headCount > 0 ? "thead" : "tbody")>

      """)
  }

  private mutating func write(_ cells: [DraftCell], in row: SheetPlan.RowPlace) throws {
    let startsBody = row.index == headCount && headCount > 0
    if startsBody { output.append("</thead>\n<tbody>\n") }
    for merge in row.merges {
      for column in merge.columns { merges[column] = merge }
    }
    output.append("<tr>")
    for (column, cell) in cells.enumerated() {
      guard let spans = spans(atRow: row.index, column: column) else { continue }
      let isHeader = row.isHeader
      output.append(isHeader ? "<th" : "<td")
      output.append(spans)
      output.append(style.attributes(of: cell, inColumn: column))
      if !cell.note.isEmpty { output.append(" title=\"\(escaped(cell.note).replacing("<br>", with: "&#10;"))\"") }
      output.append(UInt8(ascii: ">"))
      if !cell.link.isEmpty { output.append("<a href=\"\(escaped(cell.link))\" rel=\"noreferrer\">") }
      output.append(cell.content)
      if !cell.link.isEmpty { output.append("</a>") }
      output.append(isHeader ? "</th>" : "</td>")
    }
    output.append("</tr>\n")
    rowCount += 1
    if output.count >= Self.flushSize { try flush() }
  }

  /// A cell's `rowspan` and `colspan`; nil where another covers it.
  /// No cell can reach from the head into the body, or past the limits of a span, so such a merge is drawn in pieces.
  private func spans(atRow row: Int, column: Int) -> String? {
    guard let merge = merges[column], merge.rows.contains(row) else { return "" }
    let section = row < headCount ? 0..<headCount : headCount..<Int.max
    let rows = merge.rows.clamped(to: section)
    let startsPiece =
      (row - rows.lowerBound) % Self.mostRowSpan == 0 && (column - merge.columns.lowerBound) % Self.mostColumnSpan == 0
    guard startsPiece else { return nil }
    let height = min(rows.upperBound - row, Self.mostRowSpan)
    let width = min(merge.columns.upperBound - column, Self.mostColumnSpan)
    return (height > 1 ? " rowspan=\"\(height)\"" : "") + (width > 1 ? " colspan=\"\(width)\"" : "")
  }

  private func escaped(_ text: Bytes) -> String {
    let drafter = PageDrafter()
    return withExtendedLifetime(drafter) { drafter.escaped(text).string }
  }

  private func finish() throws {
    let isInHead = headCount > 0 && rowCount <= headCount
    output.append((isInHead ? "</thead>" : "</tbody>") + "\n</table>\n</body>\n</html>\n")
    try flush()
  }

  private func flush() throws {
    try emit(output.contents)
    output.count = 0
  }
}
