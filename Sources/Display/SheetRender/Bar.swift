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

    package init(_ text: String, _ style: Style = Style(), importance: Int = 5, target: Target? = nil) {
      self.text = text
      self.style = style
      self.importance = importance
      self.target = target
    }
  }

  package var left: [Label] = []
  package var right: [Label] = []

  /// A label is dropped sooner than cut to less than this.
  private static var shortest: Int { 12 }

  package init() {}

  /// Returns where the labels with a target went.
  package func draw(y: Int, on canvas: inout Canvas) -> [(area: Rect, target: Target)] {
    let (labels, room) = (left + right, canvas.bounds.width)
    var widths = labels.map { label in label.text.withBytes { Glyphs.width(of: $0, limit: room) } }
    let order = labels.indices.reversed().sorted { labels[$0].importance < labels[$1].importance }
    let used = { (widths: [Int]) in widths.filter { $0 > 0 }.map { $0 + 1 }.reduce(room > 20 ? 1 : -1, +) }
    for index in order where used(widths) > room {
      let fitted = widths[index] - (used(widths) - room)
      widths[index] = fitted >= Self.shortest || index == order.last ? max(0, fitted) : 0
    }
    var hits: [(area: Rect, target: Target)] = []
    var x = room > 20 ? 1 : 0
    for (index, label) in labels.enumerated() {
      if index == left.count { x += max(0, room - used(widths)) }
      guard widths[index] > 0 else { continue }
      let area = Rect(x: x, y: y, width: widths[index], height: 1)
      if label.style.fill != .none { canvas.fill(area, with: label.style.fill) }
      canvas.write(label.text, xs: area.xs, y: y, label.style)
      if let target = label.target { hits.append((area, target)) }
      x += widths[index] + 1
    }
    return hits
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
