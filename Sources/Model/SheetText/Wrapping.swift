package enum Wrapping {
  private static let hyphen: Glyph = Glyph("-")

  /// Breaks `glyphs` into at most `most` lines: at line breaks, else at spaces or after hyphens, else anywhere.
  /// The last line takes all that is left.
  package static func lines(of glyphs: [Glyph], width: Int, most: Int = .max) -> [Range<Int>] {
    var lines: [Range<Int>] = []
    var start = 0
    while lines.count < most - 1 {
      let (end, lastBreak) = fit(glyphs, from: start, width: width)
      guard end < glyphs.count else { break }
      let endsAtGap = glyphs[end] == .lineBreak || glyphs[end] == .space
      guard let gap = endsAtGap ? end : lastBreak else {
        lines.append(start..<end)
        start = end
        continue
      }
      lines.append(start..<(glyphs[gap] == hyphen ? gap + 1 : gap))
      start = gap + 1
      if start == glyphs.count { return lines }
    }
    return lines + [start..<glyphs.count]
  }

  /// How far a line can reach. It takes its first glyph however wide that is, so that wrapping always ends.
  private static func fit(_ glyphs: [Glyph], from start: Int, width: Int) -> (end: Int, lastBreak: Int?) {
    var end = start
    var used = 0
    var lastBreak: Int?
    while end < glyphs.count, glyphs[end] != .lineBreak {
      used += Int(glyphs[end].width)
      if end > start {
        guard used <= width else { break }
        let partsWords =
          glyphs[end] == hyphen && Unicode.Scalar(glyphs[end - 1].scalar)?.properties.isAlphabetic == true
        if glyphs[end] == .space || partsWords { lastBreak = end }
      }
      end += 1
    }
    return (end, lastBreak)
  }
}
