import SheetBase
import SheetText
import SheetWorkbook

/// Splits the XML that programs write for rows: elements with ASCII names, attributes, text and character references.
///
/// It accepts nothing that expat would refuse or read otherwise, and gives up at all else, such as a comment.
struct PlainScanner {
  enum Event {
    case start(Bytes, XMLAttributes)
    case end(Bytes)
    case text(Bytes)
    case finished, notPlain
  }

  /// An element's name as it is spelled, and without its prefix.
  private struct Name: BitwiseCopyable {
    let whole: Bytes
    let local: Bytes
  }

  private let bytes: Bytes
  private var index: Int = 0
  private let open: Buffer<Name> = Buffer()
  private let pairs: Buffer<XMLAttributes.Pair> = Buffer()
  /// What the last reference stands for.
  private let character: Buffer<UInt8> = Buffer()
  /// Whether the last tag ended with `/>`.
  private var isClosing: Bool = false

  private static var mostAttributes: Int { 32 }
  private static var longestReference: Int { "&#x10FFFF;".utf8.count }

  init(_ bytes: Bytes) { self.bytes = bytes }

  /// Whether it is UTF-8 with no control but tabs and line feeds, and ends with a tag, which stops every loop here.
  var hasOnlyXMLCharacters: Bool {
    var controls: UInt8 = 0
    for byte in bytes {
      let isSpacing = byte &- .tab <= .lineFeed - .tab
      controls |= (byte < .space ? 1 : 0) & (isSpacing ? 0 : 1)
    }
    let hasNonCharacter = ["\u{FFFE}", "\u{FFFF}", "]]>"].contains { forbidden in
      forbidden.withBytes { Kernels.best.contains($0, in: bytes, foldsCase: false) }
    }
    return controls == 0 && bytes.last == ">" && !hasNonCharacter && Kernels.best.isUTF8(bytes)
  }

  @inline(__always) mutating func next() -> Event {
    if isClosing {
      isClosing = false
      open.count -= 1
      return .end(open.base[open.count].local)
    }
    guard index < bytes.count else { return .finished }
    if bytes[index] == "&" { return reference() }
    guard bytes[index] == "<" else { return text() }
    index &+= 1
    return bytes[index] == "/" ? endTag() : startTag()
  }

  @inline(__always) private mutating func text() -> Event {
    let start = index
    while index < bytes.count, bytes[index] != "<", bytes[index] != "&" { index &+= 1 }
    return .text(bytes.part(start, index))
  }

  @inline(__always) private mutating func endTag() -> Event {
    guard open.count > 0 else { return .notPlain }
    open.count -= 1
    let name = open.base[open.count]
    let end = index &+ 1 &+ name.whole.count
    guard end < bytes.count, bytes[end] == ">", Self.isSame(bytes.part(index &+ 1, end), name.whole) else {
      return .notPlain
    }
    index = end &+ 1
    return .end(name.local)
  }

  @inline(__always) private mutating func startTag() -> Event {
    guard let element = name() else { return .notPlain }
    pairs.count = 0
    while bytes[index] <= .space {
      while bytes[index] <= .space { index &+= 1 }
      if bytes[index] == "/" || bytes[index] == ">" { break }
      guard attribute() else { return .notPlain }
    }
    isClosing = bytes[index] == "/"
    if isClosing { index &+= 1 }
    guard bytes[index] == ">" else { return .notPlain }
    index &+= 1
    open.append(element)
    return .start(element.local, XMLAttributes(pairs: pairs.contents))
  }

  @inline(__always) private mutating func attribute() -> Bool {
    guard let name = name(), bytes[index] == "=", bytes[index &+ 1] == .doubleQuote else { return false }
    let start = index &+ 2
    index = start
    // Expat would turn a tab or a line feed into a space.
    while bytes[index] != .doubleQuote {
      let byte = bytes[index]
      guard byte >= .space, byte != "<", byte != ">", byte != "&" else { return false }
      index &+= 1
    }
    guard pairs.count < Self.mostAttributes else { return false }
    for pair in pairs.contents where Self.isSame(pair.name, name.local) { return false }
    pairs.append(XMLAttributes.Pair(name: name.local, value: bytes.part(start, index)))
    index &+= 1
    return true
  }

  @inline(__always) private mutating func name() -> Name? {
    let start = index
    var localStart = start
    guard bytes[index].isLetter else { return nil }
    repeat {
      index &+= 1
      if bytes[index] == ":" { localStart = index &+ 1 }
    } while bytes[index].isLetter || bytes[index].isDigit || bytes[index] == ":"
    return Name(whole: bytes.part(start, index), local: bytes.part(localStart, index))
  }

  private mutating func reference() -> Event {
    let near = bytes.part(index, min(index + Self.longestReference, bytes.count))
    guard let end = near.position(of: UInt8(ascii: ";")), let scalar = Self.scalar(named: near.part(1, end)) else {
      return .notPlain
    }
    index += end + 1
    character.count = 0
    character.append(scalar: scalar.value)
    return .text(character.contents)
  }

  private static func scalar(named name: Bytes) -> Unicode.Scalar? {
    switch name {
    case "amp": return "&"
    case "lt": return "<"
    case "gt": return ">"
    case "quot": return "\""
    case "apos": return "'"
    default: break
    }
    guard name.count > 1, name[0] == "#" else { return nil }
    let isHex = name[1] == "x"
    let digits = name.part(from: isHex ? 2 : 1)
    guard digits.allSatisfy({ $0.isDigit || $0.isLetter }), let value = UInt32(digits.string, radix: isHex ? 16 : 10)
    else { return nil }
    let isControl = value < UInt8.space && !"\t\n\r".utf8.contains(UInt8(value))
    return isControl || value == 0xFFFE || value == 0xFFFF ? nil : Unicode.Scalar(value)
  }

  /// A call of `memcmp` costs more than a name of a letter or two.
  @inline(__always) private static func isSame(_ left: Bytes, _ right: Bytes) -> Bool {
    guard left.count == right.count else { return false }
    for index in 0..<left.count where left[index] != right[index] { return false }
    return true
  }
}
