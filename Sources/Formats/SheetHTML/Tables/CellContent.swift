import CGumbo
import SheetBase
import SheetText

/// What an element holds, with its text laid out as a browser would: white space collapsed, and a line for each block.
struct CellContent {
  private static let blocks: Set<GumboTag.RawValue> = Set(
    [
      GUMBO_TAG_P, GUMBO_TAG_DIV, GUMBO_TAG_LI, GUMBO_TAG_DT, GUMBO_TAG_DD, GUMBO_TAG_PRE, GUMBO_TAG_HR, GUMBO_TAG_TR,
      GUMBO_TAG_TABLE, GUMBO_TAG_CAPTION, GUMBO_TAG_CENTER, GUMBO_TAG_BLOCKQUOTE, GUMBO_TAG_ADDRESS, GUMBO_TAG_UL,
      GUMBO_TAG_OL, GUMBO_TAG_SECTION, GUMBO_TAG_ARTICLE, GUMBO_TAG_SUMMARY, GUMBO_TAG_FIGCAPTION,
    ].map(\.rawValue))

  private(set) var text: [UInt8] = []
  /// The looks that all of its text has. Nil where it has none.
  private(set) var common: Appearance?
  /// The first link's target.
  private(set) var link: String?
  private(set) var note: String?
  private var imageText: Bytes?
  private var owesSpace: Bool = false
  private let cascade: Cascade
  /// Tables within it that are shown on their own.
  private let separate: Set<UnsafeRawPointer>

  init(of element: Element, appearance: Appearance, cascade: Cascade, without separate: Set<UnsafeRawPointer> = [])
    throws
  {
    self.cascade = cascade
    self.separate = separate
    note = element["title"].flatMap { $0.trimmed.isEmpty ? nil : $0.string }
    try addChildren(of: element, appearance: appearance)
    let kept = text.withUnsafeBufferPointer(\.visibleRange)
    text.removeSubrange(kept.upperBound...)
    text.removeFirst(kept.lowerBound)
    // A tick or a flag may be all that a cell has.
    if text.isEmpty, let imageText { text = Array(imageText.trimmed) }
  }

  var string: String { String(decoding: text, as: UTF8.self) }

  private mutating func addChildren(of element: Element, appearance: Appearance) throws {
    try element.forEachChild { child in
      switch child {
      case .text(let words): add(words, appearance: appearance)
      case .element(let inner): try add(inner, within: appearance)
      }
    }
  }

  private mutating func add(_ element: Element, within parent: Appearance) throws {
    // LibreOffice writes a cell's note so.
    if element.tag == GUMBO_TAG_UNKNOWN, element.name == "comment" {
      var verbatim = Appearance()
      verbatim.keepsSpaces = true
      note = try CellContent(of: element, appearance: verbatim, cascade: cascade).string
      return
    }
    let appearance = cascade.appearance(of: element, within: parent)
    guard !(appearance.isHidden ?? false), !separate.contains(element.identity) else { return }
    switch element.tag {
    case GUMBO_TAG_BR: if !text.isEmpty { breakLine() }
    case GUMBO_TAG_IMG: imageText = imageText ?? element["alt"]
    case GUMBO_TAG_A: link = link ?? element["href"].flatMap(Self.target)
    case GUMBO_TAG_TD, GUMBO_TAG_TH: owesSpace = true
    default: break
    }
    let isBlock = element.isHeading || Self.blocks.contains(element.tag.rawValue)
    if isBlock, !isAtLineStart { breakLine() }
    let start = text.count
    try addChildren(of: element, appearance: appearance)
    if element.tag == GUMBO_TAG_SUP, let mark = text[start...].withUnsafeBufferPointer(Superscript.raise) {
      text.replaceSubrange(start..., with: mark.utf8)
    }
    if isBlock, !isAtLineStart { breakLine() }
  }

  private var isAtLineStart: Bool { text.isEmpty || text.last == .lineFeed }

  private mutating func breakLine() {
    text.append(.lineFeed)
    owesSpace = false
  }

  private mutating func add(_ words: Bytes, appearance: Appearance) {
    let collapses = !(appearance.keepsSpaces ?? false)
    for byte in words {
      if collapses, byte.isBlank {
        owesSpace = true
        continue
      }
      if owesSpace, !isAtLineStart { text.append(.space) }
      owesSpace = false
      text.append(byte)
    }
    guard words.hasVisibleText else { return }
    common = common ?? appearance
    common?.intersect(with: appearance)
  }

  /// Nil for one that only runs a script.
  private static func target(of href: Bytes) -> String? {
    let target = href.trimmed.string
    return target.isEmpty || target == "#" || target.lowercased().hasPrefix("javascript:") ? nil : target
  }
}

extension Bytes {
  var hasVisibleText: Bool { !visibleRange.isEmpty }

  /// Without the outer white space, and the no-break spaces that pages pad their cells with.
  fileprivate var visibleRange: Range<Int> {
    let noBreakSpace = "\u{A0}".utf8
    var rest = self[...]
    while let first = rest.first, first.isBlank || rest.starts(with: noBreakSpace) {
      rest = rest.dropFirst(first.isBlank ? 1 : noBreakSpace.count)
    }
    while let last = rest.last, last.isBlank || rest.suffix(noBreakSpace.count).elementsEqual(noBreakSpace) {
      rest = rest.dropLast(last.isBlank ? 1 : noBreakSpace.count)
    }
    return rest.indices
  }
}
