import SheetBase
import SheetIO

/// What psql's `\watch` prints: one result after another, each under a title with the time.
enum WatchedResults {
  private static let longestTitle: Int = 400

  static func start(_ text: DecodedText) throws -> Bool {
    let head = try text.source.read(text.start.offset..<text.start.offset + longestTitle)
    return head.withUnsafeBufferPointer { Lines($0).prefix(1).contains(where: isTitle) }
  }

  /// The last result that is whole, or the start of the first.
  static func latest(in source: any ByteSource) throws -> [UInt8] {
    let status = source.status
    var length = Sampler.size
    while true {
      let start = max(0, status.size - length)
      let tail = try source.read(start..<status.size)
      if let range = tail.withUnsafeBufferPointer({ lastWhole(in: $0, isEnd: status.phase == .done) }) {
        return Array(tail[range])
      }
      guard start > 0 else { return tail }
      length *= 4
    }
  }

  private static func lastWhole(in text: Bytes, isEnd: Bool) -> Range<Int>? {
    var titles: [Int] = []
    var lines = Lines(text)
    var start = 0
    var blanksSinceTitle = 0
    while let line = lines.next() {
      if isTitle(line) {
        titles.append(start)
        blanksSinceTitle = 0
      }
      if line.isEmpty { blanksSinceTitle += 1 }
      start = lines.offset
    }
    // An empty line follows the title, and another the result.
    let isLastWhole = blanksSinceTitle > 1 || (isEnd && titles.count == 1)
    let bounds = Array((isLastWhole ? titles + [text.count] : titles).suffix(2))
    return bounds.count == 2 ? bounds[0]..<bounds[1] : nil
  }

  private static func isTitle(_ line: Bytes) -> Bool {
    guard line.count < longestTitle, line.suffix(2).elementsEqual("s)".utf8) else { return false }
    let words = line.string.split(separator: " ").suffix(2)
    return words.first == "(every" && words.last.flatMap { Double($0.dropLast(2)) } != nil
  }
}
