import SheetBase
import SheetPlatform
import SheetTable

/// A table under other names. Its blocks and rows are the base's own.
final class RenamedTable: ForwardingTable {
  let base: any Table
  private let paths: [ColumnID: [String]]
  private let renamed: Locked<Schema>

  /// A new name is a path, which is longer than one only for a column in an object.
  init(_ base: any Table, paths: [ColumnID: [String]]) {
    self.base = base
    self.paths = paths
    renamed = Locked(Self.renaming(base.schema, by: paths))
  }

  var schema: Schema {
    let own = base.schema
    return renamed.with { schema in
      if schema.columns.count < own.columns.count { schema = Self.renaming(own, by: paths) }
      return schema
    }
  }

  func row(at index: Int) -> Row? { base.row(at: index) }
  func row(at index: Int, showing columns: [ColumnID]) -> Row? { base.row(at: index, showing: columns) }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    try base.load(rows, into: block, for: request)
  }

  private static func renaming(_ base: Schema, by paths: [ColumnID: [String]]) -> Schema {
    var schema = base
    for (column, path) in paths {
      schema.columns[column.index].name = path.joined(separator: ".")
      schema.columns[column.index].tiers = []
      if base.traits.isTyped { schema.columns[column.index].path = path }
    }
    // A column that comes late may have one of the new names, and then gives way.
    let order = paths.keys.sorted() + schema.columnIDs.filter { paths[$0] == nil }
    for (column, name) in zip(order, ColumnName.madeUnique(order.map { schema[$0].name })) {
      schema.columns[column.index].name = name
    }
    schema.writeNamesIntoHeader(of: paths.keys.sorted(), hadObjects: base.hasObjects)
    return schema
  }
}
