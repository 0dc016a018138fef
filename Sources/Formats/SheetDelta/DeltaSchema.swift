import SheetBase
import SheetJSON
import SheetPlatform
import SheetTable
import SheetValues

/// The columns that a table's log declares. As in Parquet, each field of a struct is one.
package struct DeltaSchema: Sendable {
  package struct Field: Sendable {
    package fileprivate(set) var column: Column
    /// As in `decimal(10,2)`.
    package let typeName: String
    /// Whether its values are in the log, and not in the data files.
    package let isPartition: Bool
    /// Under column mapping, files keep the names that their columns had at first.
    let storedPath: [String]
  }

  private static let kinds: [Substring: ValueType.Kind] = [
    "byte": .number, "short": .number, "integer": .number, "long": .number, "float": .number, "double": .number,
    "decimal": .number, "boolean": .boolean, "date": .date, "timestamp": .date, "timestamp_ntz": .date,
  ]

  package private(set) var fields: [Field] = []
  private let isMapped: Bool
  private let partitionNames: Set<String>

  init(_ metadata: JSON, mayMapColumns: Bool) throws {
    let mode = mayMapColumns ? metadata["configuration"]?["delta.columnMapping.mode"]?.string?.lowercased() : nil
    isMapped = mode == "name"
    guard isMapped || mode ?? "none" == "none" else {
      throw Failure("this Delta table has column mapping by \(mode?.abridged ?? ""), which is not supported")
    }
    partitionNames = Set(metadata["partitionColumns"]?.elements.compactMap { $0.string?.lowercased() } ?? [])
    guard let root = metadata["schemaString"]?.string?.withBytes(JSON.init(parsing:)), root["fields"] != nil else {
      throw Self.damage
    }
    try addFields(of: root, path: [], storedPath: [])
    let unique = Schema(origin: .derived, typed: fields.map(\.column)).columns
    for index in fields.indices { fields[index].column = unique[index] }
  }

  private static var damage: Failure { Failure("its Delta log is damaged: the schema cannot be read") }

  private mutating func addFields(of parent: JSON, path: [String], storedPath: [String]) throws {
    for field in parent["fields"]?.elements ?? [] {
      guard let name = field["name"]?.string, let type = field["type"] else { throw Self.damage }
      guard let typeName = type.string ?? type["type"]?.string else { throw Self.damage }
      let stored = storedPath + [storedName(of: field) ?? name]
      guard typeName != "struct" else {
        try addFields(of: type, path: path + [name], storedPath: stored)
        continue
      }
      try checkReadable(type, ofColumn: name)
      guard fields.count < Limit.columns else { throw Failure("it has over \(Limit.columns.grouped) columns") }
      let kind = Self.kinds[typeName.prefix { $0 != "(" }] ?? .text
      let isPartition = path.isEmpty && partitionNames.contains(name.lowercased())
      let column = Column(path: path + [name], guess: TypeGuess(ValueType(kind), basis: .given))
      fields.append(Field(column: column, typeName: typeName, isPartition: isPartition, storedPath: stored))
    }
  }

  private func storedName(of field: JSON) -> String? {
    isMapped ? field["metadata"]?["delta.columnMapping.physicalName"]?.string : nil
  }

  /// A list or a map is one cell, whose text has the names that the file has.
  private func checkReadable(_ type: JSON, ofColumn column: String) throws {
    guard type.string != "variant" else {
      throw Failure("this Delta table has a column of variants, '\(column.abridged)', which is not supported")
    }
    let members = type["fields"]?.elements ?? []
    guard members.allSatisfy({ storedName(of: $0) ?? $0["name"]?.string == $0["name"]?.string }) else {
      throw Failure(
        "this Delta table has column mapping inside the list or map '\(column.abridged)', which is not supported")
    }
    let inner = [type["elementType"], type["keyType"], type["valueType"]] + members.map { $0["type"] }
    for case let part? in inner { try checkReadable(part, ofColumn: column) }
  }
}
