import SheetBase

/// Where a value lies in the bytes of a block.
struct ValueSpan: BitwiseCopyable, Equatable {
  static var absent: ValueSpan { ValueSpan(0, 0) }

  let start: UInt32
  let end: UInt32

  @inline(__always) init(_ start: Int, _ end: Int) {
    self.start = UInt32(truncatingIfNeeded: start)
    self.end = UInt32(truncatingIfNeeded: end)
  }
}

/// Checks one record, and notes where the values of the chosen columns lie.
///
/// Records mostly have the keys of the one before in the same order, so a key is first compared with the likely one.
struct CellFinder {
  /// What a record has that the index wants to know of.
  struct Findings: OptionSet {
    /// The tree has no place for something.
    static var newKeys: Findings { Findings(rawValue: 1) }
    static var repeatedKey: Findings { Findings(rawValue: 2) }
    /// A cell is a list or an object.
    static var nestedCell: Findings { Findings(rawValue: 4) }

    let rawValue: UInt8
  }

  private(set) var findings: Findings = []
  private unowned(unsafe) let keys: KeyTable
  private let entries: UnsafeMutablePointer<KeyTable.Entry>
  private let lexer: Lexer
  private let spans: UnsafeMutablePointer<ValueSpan>
  private let serial: Int

  /// `spans` has an absent one for each slot of `keys`.
  @inline(__always) init(keys: KeyTable, lexer: Lexer, spans: UnsafeMutablePointer<ValueSpan>) {
    keys.serial &+= 1
    self.keys = keys
    self.lexer = lexer
    self.spans = spans
    entries = keys.entries.base
    serial = keys.serial
  }

  /// Returns the record's end.
  @inline(__always) mutating func walkRecord(at start: Int) throws(Fault) -> Int {
    if lexer[start] == "{" { return try walkMembers(of: KeyTree.record, at: start, depth: 1) }
    if lexer[start] == "[", keys.tree.spreadsArrays { return try walkElements(at: start) }
    return try walkValue(of: KeyTree.plainValue, at: start, depth: 0)
  }

  /// Returns where the record starts, after its key.
  mutating func takeKeyOfRecord(at start: Int) throws(Fault) -> Int {
    let end = try lexer.endOfKey(at: start)
    spans[entries[KeyTree.keyOfRecord].slot] = ValueSpan(start, end)
    return try lexer.startOfValue(afterKey: end)
  }

  mutating func takeStrayLine(_ start: Int, _ end: Int) {
    spans.update(repeating: .absent, count: keys.slotCount)
    spans[entries[KeyTree.strayLine].slot] = ValueSpan(start, end)
    findings = entries[KeyTree.strayLine].takesValues ? [] : .newKeys
  }

  private mutating func walkValue(of node: Int, at start: Int, depth: Int) throws(Fault) -> Int {
    guard lexer[start].opensContainer else { return try walkPlainValue(of: entries + node, at: start, lexer) }
    let isObject = lexer[start] == "{"
    let end: Int
    if isObject, entries[node].hasChildren || !entries[node].isOneCell {
      end = try walkMembers(of: node, at: start, depth: depth + 1)
    } else {
      end = try lexer.endOfValue(at: start, depth: depth)
    }
    spans[entries[node].slot] = ValueSpan(start, end)
    if entries[node].takesValues {
      findings.insert(.nestedCell)
    } else if !isObject {
      findings.insert(.newKeys)
    }
    return end
  }

  @inline(__always) private mutating func walkPlainValue(
    of entry: UnsafePointer<KeyTable.Entry>, at start: Int, _ lexer: Lexer
  ) throws(Fault) -> Int {
    let end = try lexer.endOfPlainValue(at: start)
    spans[entry.pointee.slot] = ValueSpan(start, end)
    if _slowPath(!entry.pointee.takesValues), lexer[start] != "n" { findings.insert(.newKeys) }
    return end
  }

  private mutating func walkMembers(of parent: Int, at start: Int, depth: Int) throws(Fault) -> Int {
    // Held in locals, which the compiler can keep in registers.
    let lexer = lexer
    let entries = entries
    var previous = KeyTable.noNode
    var node = entries[parent].likelyFirst
    var item = lexer.firstItem(of: .object, at: start)
    while !item.isPastEnd {
      var keyEnd = item.position &+ entries[node].spellingLength
      if _slowPath(!isKey(entries + node, at: item.position, lexer)) {
        keyEnd = try lexer.endOfKey(at: item.position)
        guard let found = learnKey(item.position, keyEnd, of: parent, after: previous) else {
          let end = try lexer.endOfValue(at: lexer.startOfValue(afterKey: keyEnd), depth: depth)
          item = try lexer.nextItem(of: .object, after: end)
          continue
        }
        node = found
      }
      if _slowPath(entries[node].lastRecord == serial) { forgetEarlierValue(of: node) }
      entries[node].lastRecord = serial
      let value = try lexer.startOfValue(afterKey: keyEnd)
      let end =
        try lexer[value].opensContainer
        ? walkValue(of: node, at: value, depth: depth) : walkPlainValue(of: entries + node, at: value, lexer)
      item = try lexer.nextItem(of: .object, after: end)
      previous = node
      node = entries[node].likelyNext
    }
    return item.position
  }

  @inline(__always) private func isKey(_ entry: UnsafePointer<KeyTable.Entry>, at start: Int, _ lexer: Lexer) -> Bool {
    let words = UnsafeRawPointer(lexer.base + start).loadUnaligned(as: (UInt64, UInt64).self)
    let first = (words.0 & entry.pointee.mask.0) ^ entry.pointee.head.0
    let second = (words.1 & entry.pointee.mask.1) ^ entry.pointee.head.1
    guard first | second == 0 else { return false }
    let length = entry.pointee.spellingLength
    guard _slowPath(length > KeyTable.headLength) else { return true }
    let spelling = Bytes(start: keys.spellings.base + entry.pointee.spellingStart, count: length)
    return start + length <= lexer.count && spelling.equals(lexer.bytes(start, start + length))
  }

  /// Nil for a key that the tree lacks.
  @inline(never) private mutating func learnKey(_ start: Int, _ end: Int, of parent: Int, after previous: Int) -> Int? {
    // Until a table's first keys are known, every key comes here.
    guard entries[parent].hasChildren, let node = keys.child(of: parent, spelled: start, end, in: lexer) else {
      if !entries[parent].isOneCell { findings.insert(.newKeys) }
      return nil
    }
    if previous == KeyTable.noNode {
      entries[parent].likelyFirst = node
    } else {
      entries[previous].likelyNext = node
    }
    return node
  }

  /// Of a key that is given twice, the last value counts.
  @inline(never) private mutating func forgetEarlierValue(of node: Int) {
    findings.insert(.repeatedKey)
    spans[entries[node].slot] = .absent
    for child in keys.tree.nodes[node].children { forgetEarlierValue(of: child) }
  }

  private mutating func walkElements(at start: Int) throws(Fault) -> Int {
    var nodes = keys.tree.elements[...]
    var item = lexer.firstItem(of: .array, at: start)
    while !item.isPastEnd {
      let end: Int
      if let node = nodes.popFirst() {
        end = try walkValue(of: node, at: item.position, depth: 1)
      } else {
        findings.insert(.newKeys)
        end = try lexer.endOfValue(at: item.position, depth: 1)
      }
      item = try lexer.nextItem(of: .array, after: end)
    }
    return item.position
  }
}
