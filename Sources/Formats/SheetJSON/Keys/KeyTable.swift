import SheetBase

/// A `KeyTree` laid out for one thread's loop over records. It learns which key follows which.
final class KeyTable {
  struct Entry: BitwiseCopyable {
    /// The start of the key in its quotes, and which bytes of that count. As they are here, nothing matches.
    var head: (UInt64, UInt64) = (1, 1)
    var mask: (UInt64, UInt64) = (0, 0)
    /// Where `spellings` has the key in its quotes.
    var spellingStart: Int = 0
    var spellingLength: Int = 0
    var parent: Int = KeyTable.noNode
    /// The key that came first in its object last time, and the key that came after it.
    var likelyFirst: Int = KeyTree.record
    var likelyNext: Int = KeyTree.record
    /// The serial number of the last record that had it.
    var lastRecord: Int = 0
    /// Its place in a row of spans.
    var slot: Int = KeyTable.unusedSlot
    /// Whether any value that is not an object has a cell to go to.
    var takesValues: Bool = false
    var hasChildren: Bool = false
    var isOneCell: Bool = false
  }

  static var noNode: Int { -1 }
  /// Takes the values that nobody has asked for, which spares the loop a branch.
  static var unusedSlot: Int { 0 }
  static var headLength: Int { 16 }

  let tree: KeyTree
  /// By node.
  let entries: Buffer<Entry>
  let spellings: Buffer<UInt8> = Buffer()
  /// Counts the records that have been walked.
  var serial: Int = 0
  private(set) var slotCount: Int = 1
  private var columns: [Int] = []
  private var selectedNodes: [Int] = []
  /// Nodes by their parent and key.
  private let nodes: HashTable
  private let scratch: Buffer<UInt8> = Buffer()

  init(_ tree: KeyTree) {
    self.tree = tree
    entries = Buffer(repeating: Entry(), count: tree.nodes.count)
    nodes = HashTable(expecting: tree.nodes.count)
    for (index, node) in tree.nodes.enumerated() {
      entries[index].takesValues = node.column != nil || tree.ancestors(of: index).contains { tree.nodes[$0].isOneCell }
      entries[index].hasChildren = !node.children.isEmpty
      entries[index].isOneCell = node.isOneCell
      for child in node.children { enter(child, under: index) }
    }
  }

  /// Gives a slot to each of these columns, and to the objects that they lie in.
  func select(_ wanted: [Int]) {
    guard wanted != columns else { return }
    columns = wanted
    for node in selectedNodes { entries[node].slot = Self.unusedSlot }
    selectedNodes = []
    slotCount = 1
    for column in wanted {
      let own = tree.columns[column]
      for node in [own] + tree.ancestors(of: own) where entries[node].slot == Self.unusedSlot {
        entries[node].slot = slotCount
        selectedNodes.append(node)
        slotCount += 1
      }
    }
  }

  /// Whether a record since the one with the number `serial` may have had a cell in `column`.
  func hasMet(_ column: Int, since serial: Int) -> Bool {
    var node = tree.columns[column]
    while entries[node].parent != Self.noNode, entries[node].parent != KeyTree.record { node = entries[node].parent }
    // A walk notes only the keys of objects.
    return entries[node].parent == Self.noNode || entries[node].lastRecord > serial
  }

  /// The node of the key that `lexer` has from `start` to `end`.
  func child(of parent: Int, spelled start: Int, _ end: Int, in lexer: Lexer) -> Int? {
    find(lexer.text(ofString: start, end, scratch: scratch), under: parent).entry
  }

  private func find(_ key: Bytes, under parent: Int) -> HashTable.Found {
    nodes.finder.find(key.hash(seed: UInt64(parent))) { entries[$0].parent == parent && self.key(of: $0).equals(key) }
  }

  private func key(of node: Int) -> Bytes {
    let start = entries[node].spellingStart
    return spellings.contents.part(start + 1, start + entries[node].spellingLength - 1)
  }

  private func enter(_ node: Int, under parent: Int) {
    let start = spellings.count
    spellings.append(.doubleQuote)
    tree.nodes[node].key.withUnsafeBufferPointer { spellings.append($0) }
    spellings.append(.doubleQuote)
    entries[node].parent = parent
    entries[node].spellingStart = start
    entries[node].spellingLength = spellings.count - start
    nodes.put(node, hash: key(of: node).hash(seed: UInt64(parent)), at: find(key(of: node), under: parent))
    let needsEscapes = key(of: node).contains { $0 < .space || $0 == .doubleQuote || $0 == .backslash }
    guard !needsEscapes else { return }
    let head = spellings.contents.part(start, min(spellings.count, start + Self.headLength))
    entries[node].head = head.paddedWords
    scratch.count = 0
    scratch.append(.max, times: head.count)
    entries[node].mask = scratch.contents.paddedWords
  }
}
