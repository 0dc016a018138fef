import SheetBase
import SheetWorkbook

/// The attributes of an element, borrowed while it starts.
@usableFromInline package struct XMLAttributes {
  @usableFromInline struct Pair: BitwiseCopyable {
    /// Without its prefix.
    @usableFromInline let name: Bytes
    @usableFromInline let value: Bytes
  }

  @usableFromInline let pairs: UnsafeBufferPointer<Pair>

  @inlinable @inline(__always) package func forEachPair(_ visit: (_ name: Bytes, _ value: Bytes) throws -> Void)
    rethrows
  {
    for pair in pairs { try visit(pair.name, pair.value) }
  }

  package subscript(wanted: StaticString) -> Bytes? {
    var found: Bytes?
    forEachPair { name, value in if wanted ~= name { found = value } }
    return found
  }

  package func string(_ name: StaticString) -> String? { self[name]?.string }

  package func integer(_ name: StaticString) -> Int? { self[name]?.trimmed.wholeNumber }

  package func number(_ name: StaticString) -> Double? { self[name].flatMap { $0.trimmed.spelledNumber } }

  package func flag(_ name: StaticString) -> Bool? { self[name]?.isTrue }
}

extension Bytes {
  @inline(__always) init(terminated text: UnsafePointer<CChar>?) {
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

  /// XML spells it `1` or `true`.
  @inlinable package var isTrue: Bool {
    guard let first else { return false }
    return first == "1" || first.lowercased == "t"
  }
}
