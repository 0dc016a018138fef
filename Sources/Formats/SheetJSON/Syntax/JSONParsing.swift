import SheetBase

extension JSON {
  /// Nil unless all of `text` is one value. It is for metadata: tables are read where they lie.
  package init?(parsing text: Bytes) {
    let bytes = Buffer<UInt8>()
    defer { withExtendedLifetime(bytes) {} }
    bytes.append(text)
    let lexer = Lexer(bytes)
    guard let whole = lexer.soleValue, let value = try? lexer.tree(of: whole) else { return nil }
    self = value
  }
}

extension Lexer {
  /// A member or an element, by where its parts lie. An element's key is empty.
  struct Child {
    let key: Range<Int>
    let value: Range<Int>
  }

  /// Nil unless the bytes are one sound value.
  var soleValue: Range<Int>? {
    let start = skippingBlanks(from: 0)
    guard let end = try? endOfValue(at: start), skippingBlanks(from: end) == count else { return nil }
    return start..<end
  }

  /// Those of the object or array at `start`, one after another.
  func forEachChild(at start: Int, while goesOn: (Child) throws -> Bool) throws {
    let container: Container = self[start] == "{" ? .object : .array
    var item = firstItem(of: container, at: start)
    while !item.isPastEnd {
      let keyEnd = container == .object ? try endOfKey(at: item.position) : item.position
      let value = container == .object ? try startOfValue(afterKey: keyEnd) : item.position
      let end = try endOfValue(at: value)
      guard try goesOn(Child(key: item.position..<keyEnd, value: value..<end)) else { return }
      item = try nextItem(of: container, after: end)
    }
  }

  func children(at start: Int, most: Int = .max) throws -> [Child] {
    var all: [Child] = []
    try forEachChild(at: start) { child in
      all.append(child)
      return all.count < most
    }
    return all
  }

  subscript(range: Range<Int>) -> Bytes { bytes(range.lowerBound, range.upperBound) }

  func name(of member: Child) -> String { string(member.key.lowerBound, member.key.upperBound) }

  fileprivate func tree(of value: Range<Int>) throws -> JSON {
    let start = value.lowerBound
    switch Unicode.Scalar(self[start]) {
    case "{": return .object(try children(at: start).map { (name(of: $0), try tree(of: $0.value)) })
    case "[": return .array(try children(at: start).map { try tree(of: $0.value) })
    case "\"": return .string(string(start, value.upperBound))
    case "t", "f": return .boolean(self[start] == "t")
    case "n": return .null
    default: return Int(self[value].string).map(JSON.number) ?? .decimal(self[value].string)
    }
  }
}
