import SheetBase
import SheetColumns
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// Writes a relation as Parquet or Arrow. A first pass finds each column's type, so that no value is lost to a guess.
struct ColumnarExport: Sendable {
  /// A column, or an object that some lie in.
  private struct Node: Sendable {
    var field: ColumnField
    /// The first within it, for an object.
    let column: ColumnID
    var children: [Node] = []

    var columns: [ColumnID] { children.isEmpty ? [column] : children.flatMap(\.columns) }
  }

  private let export: Export
  private let columns: [ColumnID]
  private var nodes: [Node] = []
  private let isTyped: Bool

  init(_ export: Export, _ work: WorkHandle) throws {
    self.export = export
    let relation = export.relation
    isTyped = relation.table.schema.traits.isTyped
    // A long row may add columns.
    if export.columns == nil, !isTyped { try relation.table.wait(forRows: .max, work) }
    columns = try export.columns ?? Self.allColumns(of: relation, work)
    guard !columns.isEmpty else {
      throw Failure("a table with no columns cannot be written as \(export.format.rawValue)")
    }
    let surveys = try survey(work)
    let schema = relation.table.schema
    var notices: [Notice] = []
    let names = ColumnName.madeUnique(columns.map { schema[$0].name })
    let paths = columns.map { schema[$0].path }
    // A key that is a value in one record and an object in another cannot be both here.
    let objects = Set(paths.flatMap { path in path.indices.dropFirst().map { Array(path[..<$0]) } })
    let isNested =
      !objects.isEmpty && objects.isDisjoint(with: paths)
      && Set(paths.filter { !$0.isEmpty }).count == paths.count { !$0.isEmpty }
    let leaves = columns.indices.map { index in
      let (id, path) = (columns[index], isNested && !paths[index].isEmpty ? paths[index] : [names[index]])
      var (field, reason) = surveys[index].field(
        named: path[path.count - 1], for: schema[id], type: relation.types[id], zone: schema.zone)
      field.metadata["label"] = schema[id].label
      if let reason { notices.append(Notice("\(schema[id].name.abridged) is written as text, since \(reason)")) }
      return (objects: path.dropLast(), node: Node(field: field, column: id))
    }
    nodes = Self.nest(leaves)
    export.tell(notices)
  }

  func write<File: ColumnFile>(as _: File.Type, _ work: WorkHandle, to emit: @escaping @Sendable (Bytes) throws -> Void)
    throws
  {
    let groups = try RowGroups(File(nodes.map(\.field)), fields: nodes.map(\.field), emit: emit)
    let rounded = RoundedCells(export.roundedColumns)
    let table = export.relation.asTable(withFooter: false)
    try Scan(table, columns: columns, work).inOrder {
      Dictionary(columns.map { ($0, ValueVector($0, type: export.relation.types[$0])) }) { first, _ in first }
    } make: { vectors, block in
      nodes.map { node in
        let array = ColumnArray(node.field)
        fill(array, of: node, level: 0, block) { id in
          vectors[id].map { ArrayFiller(vector: $0.decode(block), block: block, isTyped: isTyped, rounded: rounded) }
        }
        return array
      }
    } take: { _, arrays in
      if let arrays { groups.add(arrays) }
    } between: {
      try groups.encodeWaiting()
    }
    try groups.finish()
  }

  private static func allColumns(of relation: Relation, _ work: WorkHandle) throws -> [ColumnID] {
    let table = relation.table
    if table.extent.columns > table.schema.columns.count { try table.findAllColumns(work) }
    return (0..<max(table.extent.columns, table.schema.columns.count)).map(ColumnID.init)
  }

  private func survey(_ work: WorkHandle) throws -> [ColumnSurvey] {
    let relation = export.relation
    let places = columns.indices.filter { isTyped || relation.types[columns[$0]].kind != .text }
    let surveys = Locked(columns.map { _ in ColumnSurvey() })
    guard !places.isEmpty else { return surveys.current }
    try Scan(relation.table, columns: places.map { columns[$0] }, only: relation.kept, work).inOrder {
      places.map { ValueVector(columns[$0], type: relation.types[columns[$0]]) }
    } make: { vectors, block in
      let first = block.firstRow
      if let kept = relation.kept { block.keepRows(from: first) { kept.contains(first + $0) } }
      return vectors.map { ColumnSurvey(of: $0.decode(block), in: block, isTyped: isTyped) }
    } take: { _, found in
      surveys.with { for (place, more) in zip(places, found ?? []) { $0[place].add(more) } }
    }
    return surveys.current
  }

  private static func nest(_ leaves: [(objects: ArraySlice<String>, node: Node)]) -> [Node] {
    let byObject = Dictionary(grouping: leaves) { $0.objects.first }
    var seen: Set<String> = []
    return leaves.compactMap { objects, node in
      guard let name = objects.first else { return node }
      guard seen.insert(name).inserted else { return nil }
      let children = nest((byObject[name] ?? []).map { ($0.objects.dropFirst(), $0.node) })
      return Node(
        field: ColumnField(name, .object, children: children.map(\.field)), column: node.column, children: children)
    }
  }

  private func fill(
    _ array: ColumnArray, of node: Node, level: Int, _ block: Block, by filler: (ColumnID) -> ArrayFiller?
  ) {
    guard !node.children.isEmpty else {
      filler(node.column)?.fill(array)
      return
    }
    for (child, inner) in zip(array.children, node.children) {
      fill(child, of: inner, level: level + 1, block, by: filler)
    }
    let inner = node.columns
    for row in 0..<block.count {
      array.isPresent.append(
        !isTyped || inner.contains { block.form(row, $0.index).hasValue || block.form(row, $0.index).depth > level })
    }
  }
}
