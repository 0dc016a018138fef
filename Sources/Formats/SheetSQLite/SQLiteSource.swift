import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// The tables and views of one database. Each is opened as the last commit before that moment has left it.
package struct SQLiteSource: Source {
  /// The tables of a database of up to so many bytes are copied, after which no writer matters to them.
  private static let largestCopied: Int = 4 << 20
  /// How long the first rows are waited for, before the table is shown without them.
  private static let patience: Double = 0.5

  package let database: Database
  package let catalog: [CatalogEntry]
  package let foreignKeys: [ForeignKey]
  private let description: TableDescription
  /// Whether a table has to outlast its version of the file, to be compared with the next.
  private let keepsCopies: Bool

  init(_ database: Database, opening: Opening) throws {
    self.database = database
    var origin = Origin(format: "sqlite")
    origin.compression = opening.compression
    description = TableDescription(origin: origin, options: opening.options)
    keepsCopies = opening.path != nil && opening.bytes is Spool
    let snapshot = try database.snapshot(opening.work)
    do {
      (catalog, foreignKeys) = try snapshot.reading { connection in
        let entries = try Catalog(connection).entries()
        return (entries, Catalog(connection).foreignKeys(among: entries))
      }
    } catch {
      throw snapshot.shortfall ?? error
    }
  }

  package var entries: [TableEntry] { catalog.map { TableEntry(name: $0.name, isHidden: $0.isInternal) } }

  package var defaultIndex: Int { catalog.indices.min { catalog[$0].rank < catalog[$1].rank } ?? 0 }

  package func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    let snapshot = try database.snapshot(work)
    var description = description
    let computing = WorkHandle(signal: work.signal)
    guard let entry = catalog[ifPresent: index] else {
      return try ResultTable(failure: snapshot.shortfall, in: snapshot, description: description, work)
    }
    description.label = "\(entry.kind.rawValue) '\(entry.name.abridged)'"
    description.facts = Catalog(snapshot.connection).facts(about: entry)
    do {
      let key = try TableKey(of: entry, on: snapshot.connection)
      if let key, let table = try storedTable(entry, key: key, in: snapshot, description: description, work) {
        table.startCounting(signal: work.signal)
        return table
      }
      let query = "SELECT * FROM \(entry.nameInSQL) \(key?.order() ?? "")"
      return try ResultTable(
        of: Statement(query, on: snapshot.connection), in: snapshot, description: description, computing: computing,
        work, deadline: Machine.now + Self.patience)
    } catch let error as SQLiteError {
      let failure = snapshot.shortfall ?? Failure(error, in: description.label, afterRow: 0)
      return try ResultTable(failure: failure, in: snapshot, description: description, work)
    }
  }

  /// Nil where the rows are better copied.
  private func storedTable(
    _ entry: CatalogEntry, key: TableKey, in snapshot: Snapshot, description: TableDescription, _ work: WorkHandle
  ) throws -> StoredTable? {
    guard !keepsCopies, snapshot.size > Self.largestCopied, snapshot.shortfall == nil else { return nil }
    return try StoredTable(
      entry, key: key, in: snapshot, description: description, work, deadline: Machine.now + Self.patience)
  }
}
