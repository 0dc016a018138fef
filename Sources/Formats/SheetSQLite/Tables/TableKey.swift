import SheetBase

/// The key that a table's rows are stored by, as pieces of SQL. By it any row is reached without those before it.
struct TableKey: Sendable {
  private struct Part {
    let name: String
    let collation: String
  }

  /// A column may have taken any of them for itself.
  private static let namesOfRowID: [String] = ["rowid", "_rowid_", "oid"]
  private static let collations: [String] = ["binary", "nocase", "rtrim"]

  let isRowID: Bool
  private let parts: [Part]
  private let isDescending: Bool

  /// Nil for a view and a virtual table, and where no single comparison can seek the key.
  init?(of entry: CatalogEntry, on connection: Connection) throws {
    guard entry.kind == .table else { return nil }
    let name = [StoredValue(entry.name)]
    // Only a table WITHOUT ROWID is an index too.
    let primary = try connection.run("SELECT name, coll, \"desc\" FROM pragma_index_xinfo(?, 'main') WHERE key", name)
    isRowID = primary.isEmpty
    isDescending = primary.contains { $0[2].number != 0 }
    if isRowID {
      let taken = try connection.run("SELECT lower(name) FROM pragma_table_xinfo(?, 'main')", name).map { $0[0].string }
      guard let free = Self.namesOfRowID.first(where: { !taken.contains($0) }) else { return nil }
      parts = [Part(name: free, collation: "BINARY")]
    } else {
      let areOrdered = primary.allSatisfy {
        $0[2] == primary[0][2] && Self.collations.contains($0[1].string.lowercased())
      }
      guard areOrdered else { return nil }
      parts = primary.map { Part(name: $0[0].string.quotedAsName, collation: $0[1].string.quotedAsName) }
    }
  }

  var columns: String { parts.map(\.name).joined(separator: ", ") }

  func order(backwards: Bool = false) -> String {
    let direction = isDescending == backwards ? "ASC" : "DESC"
    let terms = parts.map { isRowID ? "\($0.name) \(direction)" : "\($0.name) COLLATE \($0.collation) \(direction)" }
    return "ORDER BY " + terms.joined(separator: ", ")
  }

  /// The rows from a key on. Its parameters are that key's values, how many rows to give, and how many to pass first.
  func seeking(backwards: Bool = false) -> String {
    let comparison = isDescending == backwards ? ">=" : "<="
    let parameters = parts.map { "? COLLATE \($0.collation)" }.joined(separator: ", ")
    return "WHERE (\(columns)) \(comparison) (\(parameters)) \(order(backwards: backwards)) LIMIT ? OFFSET ?"
  }
}
