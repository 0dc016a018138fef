package enum Wrapping {
  /// Breaks `glyphs` into at most `most` lines: at line breaks, else after spaces, else anywhere.
  /// The last line takes all that is left.
  package static func lines(of glyphs: [Glyph], width: Int, most: Int = .max) -> [Range<Int>] {
    var lines: [Range<Int>] = []
    var start = 0
    while lines.count < most - 1 {
      let (end, lastSpace) = fit(glyphs, from: start, width: width)
      guard end < glyphs.count else { break }
      let endsAtGap = glyphs[end] == .lineBreak || glyphs[end] == .space
      guard let gap = endsAtGap ? end : lastSpace else {
        lines.append(start..<end)
        start = end
        continue
      }
      lines.append(start..<gap)
      start = gap + 1
      if start == glyphs.count { return lines }
    }
    return lines + [start..<glyphs.count]
  }

  /// How far a line can reach. It takes its first glyph however wide that is, so that wrapping always ends.
  private static func fit(_ glyphs: [Glyph], from start: Int, width: Int) -> (end: Int, lastSpace: Int?) {
    var end = start
    var used = 0
    var lastSpace: Int?
    while end < glyphs.count, glyphs[end] != .lineBreak {
      used += Int(glyphs[end].width)
      if end > start {
        guard used <= width else { break }
        if glyphs[end] == .space { lastSpace = end }
      }
      end += 1
    }
    return (end, lastSpace)
  }
}
