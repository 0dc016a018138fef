import SheetBase
import SheetTable

/// A kind of file that says in its first line how it is to be read.
struct Convention {
  /// How the first line starts.
  let openings: [String]
  var delimiter: UInt8?
  var hasQuotes: Bool = true
  var commentMark: String?
  /// How the comment that names the columns starts.
  var namesMark: String?
  /// Whether there are no names unless such a comment has them.
  var lacksHeader: Bool = false
  /// Whether all lines down to the first empty one are a caption.
  var hasHeadBlock: Bool = false

  private static let all: [Convention] = [
    Convention(openings: ["##fileformat=VCF"], delimiter: .tab, hasQuotes: false, commentMark: "##"),
    Convention(
      openings: ["##gff-version", "#!genome-build"], delimiter: .tab, hasQuotes: false, commentMark: "#",
      lacksHeader: true),
    Convention(
      openings: ["@HD\t", "@SQ\t", "@RG\t", "@PG\t"], delimiter: .tab, hasQuotes: false, commentMark: "@",
      lacksHeader: true),
    Convention(
      openings: ["#separator \\x09"], delimiter: .tab, hasQuotes: false, commentMark: "#", namesMark: "#fields"),
    Convention(openings: ["#Software:", "#Version:", "#Fields:", "#Date:"], commentMark: "#", namesMark: "#Fields:"),
    Convention(openings: ["HTTP/1.0 ", "HTTP/1.1 ", "HTTP/2 ", "HTTP/3 "], hasHeadBlock: true),
  ]

  static func declared(by text: Bytes) -> Convention? {
    all.first { $0.openings.contains { text.starts(with: $0.utf8) } }
  }

  /// The lines that it sets above the table. A response may have several blocks of headers, one for each redirect.
  func headLines(of text: Bytes) -> Int {
    var count = 0
    var isInBlock = false
    for line in Lines(text) {
      if hasHeadBlock, !isInBlock { isInBlock = openings.contains { line.starts(with: $0.utf8) } }
      let isComment = commentMark.map { line.starts(with: $0.utf8) } ?? false
      guard isInBlock || isComment else { break }
      if line.isEmpty { isInBlock = false }
      count += 1
    }
    return count
  }

  /// The names in the first lines of `text`, of which the first has this number.
  func names(in text: Bytes, firstNumber: Int) -> Row? {
    guard let namesMark else { return nil }
    let lines = Lines(text).prefix(headLines(of: text))
    guard let (index, line) = lines.enumerated().first(where: { $1.starts(with: namesMark.utf8) }) else { return nil }
    let list = line.part(from: namesMark.utf8.count).trimmed.string
    let separator = ["\t", ",", " "].first { list.contains($0) } ?? " " as Character
    return Row(number: firstNumber + index, cells: list.split(separator: separator).map { String($0).trimmed })
  }
}
