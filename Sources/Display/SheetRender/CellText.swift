import SheetBase
import SheetLayout
import SheetTable
import SheetText

/// A cell's text, and how it sits in its frame.
package struct CellText {
  private struct ShapedText {
    var glyphs: [Glyph] = []
    /// Where each glyph starts in the text. It is filled only where there are marks.
    var byteOffsets: [Int] = []
  }

  package var text: String
  package var style: Style
  package var alignment: CellDetail.Alignment = .left
  package var verticalAlignment: CellDetail.VerticalAlignment = .top
  /// In terminal cells, from the side that it is aligned to. Where room is short, only `keptIndent` stays.
  package var indent: Int = 0
  /// Whether it may take several lines where the frame has them.
  package var wraps: Bool = false
  /// Whether a cell wider than the screen scrolls under it, rather than keeping its start in view.
  package var pans: Bool = false
  /// Runs of its bytes that are drawn in another style.
  package var marks: [(bytes: Range<Int>, style: Style)] = []

  /// Wrapping more than this would hold up a frame.
  private static let longest: Int = 1 << 18

  package init(_ text: String, style: Style = Style()) {
    self.text = text
    self.style = style
  }

  /// The lines that `text` takes at `width`.
  package static func height(of text: Bytes, width: Int) -> Int {
    // Some characters beyond ASCII end a line too.
    guard text.count > width || text.contains(where: { $0.isLineEnd || !$0.isASCII }) else { return 1 }
    return Wrapping.lines(of: Glyphs.of(text, limit: longest), width: width).count
  }

  /// The part of a label's indent that it keeps however long it is, since that shows its level.
  package static func keptIndent(_ indent: Int, width: Int) -> Int { min(indent, width / 3) }

  package func draw(frame: Rect, clip: Rect, keepsInView: Bool, on canvas: inout Canvas) {
    let kept = alignment == .left ? Self.keptIndent(indent, width: wraps ? frame.width : clip.width) : 0
    guard kept > 0 else { return place(frame: frame, clip: clip, keepsInView: keepsInView, on: &canvas) }
    var rest = self
    rest.indent -= kept
    let (innerFrame, innerClip) = (
      Rect(xs: frame.xs.dropFirst(kept), ys: frame.ys), clip.xs.dropFirst(wraps ? 0 : kept)
    )
    let shown = Rect(xs: innerClip, ys: clip.ys).clamped(to: Rect(xs: innerFrame.x..<Int.max, ys: clip.ys))
    rest.place(frame: innerFrame, clip: shown, keepsInView: keepsInView, on: &canvas)
  }

  private func place(frame: Rect, clip: Rect, keepsInView: Bool, on canvas: inout Canvas) {
    guard !text.isEmpty, !clip.isEmpty else { return }
    guard wraps, frame.height > 1 else {
      let xs = pans ? frame.xs : clip.xs
      let shaped = shape(limit: clip.xs.upperBound - xs.lowerBound)
      let y = clip.y + descent(spare: clip.height - 1)
      return draw(shaped.glyphs.indices, of: shaped, alignedIn: xs, clip: clip, y: y, on: &canvas)
    }
    let ys = keepsInView ? clip.ys : frame.ys
    // Each line may end in a space or a break that is not drawn, and one line more shows that the text goes on.
    let linesNeeded = (verticalAlignment == .top ? clip.ys : ys).upperBound - ys.lowerBound + 1
    let shaped = shape(limit: min(Self.longest, (frame.width + 1) * linesNeeded))
    let xs = keepsInView && fitsWithoutBreakingWords(shaped, in: clip) ? clip.xs : frame.xs
    let lines = Wrapping.lines(of: shaped.glyphs, width: xs.count, most: ys.count)
    for (y, line) in zip(ys.dropFirst(descent(spare: ys.count - lines.count)), lines) where clip.ys.contains(y) {
      // A merge's text stays in the part that is visible, though it may be cut there.
      draw(line, of: shaped, alignedIn: keepsInView ? clip.xs : xs, clip: clip, y: y, on: &canvas)
    }
  }

  /// Only then may wrapped text reflow as its cell slides out of view.
  private func fitsWithoutBreakingWords(_ shaped: ShapedText, in clip: Rect) -> Bool {
    let words = shaped.glyphs.split(separator: .space)
    guard words.allSatisfy({ $0.width <= clip.width }) else { return false }
    return Wrapping.lines(of: shaped.glyphs, width: clip.width, most: clip.height + 1).count <= clip.height
  }

  private func descent(spare: Int) -> Int {
    switch verticalAlignment {
    case .top: 0
    case .center: max(0, spare) / 2
    case .bottom: max(0, spare)
    }
  }

  private func shape(limit: Int) -> ShapedText {
    var shaped = ShapedText()
    shaped.glyphs.reserveCapacity(min(limit + 1, text.utf8.count))
    text.withBytes { bytes in
      Glyphs.walk(bytes, limit: limit) { glyph, offset in
        shaped.glyphs.append(glyph)
        if !marks.isEmpty { shaped.byteOffsets.append(offset) }
      }
    }
    return shaped
  }

  private func draw(
    _ line: Range<Int>, of shaped: ShapedText, alignedIn xs: Range<Int>, clip: Rect, y: Int, on canvas: inout Canvas
  ) {
    let glyphs = shaped.glyphs[line]
    let start = xs.lowerBound + offset(spare: max(0, xs.count - glyphs.width))
    canvas.write(glyphs, from: start, within: clip.xs, y: y) { index in
      marks.isEmpty ? style : markedStyle(atByte: shaped.byteOffsets[index])
    }
  }

  private func offset(spare: Int) -> Int {
    switch alignment {
    case .left: min(indent, spare)
    case .center: spare / 2
    case .right: max(0, spare - indent)
    }
  }

  private func markedStyle(atByte offset: Int) -> Style {
    let mark = marks.last { $0.bytes.contains(offset) }
    return mark?.style ?? style
  }
}
