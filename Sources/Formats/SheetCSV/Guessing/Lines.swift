import SheetBase

/// The lines of a text, without their ends.
struct Lines: Sequence, IteratorProtocol {
  private let text: Bytes
  /// Where the next line starts.
  private(set) var offset: Int = 0

  init(_ text: Bytes) { self.text = text }

  mutating func next() -> Bytes? {
    guard offset < text.count else { return nil }
    let start = offset
    let end = text[start...].firstIndex(where: \.isLineEnd) ?? text.count
    let isPair = end + 1 < text.count && text[end] == .carriageReturn && text[end + 1] == .lineFeed
    offset = Swift.min(text.count, end + (isPair ? 2 : 1))
    return text.part(start, end)
  }

  /// Where the line after the first `count` starts.
  static func offset(after count: Int, in text: Bytes) -> Int {
    var lines = Lines(text)
    var left = count
    while left > 0, lines.next() != nil { left -= 1 }
    return lines.offset
  }
}
