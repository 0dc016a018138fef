import SheetBase

/// Drafts the cells of a web page, each with its text as it is shown.
struct PageDrafter: CellDrafter {
  private let visible: Buffer<UInt8> = Buffer()
  private let content: Buffer<UInt8> = Buffer()

  func draft(_ cell: SourceCell) -> DraftCell {
    var draft = DraftCell(look: cell.look, content: escaped(cell.text))
    if case .number = cell.value { draft.kind = .number }
    return draft
  }

  /// It is safe between tags, and lives until the next call.
  func escaped(_ text: Bytes) -> Bytes {
    visible.count = 0
    content.count = 0
    CellWriter.visible(text, keepsLayout: true, colours: .dropped, to: visible)
    for byte in visible.contents {
      switch Unicode.Scalar(byte) {
      case "&": content.append("&amp;")
      case "<": content.append("&lt;")
      case ">": content.append("&gt;")
      case "\"": content.append("&quot;")
      case "\n": content.append("<br>")
      // Only the one before a line feed is left.
      case "\r": break
      default: content.append(byte)
      }
    }
    return content.contents
  }
}
