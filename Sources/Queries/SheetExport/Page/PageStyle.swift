import SheetBase

/// The style sheet of a web page. Columns have fixed widths, since a frozen one has to know where it sticks.
struct PageStyle {
  /// In pixels.
  private static let characterWidth: Int = 9
  /// With room for bold letters, which are wider.
  private static let padding: Int = 24
  private static let widestColumn: Int = 1000

  /// In pixels.
  let widths: [Int]
  private let layout: ExportLayout

  init(_ plan: SheetPlan) {
    layout = plan.layout
    widths = plan.survey.widths.enumerated().map { column, measured in
      (plan.layout.widths[column] ?? measured.text).clamped(1, Self.widestColumn) * Self.characterWidth + Self.padding
    }
  }

  var css: String {
    var rules = """
      body{margin:0;background:#fff;color:#000;font:14px/1.4 system-ui,sans-serif}
      table{table-layout:fixed;width:\(widths.reduce(0, +))px;border-spacing:0;font-variant-numeric:tabular-nums}
      th,td{padding:2px 6px;border:solid #ccc;border-width:0 1px 1px 0;background:#fff;text-align:left}
      th,td{white-space:pre-wrap;overflow-wrap:anywhere}
      th{background:#eee}
      .n{text-align:right;white-space:pre}
      [title]{background-image:linear-gradient(225deg,#c60 5px,transparent 0)}

      """
    if layout.frozenRows > 0 { rules += "thead{position:sticky;top:0;z-index:2}\n" }
    var left = 0
    for column in 0..<layout.frozenColumns {
      rules += ".f\(column){position:sticky;left:\(left)px;z-index:1}\n"
      left += widths[column]
    }
    return rules
  }

  /// Its `class` and `style`, each after a space. Nothing in them comes from a cell's text.
  func attributes(of cell: DraftCell, inColumn column: Int) -> String {
    var attributes = cell.kind == .number ? " class=\"n\"" : ""
    if column < layout.frozenColumns { attributes = " class=\"f\(column)\(cell.kind == .number ? " n" : "")\"" }
    guard cell.look != CellLook() else { return attributes }
    let declarations = Self.declarations(for: cell.look)
    return declarations.isEmpty ? attributes : attributes + " style=\"\(declarations.joined(separator: ";"))\""
  }

  private static func declarations(for look: CellLook) -> [String] {
    var declarations: [String] = []
    if let fill = look.fill { declarations.append("background-color:\(RGB(fill))") }
    if let colour = look.colour { declarations.append("color:\(RGB(colour))") }
    if let alignment = look.alignment { declarations.append("text-align:\(alignment.rawValue)") }
    if look.indent > 0 { declarations.append("padding-left:\(6 + look.indent * 2 * characterWidth)px") }
    if look.hasTopRule { declarations.append("border-top:1px solid #000") }
    if look.hasBottomRule { declarations.append("border-bottom-color:#000") }
    if look.isBold { declarations.append("font-weight:bold") }
    if look.isItalic { declarations.append("font-style:italic") }
    let lines = (look.isUnderlined ? ["underline"] : []) + (look.isStruck ? ["line-through"] : [])
    if !lines.isEmpty { declarations.append("text-decoration:" + lines.joined(separator: " ")) }
    return declarations
  }
}
