import SheetBase

/// The attributes of an element, borrowed from expat while it starts.
struct XMLAttributes {
  /// Names and values in turn, and then nil.
  private let list: UnsafeMutablePointer<UnsafePointer<CChar>?>?

  init(_ list: UnsafeMutablePointer<UnsafePointer<CChar>?>?) { self.list = list }

  @inline(__always) func forEachPair(_ visit: (_ name: Bytes, _ value: Bytes) throws -> Void) rethrows {
    guard var pair = list else { return }
    while let name = pair[0] {
      try visit(Bytes(localName: name), Bytes(terminated: pair[1]))
      pair += 2
    }
  }

  subscript(wanted: StaticString) -> Bytes? {
    var found: Bytes?
    forEachPair { name, value in if wanted ~= name { found = value } }
    return found
  }

  func string(_ name: StaticString) -> String? { self[name]?.string }

  func integer(_ name: StaticString) -> Int? { self[name]?.trimmed.wholeNumber }

  func number(_ name: StaticString) -> Double? { self[name].flatMap { DecimalDigits($0.trimmed)?.double } }

  func flag(_ name: StaticString) -> Bool? { self[name]?.isTrue }
}

extension Bytes {
  @inline(__always) fileprivate init(terminated text: UnsafePointer<CChar>?) {
    guard let start = UnsafeRawPointer(text)?.assumingMemoryBound(to: UInt8.self) else {
      self = .none
      return
    }
    var count = 0
    // XML holds nothing below a tab. Testing for zero would become a call of `strlen`, too slow for a few bytes.
    while start[count] >= .tab { count &+= 1 }
    self.init(start: start, count: count)
  }

  /// What follows the prefix.
  @inline(__always) init(localName name: UnsafePointer<CChar>?) {
    guard var start = UnsafeRawPointer(name)?.assumingMemoryBound(to: UInt8.self) else {
      self = .none
      return
    }
    var end = start
    while end.pointee != 0 {
      end += 1
      if end[-1] == ":" { start = end }
    }
    self.init(start: start, count: end - start)
  }

  /// Nil unless it is up to ten digits and nothing else.
  @inline(__always) var wholeNumber: Int? {
    guard count > 0, count <= 10 else { return nil }
    var value = 0
    for byte in self {
      guard byte.isDigit else { return nil }
      value = value &* 10 &+ Int(byte.digitValue)
    }
    return value
  }

  /// XML spells it `1` or `true`.
  var isTrue: Bool {
    guard let first else { return false }
    return first == "1" || first.lowercased == "t"
  }

  /// Lets a `switch` match a name against literals, with no `String` made.
  @inline(__always) static func ~= (literal: StaticString, bytes: Bytes) -> Bool {
    guard bytes.count == literal.utf8CodeUnitCount else { return false }
    for index in 0..<literal.utf8CodeUnitCount where bytes[index] != literal.utf8Start[index] { return false }
    return true
  }
}
