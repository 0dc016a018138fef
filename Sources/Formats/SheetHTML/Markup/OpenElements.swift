/// Follows which elements are open, closely enough to tell their depth before a tree is built.
struct OpenElements {
  private static let void: Set<String> = [
    "area", "base", "basefont", "br", "col", "embed", "hr", "image", "img", "input", "link", "meta", "param", "source",
    "track", "wbr",
  ]
  /// An end tag of these closes all within it, and one of any other element does not reach across them.
  private static let blocks: Set<String> = [
    "table", "caption", "colgroup", "thead", "tbody", "tfoot", "tr", "td", "th", "div", "ul", "ol", "dl", "li", "dt",
    "dd", "p", "pre", "center", "blockquote", "section", "article", "aside", "nav", "header", "footer", "main",
    "figure", "h1", "h2", "h3", "h4", "h5", "h6",
  ]
  /// What the start of an element closes, where the author has left that open.
  private static let closedByStart: [String: Set<String>] = [
    "td": ["td", "th"], "th": ["td", "th"], "tr": ["tr"], "thead": sections, "tbody": sections, "tfoot": sections,
    "colgroup": sections, "p": ["p"], "li": ["li"], "dt": ["dt", "dd"], "dd": ["dt", "dd"], "a": ["a"],
  ]
  private static let sections: Set<String> = ["caption", "colgroup", "thead", "tbody", "tfoot"]
  private static let lists: Set<String> = ["ul", "ol", "dl"]

  private var names: [String] = []

  var depth: Int { names.count }
  var innermost: String? { names.last }

  mutating func follow(_ tag: TagScanner.Tag) {
    if tag.isEnd { return close(by: tag.name) { $0 == tag.name } }
    if let closed = Self.closedByStart[tag.name] { close(by: tag.name, closed.contains) }
    if !Self.void.contains(tag.name) { names.append(tag.name) }
  }

  private mutating func close(by name: String, _ isWanted: (String) -> Bool) {
    for index in names.indices.reversed() {
      if isWanted(names[index]) { return names.removeSubrange(index...) }
      if Self.stops(name, at: names[index]) { return }
    }
  }

  private static func stops(_ name: String, at open: String) -> Bool {
    guard blocks.contains(name) else { return blocks.contains(open) }
    let isItem = name == "li" || name == "dt" || name == "dd"
    return open == "table" || isItem && lists.contains(open)
  }
}
