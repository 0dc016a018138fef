import SheetBase
import SheetTable

/// A table or a view, as its database lists it.
package struct CatalogEntry: Sendable {
  enum Kind: String {
    case table, view
    case virtualTable = "virtual table"
  }

  package let name: String
  let kind: Kind
  /// Whether SQLite or a virtual table keeps it for its own use.
  fileprivate(set) var isInternal: Bool

  package var nameInSQL: String { "main." + name.quotedAsName }

  /// Where it stands among those that could be opened first.
  var rank: Int {
    guard !isInternal else { return .max }
    return [Kind.table, .view, .virtualTable].firstIndex(of: kind) ?? .max
  }
}

/// What a database says about its tables.
package struct Catalog {
  /// What the tables of SQLite's own modules are called, after their virtual table's name and an underscore.
  private static let shadowSuffixes: Set<Substring> = [
    "config", "content", "data", "docsize", "idx", "node", "parent", "rowid", "segdir", "segments", "stat",
  ]

  private let connection: Connection

  package init(_ connection: Connection) { self.connection = connection }

  /// In the order in which they were made.
  package func entries() throws -> [CatalogEntry] {
    let rows = try connection.run(
      "SELECT name, type, rootpage FROM main.sqlite_master WHERE type IN ('table', 'view') ORDER BY rowid")
    var entries = rows.map { row in
      let kindOfTable: CatalogEntry.Kind = (row[2].number ?? 0) == 0 ? .virtualTable : .table
      let name = row[0].string
      return CatalogEntry(
        name: name, kind: row[1].string == "view" ? .view : kindOfTable, isInternal: name.hasPrefix("sqlite_"))
    }
    let owners = Set(entries.filter { $0.kind == .virtualTable }.map { $0.name[...] })
    for (index, entry) in entries.enumerated() {
      guard let cut = entry.name.lastIndex(of: "_"), owners.contains(entry.name[..<cut]) else { continue }
      if Self.shadowSuffixes.contains(entry.name[cut...].dropFirst()) { entries[index].isInternal = true }
    }
    return entries
  }

  /// One whose parent is missing is left out. One that names no columns of its parent means the primary key.
  func foreignKeys(among entries: [CatalogEntry]) -> [ForeignKey] {
    let query = """
      SELECT child.name, key.id, key."table", key."from", coalesce(
        key."to", (SELECT name FROM pragma_table_info(key."table", 'main') WHERE pk = key.seq + 1), '')
      FROM main.sqlite_master AS child, pragma_foreign_key_list(child.name, 'main') AS key
      WHERE child.type = 'table' AND child.rootpage > 0 AND child.sql LIKE '%references%'
      ORDER BY child.rowid, key.id DESC, key.seq
      """
    let rows = ((try? connection.run(query)) ?? []).map { $0.map(\.string) }
    let names = Dictionary(entries.map { ($0.name.lowercased(), $0.name) }) { first, _ in first }
    var keys: [ForeignKey] = []
    var rest = rows[...]
    while let first = rest.first {
      let pairs = rest.prefix { $0.prefix(2) == first.prefix(2) }
      rest = rest.dropFirst(pairs.count)
      guard let parent = names[first[2].lowercased()], pairs.allSatisfy({ !$0[4].isEmpty }) else { continue }
      keys.append(
        ForeignKey(
          child: ForeignKey.End(table: first[0], columns: pairs.map { $0[3] }),
          parent: ForeignKey.End(table: parent, columns: pairs.map { $0[4] })))
    }
    return keys
  }

  /// Whatever cannot be read is left out.
  func facts(about entry: CatalogEntry) -> [Fact] {
    let definitions = "SELECT name, sql FROM main.sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND type"
    let lists: KeyValuePairs<String, String> = [
      entry.kind.rawValue: "\(definitions) IN ('table', 'view')",
      "column": """
      SELECT name, trim(type || iif("notnull", ' NOT NULL', '') || iif(pk, ' PRIMARY KEY', '')
        || coalesce(' DEFAULT ' || dflt_value, '') || iif(hidden > 1, ' GENERATED', ''))
      FROM pragma_table_xinfo(?, 'main') WHERE hidden <> 1
      """,
      "index": """
      SELECT list.name, coalesce(
        (SELECT sql FROM main.sqlite_master WHERE type = 'index' AND name = list.name),
        (SELECT 'UNIQUE (' || group_concat(name, ', ') || ')' FROM pragma_index_info(list.name, 'main')))
      FROM pragma_index_list(?, 'main') AS list
      """,
      "foreign key": """
      SELECT group_concat("from", ', '), "table" || coalesce(' (' || group_concat("to", ', ') || ')', '')
      FROM pragma_foreign_key_list(?, 'main') GROUP BY id
      """,
      "trigger": "\(definitions) = 'trigger'",
    ]
    let ofTable = lists.flatMap { topic, query in
      let rows = (try? connection.run(query, [StoredValue(entry.name)])) ?? []
      return rows.map { Fact(topic, $0[0].string, $0[1].string) }
    }
    return ofTable + ["encoding", "page_size", "page_count", "user_version", "application_id"].compactMap(setting)
  }

  private func setting(_ name: String) -> Fact? {
    guard let value = try? connection.run("PRAGMA main.\(name)").first?.first else { return nil }
    return Fact("database", name.replacing("_", with: " "), value.string)
  }
}
