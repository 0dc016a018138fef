import SheetBase
import SheetTable

/// How a cell is drawn.
struct CellLook: Hashable, BitwiseCopyable {
  enum Alignment: String, BitwiseCopyable { case left, center, right }

  /// As `RGB.packed` gives them.
  var fill: UInt32?
  var colour: UInt32?
  var alignment: Alignment?
  var isBold: Bool = false
  var isItalic: Bool = false
  var isUnderlined: Bool = false
  var isStruck: Bool = false
  var wraps: Bool = false
  var isMerged: Bool = false
  var indent: Int = 0
  /// Whether a line is drawn above it, and below it.
  var hasTopRule: Bool = false
  var hasBottomRule: Bool = false

  init() {}

  init(_ detail: CellDetail) {
    fill = detail.fill?.packed
    colour = detail.colour?.packed
    switch detail.alignment {
    case .left: alignment = .left
    case .center: alignment = .center
    case .right: alignment = .right
    case nil: break
    }
    isBold = detail.isBold
    isItalic = detail.isItalic
    isUnderlined = detail.isUnderlined
    isStruck = detail.isStruck
    wraps = detail.wraps
    indent = detail.indent
    hasTopRule = detail.borders.top != .none
    hasBottomRule = detail.borders.bottom != .none
  }

  mutating func stretch(over merge: ExportLayout.Merge) {
    isMerged = true
    if merge.columns.count > 1 { alignment = alignment ?? .center }
  }
}

/// A cell with all but its place. Cells are drafted on all cores, and come in order to the one that writes them.
struct DraftCell {
  enum Kind: BitwiseCopyable { case text, number, boolean }

  private struct Head: BitwiseCopyable {
    let kind: Kind
    let look: CellLook
    let formatCount: Int
    let contentCount: Int
    let noteCount: Int
    let linkCount: Int
  }

  var kind: Kind = .text
  var look: CellLook
  /// A spreadsheet's code for how a number is shown; empty for the general one.
  var format: Bytes = .none
  /// Already escaped.
  var content: Bytes = .none
  /// These two are not.
  var note: Bytes = .none
  var link: Bytes = .none

  func append(to drafts: Buffer<UInt8>) {
    let head = Head(
      kind: kind, look: look, formatCount: format.count, contentCount: content.count, noteCount: note.count,
      linkCount: link.count)
    drafts.append(bitsOf: head)
    drafts.append(format)
    drafts.append(content)
    drafts.append(note)
    drafts.append(link)
  }
}

extension DraftCell {
  /// Takes the first from `drafts`.
  init(taking drafts: inout Bytes) {
    let head = drafts.takeBits(as: Head.self)
    func take(_ count: Int) -> Bytes {
      defer { drafts = drafts.part(from: count) }
      return drafts.part(0, count)
    }
    self.init(
      kind: head.kind, look: head.look, format: take(head.formatCount), content: take(head.contentCount),
      note: take(head.noteCount),
      link: take(head.linkCount))
  }
}
