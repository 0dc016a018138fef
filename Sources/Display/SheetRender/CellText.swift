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
    guard text.count > width || text.contains(where: \.isLineEnd) else { return 1 }
    return Wrapping.lines(of: Glyphs.of(text, limit: longest), width: width).count
  }

  package func draw(frame: Rect, clip: Rect, keepsInView: Bool, on canvas: inout Canvas) {
    guard !text.isEmpty else { return }
    let isTall = wraps && frame.height > 1
    // Wrapped text must not reflow as its column slides out of view.
    let slidesOutOfView = isTall && !keepsInView
    let xs = pans || slidesOutOfView ? frame.xs : clip.xs
    let ys = slidesOutOfView ? frame.ys : clip.ys
    guard isTall else {
      let shaped = shape(limit: clip.xs.upperBound - xs.lowerBound)
      draw(shaped.glyphs.indices, of: shaped, alignedIn: xs, clip: clip, y: ys.lowerBound, on: &canvas)
      return
    }
    // Each line may end in a space or a break that is not drawn, and one line more shows that the text goes on.
    let linesNeeded = clip.ys.upperBound - ys.lowerBound + 1
    let shaped = shape(limit: min(Self.longest, (xs.count + 1) * linesNeeded))
    let lines = Wrapping.lines(of: shaped.glyphs, width: xs.count, most: ys.count)
    for (y, line) in zip(ys, lines) where clip.ys.contains(y) {
      draw(line, of: shaped, alignedIn: xs, clip: clip, y: y, on: &canvas)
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
    let start = xs.lowerBound + indent(spare: max(0, xs.count - glyphs.width))
    canvas.write(glyphs, from: start, within: clip.xs, y: y) { index in
      marks.isEmpty ? style : markedStyle(atByte: shaped.byteOffsets[index])
    }
  }

  private func indent(spare: Int) -> Int {
    if alignment == .right { return spare }
    return alignment == .center ? spare / 2 : 0
  }

  private func markedStyle(atByte offset: Int) -> Style {
    let mark = marks.last { $0.bytes.contains(offset) }
    return mark?.style ?? style
  }
}
