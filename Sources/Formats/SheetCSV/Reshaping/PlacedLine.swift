import SheetBase
import SheetText

/// A line's characters by the terminal column at which each starts, since tables are aligned by eye.
struct PlacedLine {
  private let bytes: [UInt8]
  /// The byte offset of what is at each column.
  private let glyphStarts: [Int]
  /// The same, but before the colour codes that open a word, and then the offset of the line's end.
  private let offsets: [Int]

  init(_ line: String) {
    var starts: [Int] = []
    line.withBytes { Glyphs.walk($0) { starts += repeatElement($1, count: Int($0.width)) } }
    self.init(Array(line.utf8), starts: starts)
  }

  /// With one column for each character, however wide it is drawn, as sqlite3 pads its cells.
  init(byCharacters line: String) {
    let bytes = Array(line.utf8)
    self.init(bytes, starts: bytes.indices.filter { !UTF8.isContinuation(bytes[$0]) })
  }

  private init(_ bytes: [UInt8], starts: [Int]) {
    self.bytes = bytes
    glyphStarts = starts
    var offsets = starts + [bytes.count]
    for column in starts.indices.dropFirst() where bytes[starts[column - 1]] == .space {
      offsets[column] = starts[column - 1] + 1
    }
    if !starts.isEmpty { offsets[0] = 0 }
    self.offsets = offsets
  }

  var width: Int { offsets.count - 1 }

  func isBlank(at column: Int) -> Bool { column < 0 || column >= width || bytes[glyphStarts[column]].isBlank }

  /// Not trimmed. The range may pass the line's end.
  func text(from start: Int, to end: Int = .max) -> String {
    let first = start.clamped(0, width)
    return String(decoding: bytes[offsets[first]..<offsets[end.clamped(first, width)]], as: UTF8.self)
  }

  /// A space beyond either end.
  subscript(column: Int) -> Unicode.Scalar {
    guard (0..<width).contains(column) else { return " " }
    return String(decoding: bytes[glyphStarts[column]...].prefix(4), as: UTF8.self).unicodeScalars.first ?? " "
  }

  /// The first word, and those after two blanks or more.
  var wordsAfterWideGaps: [Range<Int>] {
    let all = words
    return all.indices.filter { $0 == 0 || all[$0].lowerBound - all[$0 - 1].upperBound > 1 }.map { all[$0] }
  }

  /// For a line with a value that has outgrown its column, so that the gaps have to tell the cells apart.
  /// Each cell reaches to the next, and the last to the line's end.
  func splitAtGaps(into count: Int, prefersWideGaps: Bool) -> [String] {
    let wide = prefersWideGaps ? wordsAfterWideGaps : []
    let starts = (wide.count >= count ? wide : words).prefix(count).map(\.lowerBound)
    return zip(starts, starts.dropFirst() + [.max]).map { text(from: $0, to: $1).withoutOuterBlanks }
  }

  /// The runs of columns that are not blank.
  var words: [Range<Int>] {
    var words: [Range<Int>] = []
    var start: Int?
    for column in 0...width where isBlank(at: column) == (start != nil) {
      if let first = start { words.append(first..<column) }
      start = start == nil ? column : nil
    }
    return words
  }
}
