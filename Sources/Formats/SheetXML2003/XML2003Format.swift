import SheetBase
import SheetIO
import SheetTable

/// The XML Spreadsheet of Excel 2003, which web applications also save as ".xls".
package struct XML2003Format: FileFormat {
  private static let namespace: String = "urn:schemas-microsoft-com:office:spreadsheet"

  package init() {}

  package func claims(_ opening: Opening) throws -> Bool {
    guard opening.options.format == nil, let head = try opening.markupHead() else { return false }
    return head.withUnsafeBufferPointer(Self.opensWorkbook)
  }

  package func source(for opening: Opening) throws -> any Source {
    try opening.waitForEnd(of: "a workbook")
    return try XMLWorkbook(opening)
  }

  /// HTML from Excel names the namespace too, so it counts only on a root that is a `Workbook`.
  private static func opensWorkbook(_ head: Bytes) -> Bool {
    guard let start = head.indices.dropLast().first(where: { head[$0] == "<" && head[$0 + 1].isLetter }) else {
      return false
    }
    let tag = Bytes(rebasing: head.dropFirst(start + 1).prefix { $0 != ">" })
    let localName = tag.prefix { !$0.isBlank }.split { $0 == ":" }.last
    return localName?.elementsEqual("Workbook".utf8) ?? false && tag.position(ofCaseless: namespace) != nil
  }
}
