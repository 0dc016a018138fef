import SheetBase
import SheetIO
import SheetWorkbook

/// What a page says to Excel about its sheet, in XML within a comment.
struct ExcelSheet {
  private(set) var name: String?
  private(set) var frozenRows: Int = 0
  private(set) var frozenColumns: Int = 0

  mutating func read(_ comment: Bytes) {
    guard name == nil, let start = comment.position(ofCaseless: "<x:excelworksheet>") else { return }
    let sheet = comment.part(start, comment.position(ofCaseless: "</x:excelworksheet>", from: start) ?? comment.count)
    name = Self.text(of: "name", in: sheet).map(Self.unescaped)
    guard sheet.position(ofCaseless: "<x:freezepanes") != nil else { return }
    frozenRows = Self.text(of: "splithorizontal", in: sheet)?.wholeNumber ?? 0
    frozenColumns = Self.text(of: "splitvertical", in: sheet)?.wholeNumber ?? 0
  }

  private static func unescaped(_ text: Bytes) -> String {
    let entities = [("amp;", "&"), ("lt;", "<"), ("gt;", ">"), ("quot;", "\""), ("apos;", "'")]
    let pieces = text.string.split(separator: "&", omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(String(pieces[0])) { result, piece in
      let (name, meaning) = entities.first { piece.hasPrefix($0.0) } ?? ("", "&")
      return result + meaning + piece.dropFirst(name.count)
    }
  }

  private static func text(of element: String, in xml: Bytes) -> Bytes? {
    let tag = "<x:\(element)>"
    guard let start = xml.position(ofCaseless: tag).map({ $0 + tag.utf8.count }) else { return nil }
    return xml.part(start, xml.position(of: UInt8(ascii: "<"), from: start) ?? xml.count).trimmed
  }
}
