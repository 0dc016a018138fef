import SheetBase

/// Finds where the pieces of JSON end, and checks them on the way. It copies nothing.
///
/// A zero is put after the bytes. No rule accepts it, so no loop has to watch for their end.
struct Lexer {
  enum Container {
    case object, array

    @inline(__always) var closer: Unicode.Scalar { self == .object ? "}" : "]" }
    var missingComma: Fault.Cause { self == .object ? .afterMember : .afterElement }
  }

  /// Where the next member or element starts, or else the first byte after their container.
  struct Item {
    let position: Int
    let isPastEnd: Bool
  }

  let base: UnsafePointer<UInt8>
  let count: Int
  /// Whether a line feed is white space, as it is not in JSON Lines.
  var spansLines: Bool

  /// It is good until `buffer` changes.
  init(_ buffer: Buffer<UInt8>, spansLines: Bool = true) {
    buffer.reserve(buffer.count + 1)
    buffer.base[buffer.count] = 0
    base = UnsafePointer(buffer.base)
    count = buffer.count
    self.spansLines = spansLines
  }

  @inline(__always) subscript(position: Int) -> UInt8 { base[position] }

  @inline(__always) func bytes(_ start: Int, _ end: Int) -> Bytes { Bytes(start: base + start, count: end &- start) }

  var all: Bytes { bytes(0, count) }

  @inline(__always) func skippingBlanks(from start: Int) -> Int {
    var position = start
    while base[position] <= .space, isBlank(base[position]) { position &+= 1 }
    return position
  }

  @inline(__always) private func isBlank(_ byte: UInt8) -> Bool {
    byte == .space || (byte == .lineFeed && spansLines) || byte == .tab || byte == .carriageReturn
  }

  // MARK: Objects and arrays

  /// `start` is at the opening bracket.
  @inline(__always) func firstItem(of container: Container, at start: Int) -> Item {
    let position = skippingBlanks(from: start &+ 1)
    guard base[position] == container.closer else { return Item(position: position, isPastEnd: false) }
    return Item(position: position &+ 1, isPastEnd: true)
  }

  @inline(__always) func nextItem(of container: Container, after valueEnd: Int) throws(Fault) -> Item {
    let position = base[valueEnd] == "," ? valueEnd : skippingBlanks(from: valueEnd)
    if base[position] == "," { return Item(position: skippingBlanks(from: position &+ 1), isPastEnd: false) }
    if base[position] == container.closer { return Item(position: position &+ 1, isPastEnd: true) }
    throw Fault(container.missingComma, at: position)
  }

  @inline(__always) func endOfKey(at start: Int) throws(Fault) -> Int {
    guard base[start] == .doubleQuote else { throw Fault(.key, at: start) }
    return try endOfString(at: start)
  }

  @inline(__always) func startOfValue(afterKey keyEnd: Int) throws(Fault) -> Int {
    let position = base[keyEnd] == ":" ? keyEnd : skippingBlanks(from: keyEnd)
    guard base[position] == ":" else { throw Fault(.colon, at: position) }
    return skippingBlanks(from: position &+ 1)
  }

  /// `depth` counts the objects and arrays that the value lies in.
  func endOfValue(at start: Int, depth: Int = 0) throws(Fault) -> Int {
    guard base[start].opensContainer else { return try endOfPlainValue(at: start) }
    return try end(of: base[start] == "{" ? .object : .array, at: start, depth: depth)
  }

  /// It is kept apart from the recursion, which could not be inlined.
  @inline(__always) func endOfPlainValue(at start: Int) throws(Fault) -> Int {
    let first = base[start]
    if first == .doubleQuote { return try endOfString(at: start) }
    if first.isDigit { return try endOfDigits(at: start) }
    return try endOfWordOrNegative(at: start)
  }

  private func end(of container: Container, at start: Int, depth: Int) throws(Fault) -> Int {
    guard depth < Limit.depth else { throw Fault(.depth, at: start) }
    var item = firstItem(of: container, at: start)
    while !item.isPastEnd {
      var value = item.position
      if container == .object { value = try startOfValue(afterKey: endOfKey(at: value)) }
      let end = try base[value].opensContainer ? endOfValue(at: value, depth: depth &+ 1) : endOfPlainValue(at: value)
      item = try nextItem(of: container, after: end)
    }
    return item.position
  }

  // MARK: Strings

  /// `start` is at the opening quote.
  @inline(__always) func endOfString(at start: Int) throws(Fault) -> Int {
    var position = start &+ 1
    while true {
      position = endOfPlainText(from: position)
      if base[position] == .doubleQuote { return position &+ 1 }
      position = try endOfEscape(at: position)
    }
  }

  /// The next quote, backslash or control character, sought eight bytes at a time.
  @inline(__always) func endOfPlainText(from start: Int) -> Int {
    let ones: UInt64 = 0x0101_0101_0101_0101
    let highBits = ones &* 0x80
    var position = start
    while true {
      let word = UnsafeRawPointer(base + position).loadUnaligned(as: UInt64.self)
      // Flipping this bit makes a quote the next byte after the control characters, so one subtraction finds both.
      let quotesAndControls = (word ^ (ones &* 0x02)) &- ones &* 0x21
      let backslashes = (word ^ (ones &* UInt64(UInt8.backslash))) &- ones
      let found = (quotesAndControls | backslashes) & ~word & highBits
      if found != 0 { return position &+ found.trailingZeroBitCount &>> 3 }
      position &+= 8
    }
  }

  private func endOfEscape(at start: Int) throws(Fault) -> Int {
    guard base[start] == .backslash else { throw Fault(.control, at: start) }
    let letter = base[start + 1]
    if Escape.meaning(ofLetter: letter) != nil { return start + 2 }
    guard letter == "u" else { throw Fault(.escape, at: start + 1) }
    let end = start + Escape.unitLength
    for position in start + 2..<end where Escape.hexValue(base[position]) == nil { throw Fault(.escape, at: position) }
    return end
  }

  // MARK: Numbers and words

  /// A number without its sign.
  @inline(__always) private func endOfDigits(at start: Int) throws(Fault) -> Int {
    var position = base[start] == "0" ? start &+ 1 : try endOfDigitRun(at: start)
    if base[position] == "." { position = try endOfDigitRun(at: position &+ 1) }
    guard base[position] | .lowercaseBit == "e" else { return position }
    position &+= base[position &+ 1].isPlusOrMinus ? 2 : 1
    return try endOfDigitRun(at: position)
  }

  @inline(__always) private func endOfDigitRun(at start: Int) throws(Fault) -> Int {
    guard base[start].isDigit else { throw Fault(.digit, at: start) }
    var position = start &+ 1
    while base[position].isDigit { position &+= 1 }
    return position
  }

  /// Python and others write `NaN` and the infinities, though JSON has no words for them.
  private func endOfWordOrNegative(at start: Int) throws(Fault) -> Int {
    switch Unicode.Scalar(base[start]) {
    case "n": try end(ofWord: "null", at: start)
    case "t": try end(ofWord: "true", at: start)
    case "f": try end(ofWord: "false", at: start)
    case "N": try end(ofWord: "NaN", at: start)
    case "I": try end(ofWord: "Infinity", at: start)
    case "-" where base[start + 1] == "I": try end(ofWord: "-Infinity", at: start)
    case "-": try endOfDigits(at: start + 1)
    default: throw Fault(.value, at: start)
    }
  }

  @inline(__always) private func end(ofWord word: StaticString, at start: Int) throws(Fault) -> Int {
    for index in 0..<word.utf8CodeUnitCount where base[start &+ index] != word.utf8Start[index] {
      throw Fault(.value, at: start + index == count ? count : start)
    }
    return start &+ word.utf8CodeUnitCount
  }
}

extension UInt8 {
  @inline(__always) static var backslash: UInt8 { UInt8(ascii: "\\") }

  @inline(__always) var opensContainer: Bool { self == "{" || self == "[" }
}
