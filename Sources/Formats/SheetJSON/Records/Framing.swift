import SheetBase

/// How the records of a table follow one another.
///
/// A *boundary* is an offset from which they can be read with no knowledge of what came before: the start of a line or
/// of a value, or in an array the comma or bracket before an element.
struct Framing: Sendable {
  enum Kind {
    /// JSON Lines.
    case lines
    /// Values that may each take many lines.
    case stream
    /// The elements of one array.
    case array
    /// The elements of arrays that follow each other, as the pages of a reply do.
    case pages
    /// The members of an object whose keys are data.
    case members
  }

  let kind: Kind
  /// The first boundary.
  let start: Int
  /// The bracket that the first record opens with, if any.
  var opener: UInt8?

  /// Whether the records lie in one pair of brackets, with commas between them.
  var isOfElements: Bool { kind != .lines && kind != .stream }
  var container: Lexer.Container { kind == .members ? .object : .array }

  /// The first place in `range` that looks like a boundary. The byte before `range` is there to be read.
  func likelyBoundary(in range: Range<Int>, _ lexer: Lexer) -> Int? {
    let mark = isOfElements ? UInt8(ascii: ",") : .lineFeed
    // A line starts after its mark, and an element at it.
    let distance = isOfElements ? 0 : 1
    let bytes = lexer.bytes(0, range.upperBound - distance)
    var from = range.lowerBound - distance
    while let found = bytes.position(of: mark, from: from) {
      from = found + 1
      let first = lexer[isOfElements ? lexer.skippingBlanks(from: from) : from]
      if kind == .lines || kind == .members || opener == nil || first == opener { return found + distance }
    }
    return nil
  }
}

/// One row's place in the bytes of a block.
struct Record {
  let start: Int
  var isStrayLine: Bool = false
}

/// What is known of the records between two boundaries.
struct Tally: Sendable {
  var rows: Int = 0
  var objects: Int = 0
  var arrays: Int = 0
  var strayLines: Int = 0
  var rowsWithRepeatedKey: Int = 0
  var hasNewKeys: Bool = false
  var hasNestedCells: Bool = false
}
