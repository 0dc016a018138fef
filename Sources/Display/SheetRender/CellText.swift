import SheetBase
import SheetLayout
import SheetTable
import SheetText

/// A cell's text, and how it sits in its frame.
package struct CellText {
  package var text: String
  package var style: Style
  package var alignment: CellDetail.Alignment = .left
  /// Whether it may take several lines where the frame has them.
  package var wraps: Bool = false
  /// Whether a cell wider than the screen scrolls under it, in place of keeping its start in view.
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
    let xs = pans || (isTall && !keepsInView) ? frame.xs : clip.xs
    let ys = keepsInView || !isTall ? clip.ys : frame.ys
    let limit =
      isTall
      ? min(Self.longest, (xs.count + 1) * (clip.ys.upperBound - ys.lowerBound + 1))
      : clip.xs.upperBound - xs.lowerBound
    var (glyphs, offsets) = ([Glyph](), [Int]())
    glyphs.reserveCapacity(min(limit + 1, text.utf8.count))
    text.withBytes { bytes in
      Glyphs.walk(bytes, limit: limit) { glyph, offset in
        glyphs.append(glyph)
        if !marks.isEmpty { offsets.append(offset) }
      }
    }
    func draw(_ line: Range<Int>, y: Int) {
      let spare = max(0, xs.count - glyphs[line].width)
      let start = xs.lowerBound + (alignment == .right ? spare : alignment == .center ? spare / 2 : 0)
      canvas.write(glyphs[line], from: start, within: clip.xs, y: y) { index in
        marks.isEmpty ? style : marks.last { $0.bytes.contains(offsets[index]) }?.style ?? style
      }
    }
    guard isTall else { return draw(glyphs.indices, y: ys.lowerBound) }
    for (y, line) in zip(ys, Wrapping.lines(of: glyphs, width: xs.count, most: ys.count)) where clip.ys.contains(y) {
      draw(line, y: y)
    }
  }
}
