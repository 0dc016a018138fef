import SheetBase

/// The keys that the records have had so far, and which of them are columns. It only ever grows.
struct KeyTree: Sendable {
  struct Node: Sendable {
    var key: [UInt8] = []
    /// The object that it lies in. Nil for the record, and for the nodes that stand for no key.
    var parent: Int?
    /// How many keys lead to it.
    var level: Int = 0
    /// In the order first seen.
    var children: [Int] = []
    /// A key that has held only objects and nulls needs none, since its children show them. Where there is
    /// one, it shows the objects too, so that it is empty only where the key is.
    var column: Int?
    /// Its objects add no keys.
    var isOneCell: Bool = false
  }

  /// The node of a record that is an object.
  static var record: Int { 0 }
  /// The node of a record that is neither an object, nor an array whose elements are cells.
  static var plainValue: Int { 1 }
  /// The node of a line that is not JSON.
  static var strayLine: Int { 2 }
  /// The node of the key under which an object holds the record.
  static var keyOfRecord: Int { 3 }

  var nodes: [Node] = [Node(), Node(isOneCell: true), Node(), Node()]
  /// The nodes of the elements of records that are arrays.
  var elements: [Int] = []
  /// Each column's node.
  var columns: [Int] = []
  /// Whether the elements of a record that is an array are its cells.
  let spreadsArrays: Bool
  /// Tells it from what it has grown from.
  var version: Int = 0

  /// The objects that `node` lies in, innermost first, without the record.
  func ancestors(of node: Int) -> [Int] {
    guard let parent = nodes[node].parent, parent != Self.record else { return [] }
    return [parent] + ancestors(of: parent)
  }

  /// Empty for a node that stands for no key.
  func path(of node: Int) -> [String] {
    guard let parent = nodes[node].parent else { return [] }
    return path(of: parent) + [String(decoding: nodes[node].key, as: UTF8.self)]
  }
}
