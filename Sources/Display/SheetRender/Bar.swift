import SheetBase
import SheetLayout
import SheetText

/// One line of labels, some at the left and some at the right. Where room is short, the least important go first.
package struct Bar<Target> {
  package struct Label {
    package var text: String
    package var style: Style
    /// The lowest is shortened or dropped first.
    package var importance: Int
    /// What a click on it means.
    package var target: Target?
    /// Drawn before it, unless it is the first that has room.
    package var separator: String = ""
    /// What it keeps however short the room is.
    package var leastWidth: Int = 0
    /// Parts of its text that have a style of their own.
    package var marks: [(bytes: Range<Int>, style: Style)] = []

    package init(_ text: String, _ style: Style = Style(), importance: Int = 5, target: Target? = nil) {
      self.text = text
      self.style = style
      self.importance = importance
      self.target = target
    }
  }

  /// A label is dropped sooner than cut to less than this.
  private static var shortest: Int { 12 }
  /// A narrower bar has no room for a margin.
  private static var narrowestWithMargin: Int { 21 }

  private let labels: [Label]
  private let leftCount: Int

  package init(left: [Label], right: [Label] = []) {
    labels = left + right
    leftCount = left.count
  }

  package func draw(y: Int, on canvas: inout Canvas) {
    for (label, xs) in arranged(width: canvas.bounds.width) {
      if label.style.fill != .none { canvas.fill(Rect(xs: xs, ys: y..<y + 1), with: label.style.fill) }
      canvas.write(label.text, xs: xs, y: y, label.style)
      for (bytes, style) in label.marks {
        let ends = [bytes.lowerBound, bytes.upperBound].map { end in
          xs.lowerBound + label.text.withBytes { Glyphs.width(of: $0.part(0, min(end, $0.count)), limit: xs.count) }
        }
        canvas.restyle(Rect(xs: (ends[0]..<ends[1]).clamped(to: xs), ys: y..<y + 1)) { own in
          (own.ink, own.isBold, own.isUnderlined) = (style.ink, style.isBold, style.isUnderlined)
        }
      }
    }
  }

  package func target(atX x: Int, width: Int) -> Target? {
    arranged(width: width).first { $0.xs.contains(x) }?.label.target
  }

  /// The labels that fit, each with its room.
  private func arranged(width room: Int) -> [(label: Label, xs: Range<Int>)] {
    let margin = room >= Self.narrowestWithMargin ? 1 : 0
    var widths = labels.map { label in (label.separator + label.text).withBytes { Glyphs.width(of: $0, limit: room) } }
    func spareRoom() -> Int {
      let shown = widths.filter { $0 > 0 }
      let spaces = shown.count - 1
      return room - 2 * margin - shown.reduce(0, +) - spaces
    }
    let leastImportantFirst = labels.indices.reversed().sorted { labels[$0].importance < labels[$1].importance }
    for index in leastImportantFirst where spareRoom() < 0 {
      let fitted = widths[index] + spareRoom()
      let isWorthShowing = fitted >= Self.shortest || index == leastImportantFirst.last
      widths[index] = max(min(widths[index], labels[index].leastWidth), isWorthShowing ? fitted : 0)
    }
    var arranged: [(label: Label, xs: Range<Int>)] = []
    var x = margin
    for (index, label) in labels.enumerated() {
      if index == leftCount { x += max(0, spareRoom()) }
      guard widths[index] > 0 else { continue }
      var shown = label
      if arranged.isEmpty {
        widths[index] = min(widths[index], label.text.withBytes { Glyphs.width(of: $0, limit: room) })
      } else {
        shown.text = label.separator + label.text
      }
      arranged.append((shown, x..<x + widths[index]))
      x += widths[index] + 1
    }
    return arranged
  }
}

package enum ScrollBar {
  /// Draws the thumb for `shown` out of `count`, in a column of the canvas.
  package static func draw(shown: Range<Int>, of count: Int, in track: Rect, on canvas: inout Canvas) {
    guard shown.count < count, !track.isEmpty else { return }
    let length = max(1, track.height * shown.count / count)
    let share = min(1, Double(shown.lowerBound) / Double(count - shown.count))
    let start = track.y + Int((share * Double(track.height - length)).rounded())
    for y in track.ys {
      let isThumb = (start..<start + length).contains(y)
      canvas.put(Glyph(isThumb ? "┃" : "╎"), x: track.x, y: y, Style(isThumb ? .accent : .line))
    }
  }
}
