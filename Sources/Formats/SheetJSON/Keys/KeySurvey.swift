import SheetBase

/// Adds to a tree what some records hold that it has no place for.
struct KeySurvey {
  private struct Member: Hashable {
    let parent: Int
    let key: [UInt8]
  }

  /// An object with more different keys than this has keys that are data.
  static let mostKeys: Int = 100
  /// An object that lies deeper is one cell.
  static let mostLevels: Int = 16
  /// Keys that turn out to be data have had nodes by then, so there may be more nodes than columns.
  private static let mostNodes: Int = Limit.columns * 4

  private(set) var tree: KeyTree
  private let lexer: Lexer
  /// The nodes below this one were there before, and cannot be taken back.
  private let firstNewNode: Int
  private var members: [Member: Int] = [:]
  /// Where each new node was first seen.
  private var firstSeen: [Int: Int] = [:]
  /// Where each node first had a value that only a column of its own can show.
  private var firstValue: [Int: Int] = [:]
  private let scratch: Buffer<UInt8> = Buffer()

  init(_ tree: KeyTree, lexer: Lexer) {
    self.tree = tree
    self.lexer = lexer
    firstNewNode = tree.nodes.count
    for (parent, node) in tree.nodes.enumerated() {
      for child in node.children { members[Member(parent: parent, key: tree.nodes[child].key)] = child }
    }
  }

  var isOverLimit: Bool {
    tree.nodes.count > Self.mostNodes
      || max(tree.nodes[KeyTree.record].children.count, tree.elements.count) > Limit.columns
  }

  mutating func add(_ record: Record) throws(Fault) {
    let first = lexer[record.start]
    if record.isStrayLine {
      noteValue(of: KeyTree.strayLine, at: record.start)
    } else if first == "{" {
      _ = try addMembers(of: KeyTree.record, at: record.start)
    } else if first == "[", tree.spreadsArrays {
      try addElements(at: record.start)
    } else {
      _ = try addValue(of: KeyTree.plainValue, at: record.start)
    }
  }

  mutating func addKeysOfRecords() { noteValue(of: KeyTree.keyOfRecord, at: 0) }

  mutating func addElements(upTo count: Int, at position: Int) {
    while tree.elements.count < count { tree.elements.append(addNode(KeyTree.Node(isOneCell: true), position)) }
  }

  /// The first columns are grouped by their objects. Those that join later come in the order of the file.
  mutating func finish() -> KeyTree {
    let keyed = descendants(of: KeyTree.record) + tree.elements
    var added = keyed.filter { firstValue[$0] != nil || tree.nodes[$0].children.isEmpty }
    added += [KeyTree.plainValue, KeyTree.strayLine].filter { firstValue[$0] != nil }
    // Records that are all null or empty are still rows, and need a column to be shown in.
    if added.isEmpty, tree.columns.isEmpty { added = [KeyTree.plainValue] }
    if firstValue[KeyTree.keyOfRecord] != nil { added.insert(KeyTree.keyOfRecord, at: 0) }
    added.removeAll { tree.nodes[$0].column != nil }
    if !tree.columns.isEmpty { added.sort { origin(of: $0) < origin(of: $1) } }
    for node in added {
      tree.nodes[node].column = tree.columns.count
      tree.columns.append(node)
    }
    tree.version += 1
    return tree
  }

  private func origin(of node: Int) -> Int { firstSeen[node] ?? firstValue[node] ?? 0 }

  private func descendants(of node: Int) -> [Int] { tree.nodes[node].children.flatMap { [$0] + descendants(of: $0) } }

  private mutating func noteValue(of node: Int, at position: Int) {
    if tree.nodes[node].column == nil, firstValue[node] == nil { firstValue[node] = position }
  }

  /// Returns the value's end.
  private mutating func addValue(of node: Int, at start: Int) throws(Fault) -> Int {
    if lexer[start] == "{", !tree.nodes[node].isOneCell { return try addMembers(of: node, at: start) }
    if lexer[start] != "n" { noteValue(of: node, at: start) }
    return try lexer.endOfValue(at: start)
  }

  private mutating func addMembers(of parent: Int, at start: Int) throws(Fault) -> Int {
    var item = lexer.firstItem(of: .object, at: start)
    var place = 0
    while !item.isPastEnd {
      let keyEnd = try lexer.endOfKey(at: item.position)
      let key = lexer.text(ofString: item.position, keyEnd, scratch: scratch)
      guard
        let node = child(of: parent, key: key, likelyPlace: place) ?? addKey(Array(key), to: parent, at: item.position)
      else { return try lexer.endOfValue(at: start) }
      place += 1
      let end = try addValue(of: node, at: lexer.startOfValue(afterKey: keyEnd))
      item = try lexer.nextItem(of: .object, after: end)
    }
    return item.position
  }

  private func child(of parent: Int, key: Bytes, likelyPlace: Int) -> Int? {
    let likely = tree.nodes[parent].children[ifPresent: likelyPlace]
    if let likely, tree.nodes[likely].key.withUnsafeBufferPointer(key.equals) { return likely }
    return members[Member(parent: parent, key: Array(key))]
  }

  /// Nil where `parent` can take no more keys.
  private mutating func addKey(_ key: [UInt8], to parent: Int, at position: Int) -> Int? {
    guard !isOverLimit else { return nil }
    guard parent == KeyTree.record || tree.nodes[parent].children.count < Self.mostKeys else {
      makeOneCell(parent)
      noteValue(of: parent, at: position)
      return nil
    }
    let level = tree.nodes[parent].level + 1
    let node = addNode(
      KeyTree.Node(key: key, parent: parent, level: level, isOneCell: level == Self.mostLevels), position)
    tree.nodes[parent].children.append(node)
    members[Member(parent: parent, key: key)] = node
    return node
  }

  private mutating func addNode(_ node: KeyTree.Node, _ position: Int) -> Int {
    firstSeen[tree.nodes.count] = position
    tree.nodes.append(node)
    return tree.nodes.count - 1
  }

  /// The columns that it has had for long stay, but gain no more beside or below them.
  private mutating func makeOneCell(_ node: Int) {
    tree.nodes[node].isOneCell = true
    firstValue[node] = nil
    tree.nodes[node].children.removeAll { [firstNewNode] in $0 >= firstNewNode }
    for child in tree.nodes[node].children { makeOneCell(child) }
  }

  private mutating func addElements(at start: Int) throws(Fault) {
    var item = lexer.firstItem(of: .array, at: start)
    var index = 0
    while !item.isPastEnd, !isOverLimit {
      index += 1
      addElements(upTo: index, at: item.position)
      item = try lexer.nextItem(of: .array, after: lexer.endOfValue(at: item.position))
    }
  }
}
