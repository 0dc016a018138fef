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
  }

  var kind: Kind = .text
  var look: CellLook
  /// A spreadsheet's code for how a number is shown; empty for the general one.
  var format: Bytes = .none
  /// Already escaped.
  var content: Bytes = .none

  func append(to drafts: Buffer<UInt8>) {
    let head = Head(kind: kind, look: look, formatCount: format.count, contentCount: content.count)
    withUnsafeBytes(of: head) { drafts.append($0.assumingMemoryBound(to: UInt8.self)) }
    drafts.append(format)
    drafts.append(content)
  }
}

extension DraftCell {
  /// Takes the first from `drafts`.
  init(taking drafts: inout Bytes) {
    let head = UnsafeRawBufferPointer(drafts).loadUnaligned(as: Head.self)
    let formatEnd = MemoryLayout<Head>.size + head.formatCount
    let end = formatEnd + head.contentCount
    self.init(
      kind: head.kind, look: head.look, format: drafts.part(MemoryLayout<Head>.size, formatEnd),
      content: drafts.part(formatEnd, end))
    drafts = drafts.part(from: end)
  }
}
