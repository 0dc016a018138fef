import SheetBase
import SheetTable
import SheetText

/// The notes and links of a sheet, which follow its rows and lie in parts of their own.
struct WorkbookAnnotations {
  /// Excel's limit for links. Further notes and links are left out.
  private static let mostOfEach: Int = 65_530

  private var notes: [(cell: Address, text: String)] = []
  private var links: [(cell: Address, target: String)] = []

  var hasNotes: Bool { !notes.isEmpty }

  mutating func add(_ draft: DraftCell, at cell: Address) {
    if !draft.note.isEmpty, notes.count < Self.mostOfEach { notes.append((cell, XMLText.escaped(draft.note.string))) }
    if !draft.link.isEmpty, links.count < Self.mostOfEach { links.append((cell, XMLText.escaped(draft.link.string))) }
  }

  /// What the sheet has after its merges.
  var elements: String {
    let prefix = "xmlns:r=\"\(WorkbookParts.relations)\""
    let list = links.enumerated().map { "<hyperlink ref=\"\($1.cell)\" r:id=\"link\($0)\"/>" }.joined()
    return (links.isEmpty ? "" : "<hyperlinks \(prefix)>\(list)</hyperlinks>")
      + (hasNotes ? "<legacyDrawing \(prefix) r:id=\"boxes\"/>" : "")
  }

  var parts: [(path: String, xml: String)] {
    guard hasNotes || !links.isEmpty else { return [] }
    var related = links.enumerated().map {
      WorkbookParts.relationship("link\($0)", kind: "hyperlink", target: $1.target, isExternal: true)
    }
    guard hasNotes else { return [(Self.linksPath, WorkbookParts.relationships(related))] }
    related.append(WorkbookParts.relationship("notes", kind: "comments", target: "../comments1.xml"))
    related.append(WorkbookParts.relationship("boxes", kind: "vmlDrawing", target: "../drawings/vmlDrawing1.vml"))
    let list = notes.map {
      #"<comment ref="\#($0)" authorId="0"><text><t xml:space="preserve">\#($1)</t></text></comment>"#
    }.joined()
    let comments =
      "<comments xmlns=\"\(WorkbookParts.namespace)\"><authors><author/></authors><commentList>\(list)</commentList></comments>"
    return [
      (Self.linksPath, WorkbookParts.relationships(related)), (WorkbookParts.notesPath, comments),
      ("xl/drawings/vmlDrawing1.vml", boxes),
    ]
  }

  private static var linksPath: String { "xl/worksheets/_rels/sheet1.xml.rels" }

  /// Excel shows no note that lacks a box.
  private var boxes: String {
    let shapes = notes.map { cell, _ in
      """
      <v:shape type="#_x0000_t202" style="position:absolute;width:160pt;height:80pt;visibility:hidden" fillcolor="#ffffe1">\
      <v:textbox/><x:ClientData ObjectType="Note"><x:Row>\(cell.number - 1)</x:Row><x:Column>\(cell.column.index)</x:Column>\
      </x:ClientData></v:shape>
      """
    }
    return """
      <xml xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" \
      xmlns:x="urn:schemas-microsoft-com:office:excel"><v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" \
      path="m,l,21600r21600,l21600,xe"/>\(shapes.joined())</xml>
      """
  }
}
