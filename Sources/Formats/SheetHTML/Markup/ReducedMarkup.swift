import SheetBase
import SheetIO
import SheetWork

/// HTML without what cannot show in a table, made ready for Gumbo and checked against the limits.
///
/// Gumbo aborts on some nestings of SVG, MathML, templates, menus and frames, and is slow on tags with many
/// attributes, so none of these reaches it.
struct ReducedMarkup {
  /// They go with all that they hold.
  private static let unseen: Set<String> = [
    "script", "style", "title", "svg", "math", "template", "select", "datalist", "iframe", "noembed", "noframes", "xml",
  ]
  /// Their tags go, and what they hold stays.
  private static let transparent: Set<String> = [
    "html", "head", "body", "meta", "link", "base", "basefont", "bgsound", "frameset", "frame", "isindex", "nobr",
    "plaintext", "xmp", "textarea", "noscript", "form", "input", "keygen", "option", "optgroup", "object", "applet",
    "marquee", "button", "menuitem", "ruby", "rb", "rt", "rtc", "rp", "image",
  ]
  private static let keptAttributes: Set<String> = [
    "colspan", "rowspan", "span", "class", "id", "style", "hidden", "align", "valign", "bgcolor", "color", "width",
    "href", "title", "alt", "summary", "aria-label", "x:num", "x:str", "x:fmla", "x:bool", "x:err", "sdval", "sdnum",
  ]
  private static let elementsPerCheck: Int = 4096

  let text: Buffer<UInt8> = Buffer()
  private(set) var rules: StyleRules = StyleRules()
  private(set) var excelSheet: ExcelSheet = ExcelSheet()
  private(set) var elementCount: Int = 0
  /// How many tables are still open at its end.
  private(set) var openTables: Int = 0

  init(_ source: Bytes, work: WorkHandle) throws {
    var scanner = TagScanner(source)
    var open = OpenElements()
    while let piece = scanner.next() {
      switch piece {
      case .text(let words): append(words)
      case .comment(let comment): excelSheet.read(comment)
      case .tag(let tag) where Self.unseen.contains(tag.name):
        guard !tag.isEnd, !tag.closesItself, let content = scanner.content(of: tag.name) else { continue }
        if tag.name == "style" { rules.add(content) }
        if tag.name == "xml" { excelSheet.read(content) }
      case .tag(let tag):
        guard !Self.transparent.contains(tag.name) else { continue }
        open.follow(tag)
        guard open.depth <= HTMLLimit.depth else { throw HTMLLimit.tooDeep }
        try count(tag, work)
        append(tag)
      }
    }
  }

  private mutating func count(_ tag: TagScanner.Tag, _ work: WorkHandle) throws {
    if tag.name == "table" { openTables = max(0, openTables + (tag.isEnd ? -1 : 1)) }
    guard !tag.isEnd else { return }
    elementCount += 1
    guard elementCount <= HTMLLimit.elements else { throw HTMLLimit.tooManyElements }
    if elementCount.isMultiple(of: Self.elementsPerCheck) { try work.check() }
  }

  private func append(_ tag: TagScanner.Tag) {
    text.append(tag.isEnd ? "</" : "<")
    text.append(tag.name)
    var written: [String] = []
    tag.forEachAttribute { stated, value in
      let name = stated.lowercasedString
      guard !tag.isEnd, Self.keptAttributes.contains(name), !written.contains(name) else { return }
      written.append(name)
      text.append(.space)
      text.append(name)
      text.append("=\"")
      append(value)
      text.append(.doubleQuote)
    }
    text.append(UInt8(ascii: ">"))
  }

  /// Escapes what could start a tag or end a value, now that its neighbours may be others.
  private func append(_ words: Bytes) {
    for byte in words where byte != 0 {
      switch byte {
      case UInt8(ascii: "<"): text.append("&lt;")
      case .doubleQuote: text.append("&quot;")
      default: text.append(byte)
      }
    }
  }
}
