import SheetBase

/// What stands around a document that was pasted or fetched: a code fence, comments, the headers of `curl -i`.
enum Surroundings {
  private static let fence: String = "```"
  private static let comment: String = "//"
  private static let statusLine: String = "HTTP/"

  /// How many lines of it come before a line that starts with a bracket. Nil where `head` does not start so.
  static func leadingLines(of head: Bytes) -> Int? {
    let hasHeaders = head.starts(with: statusLine.utf8)
    var start = 0
    var count = 0
    while let lineFeed = head.position(of: .lineFeed, from: start) {
      let line = head.part(start, lineFeed)
      let isMarked = [fence, comment, statusLine].contains { line.starts(with: $0.utf8) }
      let isHeader = hasHeaders && line.contains(UInt8(ascii: ":"))
      guard isMarked || isHeader || line.withoutOuterBlanks.isEmpty else { return nil }
      start = lineFeed + 1
      count += 1
      if start < head.count, head[start].opensContainer { return count }
    }
    return nil
  }

  /// Whether `line` opens or closes a code fence, perhaps with the name of a language.
  static func isFence(_ line: Bytes) -> Bool {
    line.starts(with: fence.utf8) && line.withoutOuterBlanks.dropFirst(fence.utf8.count).allSatisfy(\.isLetter)
  }

  /// Whether `rest`, which follows a document, only closes a code fence.
  static func isClosing(_ rest: Bytes) -> Bool { rest.withoutOuterBlanks.elementsEqual(fence.utf8) }
}
