import SheetBase
import SheetIO

/// Cuts HTML into text, tags and comments, as a browser does before it builds a tree.
struct TagScanner {
  struct Tag {
    /// In small letters.
    let name: String
    let isEnd: Bool
    /// What lies between the name and the closing `>`.
    let attributes: Bytes

    var closesItself: Bool { attributes.last == "/" }

    /// Values come without their quotes, but with their character references.
    func forEachAttribute(_ visit: (_ name: Bytes, _ value: Bytes) -> Void) {
      var scanner = TagScanner(attributes)
      scanner.readAttributes(visit)
    }
  }

  enum Piece {
    case text(Bytes)
    case tag(Tag)
    /// Also a document type or a processing instruction.
    case comment(Bytes)
  }

  private let text: Bytes
  private var offset: Int = 0
  /// Names that the rest has no end tag for, and that need not be sought again.
  private var unclosed: Set<String> = []

  init(_ text: Bytes) { self.text = text }

  /// Nil at the end, which may come within a tag.
  mutating func next() -> Piece? {
    guard offset < text.count else { return nil }
    let start = offset
    let second = byte(at: start + 1)
    if text[start] == "<" {
      if second?.isLetter ?? false { return tag(nameStart: start + 1) }
      if second == "/", byte(at: start + 2)?.isLetter ?? false { return tag(nameStart: start + 2) }
      if second == "!" || second == "?" || second == "/" { return comment() }
    }
    offset = text.position(of: UInt8(ascii: "<"), from: start + 1) ?? text.count
    return .text(text.part(start, offset))
  }

  /// Takes all up to the end tag of `name` as it is. Nil, and nothing is taken, where there is no such tag.
  mutating func content(of name: String) -> Bytes? {
    guard !unclosed.contains(name), let end = text.position(ofCaseless: "</" + name, from: offset) else {
      unclosed.insert(name)
      return nil
    }
    defer { offset = end }
    return text.part(offset, end)
  }

  private func byte(at index: Int) -> UInt8? { index < text.count ? text[index] : nil }

  private mutating func take(while belongs: (UInt8) -> Bool) -> Bytes {
    let start = offset
    while offset < text.count, belongs(text[offset]) { offset += 1 }
    return text.part(start, offset)
  }

  private mutating func comment() -> Piece {
    let start = offset
    let closing = text.has(caseless: "<!--", at: start) ? "-->" : ">"
    offset = text.position(ofCaseless: closing, from: start + 2).map { $0 + closing.utf8.count } ?? text.count
    return .comment(text.part(start, offset))
  }

  private mutating func tag(nameStart: Int) -> Piece? {
    offset = nameStart
    let name = take { !$0.isBlank && $0 != "/" && $0 != ">" }
    let attributesStart = offset
    readAttributes { _, _ in }
    guard offset < text.count else { return nil }
    defer { offset += 1 }
    return .tag(
      Tag(
        name: name.lowercasedString, isEnd: text[nameStart - 1] == "/", attributes: text.part(attributesStart, offset)))
  }

  /// Stops at the `>` or at the end.
  private mutating func readAttributes(_ visit: (_ name: Bytes, _ value: Bytes) -> Void) {
    while true {
      _ = take { $0.isBlank || $0 == "/" }
      guard let first = byte(at: offset), first != ">" else { return }
      let name = take { !$0.isBlank && $0 != "/" && $0 != ">" && $0 != "=" }
      _ = take(while: \.isBlank)
      visit(name, byte(at: offset) == "=" ? value() : .none)
    }
  }

  private mutating func value() -> Bytes {
    offset += 1
    _ = take(while: \.isBlank)
    guard let quote = byte(at: offset), quote == "\"" || quote == "'" else { return take { !$0.isBlank && $0 != ">" } }
    offset += 1
    defer { offset = min(text.count, offset + 1) }
    return take { $0 != quote }
  }
}

extension Bytes {
  /// Only ASCII letters are changed.
  var lowercasedString: String {
    String(unsafeUninitializedCapacity: count) { target in
      for index in indices { target[index] = self[index].lowercased }
      return count
    }
  }
}
