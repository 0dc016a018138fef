import SheetBase
import SheetIO
import SheetPlatform

/// Where some bytes stop being JSON. One at their very end only means that more are needed.
struct Fault: Error {
  enum Cause: String {
    case value = "a value was expected"
    case key = "a key in double quotes was expected"
    case colon = "':' was expected"
    case afterMember = "',' or '}' was expected"
    case afterElement = "',' or ']' was expected"
    case digit = "a digit was expected"
    case escape = "a string has an unknown escape"
    case control = "a string has a line end or another control character"
    case depth = "it is nested too deeply"
    case cut = "it is cut short"
    case surplus = "more follows its end"
  }

  private static let pieceSize: Int = 256 << 10

  let cause: Cause
  var position: Int

  init(_ cause: Cause, at position: Int) {
    self.cause = cause
    self.position = position
  }

  func moved(by offset: Int) -> Fault { Fault(cause, at: position + offset) }

  /// `position` is an offset in `source`, which is read up to there to count its lines.
  func failure(in source: any ByteSource) throws -> Failure {
    // A source that failed is cut short, and its own failure says why.
    if cause == .cut, let failure = source.status.failure { return failure }
    let place = try place(in: source)
    switch cause {
    case .cut: return Failure("the JSON is cut short at \(place)")
    case .depth: return Failure("the JSON is over the limit of \(Limit.depth) levels of nesting at \(place)")
    case .surplus: return Failure("more follows the JSON at \(place); --format jsonl reads a row from each value")
    default: return Failure("bad JSON at \(place): \(cause.rawValue)")
    }
  }

  private func place(in source: any ByteSource) throws -> String {
    let buffer = Buffer<UInt8>()
    var line = 1
    var column = 1
    for start in stride(from: 0, to: position, by: Self.pieceSize) {
      try source.read(start..<min(position, start + Self.pieceSize), into: buffer)
      var lineStart = 0
      while let lineFeed = buffer.contents.position(of: .lineFeed, from: lineStart) {
        line += 1
        column = 1
        lineStart = lineFeed + 1
      }
      column += buffer.contents.part(from: lineStart).count { !UTF8.isContinuation($0) }
    }
    return "line \(line), column \(column)"
  }
}
