package enum Wrapping {
  /// Breaks `glyphs` into at most `most` lines: at line breaks, else after spaces, else anywhere.
  /// The last line takes all that is left.
  package static func lines(of glyphs: [Glyph], width: Int, most: Int = .max) -> [Range<Int>] {
    var lines: [Range<Int>] = []
    var start = 0
    while lines.count < most - 1 {
      var (end, used) = (start, 0)
      var lastGap: Int?
      while end < glyphs.count, glyphs[end] != .lineBreak, used + Int(glyphs[end].width) <= width || end == start {
        if glyphs[end] == .space, end > start { lastGap = end }
        used += Int(glyphs[end].width)
        end += 1
      }
      guard end < glyphs.count else { break }
      let gap = glyphs[end] == .lineBreak || glyphs[end] == .space ? end : lastGap
      if gap == glyphs.count - 1 { return lines + [start..<glyphs.count - 1] }
      lines.append(start..<(gap ?? end))
      start = gap.map { $0 + 1 } ?? end
    }
    return lines + [start..<glyphs.count]
  }
}
