import SheetArrow
import SheetBase
import SheetColumns
import SheetPlatform

/// Makes fields of the footer's list of elements.
struct FieldBuilder {
  /// An element with its children, but for groups that hold no leaf.
  private struct Node {
    var element: SchemaElement
    var levels: Levels
    var leaf: Leaf?
    var children: [Node] = []

    var isRepeated: Bool { element.repetition == .repeated }
  }

  private var rest: ArraySlice<SchemaElement>
  private let marksText: Bool
  private var leafCount: Int = 0

  /// The fields of a row.
  static func fields(of elements: [SchemaElement], meantAs arrow: [ArrowField]) throws -> [Field] {
    guard let root = elements.first else { throw Failure("it has no schema") }
    var builder = FieldBuilder(rest: elements.dropFirst(), marksText: elements.contains { $0.annotation == .string })
    return try builder.children(of: root, meantAs: arrow, levels: Levels(), depth: 1).map(field)
  }

  private mutating func children(of parent: SchemaElement, meantAs arrow: [ArrowField], levels: Levels, depth: Int)
    throws -> [Node]
  {
    guard depth <= Limit.depth else { throw Failure("its fields are nested over the limit of \(Limit.depth) levels") }
    var nodes: [Node] = []
    for place in 0..<parent.childCount {
      guard let element = rest.popFirst() else { throw Failure("its schema lacks some fields") }
      var node = Node(element: element, levels: levels.entering(element.repetition))
      // The two have their own names for the parts of a list or a map.
      let field = arrow[ifPresent: place].flatMap { $0.name == element.name || node.levels.repetition > 0 ? $0 : nil }
      if let storage = element.type {
        node.leaf = try nextLeaf(element, storage: storage, levels: node.levels, meantAs: field)
      } else {
        let members = field?.storedChildren ?? []
        node.children = try children(of: element, meantAs: members, levels: node.levels, depth: depth + 1)
      }
      if node.leaf != nil || !node.children.isEmpty { nodes.append(node) }
    }
    return nodes
  }

  private mutating func nextLeaf(
    _ element: SchemaElement, storage: PhysicalType, levels: Levels, meantAs field: ArrowField?
  ) throws -> Leaf {
    guard leafCount < Limit.columns else { throw Failure("it is over the limit of \(Limit.columns.grouped) columns") }
    defer { leafCount += 1 }
    return try Leaf(element, storage: storage, index: leafCount, levels: levels, meantAs: field, marksText: marksText)
  }

  /// A repeated field outside a list or a map is itself a list, which is never null.
  private static func field(_ node: Node) -> Field {
    guard node.isRepeated else { return single(node) }
    let shape: Field.Shape = .list(single(node), node.levels)
    return Field(name: node.element.name, shape: shape, definition: node.levels.definition - 1)
  }

  /// One occurrence of the node.
  private static func single(_ node: Node) -> Field {
    Field(name: node.element.name, shape: shape(of: node), definition: node.levels.definition)
  }

  private static func shape(of node: Node) -> Field.Shape {
    if let leaf = node.leaf { return .value(leaf) }
    let inner = node.children[0]
    let annotation = node.element.annotation
    let isCollection = node.children.count == 1 && inner.isRepeated && (annotation == .list || annotation == .map)
    guard isCollection else { return .object(node.children.map(field)) }
    if annotation == .map, inner.children.count == 2 {
      return .map(key: field(inner.children[0]), value: field(inner.children[1]), inner.levels)
    }
    // A map without values is a list of its keys.
    return .list(isWrapper(inner, in: node) ? field(inner.children[0]) : single(inner), inner.levels)
  }

  /// Whether a list's repeated group only holds the element. For older writers, it is the element.
  private static func isWrapper(_ inner: Node, in list: Node) -> Bool {
    let namesOfElements = ["array", list.element.name + "_tuple"]
    return inner.children.count == 1 && !inner.children[0].isRepeated && !namesOfElements.contains(inner.element.name)
  }
}
