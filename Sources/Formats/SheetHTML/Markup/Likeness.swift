import SheetBase

/// What the start of an input that opens with a tag says of it.
enum Likeness {
  /// Other XML, or delimited text with markup in its cells.
  case other
  /// An HTML page, which may have tables further on.
  case page
  case tables

  private static let pageTags: Set<String> = ["html", "head", "body", "meta", "title", "style", "link", "script"]
  private static let fragmentTags: Set<String> = [
    "table", "div", "span", "p", "br", "hr", "b", "strong", "i", "u", "font", "center", "a", "img", "form", "h1", "h2",
    "h3", "h4", "h5", "h6", "section", "article", "main", "header", "figure", "google-sheets-html-origin",
  ]
  /// These hold other elements, and no text of their own.
  private static let frames: Set<String> = ["html", "head", "table", "thead", "tbody", "tr"]

  init(_ head: Bytes) {
    var scanner = TagScanner(head)
    var open = OpenElements()
    var firstName: String?
    var hasTable = false
    self = .other
    while let piece = scanner.next() {
      switch piece {
      case .comment: continue
      case .tag(let tag):
        firstName = firstName ?? tag.name
        hasTable = hasTable || tag.name == "table"
        if !tag.isEnd, tag.name == "script" || tag.name == "style" { _ = scanner.content(of: tag.name) }
        open.follow(tag)
      case .text(let text):
        // Once a table is under way, only what follows it can tell against it.
        let isOutside = open.innermost.map { !hasTable && Self.frames.contains($0) } ?? true
        if isOutside, Self.partsCells(text) { return }
      }
      if open.depth > HTMLLimit.depth { break }
    }
    guard let firstName, Self.pageTags.contains(firstName) || Self.fragmentTags.contains(firstName) else { return }
    if hasTable {
      self = .tables
    } else if Self.pageTags.contains(firstName) {
      self = .page
    }
  }

  /// Whether text between two tags starts or ends as it would between the cells of a record.
  private static func partsCells(_ text: Bytes) -> Bool {
    func isDelimiter(_ byte: UInt8?) -> Bool { byte == "," || byte == ";" || byte == "|" }
    // Prose has a space after its commas, indenting has nothing but blanks, and `&nbsp;` ends in a semicolon.
    let isWords = !text.withoutOuterBlanks.isEmpty
    let opens = isDelimiter(text.first) && text.dropFirst().first != " " || text.first == .tab && isWords
    let last = text.last == "\"" ? text.dropLast().last : text.last
    return opens || isDelimiter(last) && !text.contains { $0 == "&" }
  }
}
