import CGumbo
import SheetBase
import SheetWorkbook

/// An element of a `Tree`.
struct Element {
  enum Child {
    case text(Bytes)
    case element(Element)
  }

  private let node: UnsafePointer<GumboNode>
  private let depth: Int

  init(_ node: UnsafePointer<GumboNode>, depth: Int) {
    self.node = node
    self.depth = depth
  }

  var identity: UnsafeRawPointer { UnsafeRawPointer(node) }

  var tag: GumboTag { node.pointee.v.element.tag }

  /// In small letters.
  var name: String {
    guard tag == GUMBO_TAG_UNKNOWN else { return Tree.tagNames[Int(tag.rawValue)] }
    let stated = node.pointee.v.element.original_tag
    let bytes = Bytes(start: UnsafeRawPointer(stated.data)?.assumingMemoryBound(to: UInt8.self), count: stated.length)
    return String(decoding: bytes.dropFirst().prefix { $0 != .space && $0 != ">" }, as: UTF8.self)
  }

  var parent: Element? {
    guard depth > 0, let parent = node.pointee.parent else { return nil }
    return Element(parent, depth: depth - 1)
  }

  var hasAttributes: Bool { node.pointee.v.element.attributes.length > 0 }

  var classes: [String] {
    self["class"]?.split(whereSeparator: \.isBlank).map { String(decoding: $0, as: UTF8.self) } ?? []
  }

  subscript(name: StaticString) -> Bytes? {
    let list = node.pointee.v.element.attributes
    for index in 0..<Int(list.length) {
      guard let attribute = list.data[index]?.assumingMemoryBound(to: GumboAttribute.self).pointee else { continue }
      if name ~= Self.bytes(of: attribute.name) { return Self.bytes(of: attribute.value) }
    }
    return nil
  }

  /// Callers may recurse, since it refuses to go deeper than the limit.
  func forEachChild(_ visit: (Child) throws -> Void) throws {
    guard depth <= HTMLLimit.depth + Self.impliedLevels else { throw HTMLLimit.tooDeep }
    let list = node.pointee.v.element.children
    for index in 0..<Int(list.length) {
      guard let child = list.data[index]?.assumingMemoryBound(to: GumboNode.self) else { continue }
      switch child.pointee.type {
      case GUMBO_NODE_ELEMENT: try visit(.element(Element(child, depth: depth + 1)))
      case GUMBO_NODE_TEXT, GUMBO_NODE_WHITESPACE: try visit(.text(Self.bytes(of: child.pointee.v.text.text)))
      default: break
      }
    }
  }

  func children(tagged tags: GumboTag...) throws -> [Element] {
    var found: [Element] = []
    try forEachChild { child in
      if case .element(let element) = child, tags.contains(element.tag) { found.append(element) }
    }
    return found
  }

  /// The body, which is not counted against the limit.
  private static let impliedLevels: Int = 1

  private static func bytes(of text: UnsafePointer<CChar>?) -> Bytes {
    guard let start = UnsafeRawPointer(text)?.assumingMemoryBound(to: UInt8.self) else { return .none }
    var count = 0
    while start[count] != 0 { count += 1 }
    return Bytes(start: start, count: count)
  }
}
