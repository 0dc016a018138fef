import SheetBase
import SheetPlatform
import SheetTable

/// A Parquet file that belongs to a table, with what the log says of it.
package struct DeltaFile: Sendable {
  package let path: String
  /// By the column's name. Empty for a null.
  package let partitionValues: [(name: String, value: String)]
  private let deletions: DeletionVector?
  private let folder: TableFolder
  private let schema: DeltaSchema

  init(_ file: LogReplay.LiveFile, in folder: TableFolder, schema: DeltaSchema) throws {
    path = try folder.path(of: file.path)
    let stated = file.partitionValues?.members ?? []
    partitionValues = schema.fields.filter(\.isPartition).map { field in
      let value = stated.first { $0.0.lowercased() == field.storedPath[0].lowercased() }?.1
      return (field.column.name, value?.string ?? "")
    }
    deletions = file.deletions
    self.folder = folder
    self.schema = schema
  }

  /// What the table has of it. `stored` is the file as it is.
  package func table(from stored: any Table) throws -> any Table {
    guard stored.schema.origin.format == "parquet" else { throw Failure("it is no Parquet file") }
    let rows = try KeptRows(count: stored.extent.rows, deleted: deletions?.rows(in: folder) ?? [])
    return DeltaFileTable(stored, fields: schema.fields.filter { !$0.isPartition }, rows: rows)
  }
}
