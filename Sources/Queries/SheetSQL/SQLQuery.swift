import CSQLite
import SheetBase
import SheetPlatform
import SheetSQLite
import SheetTable
import SheetWork

/// One SELECT over some files. It runs in the first of them that is a database, and reads the rest as virtual tables.
package struct SQLQuery {
  /// SQLite's own limit on the columns of a table.
  private static let mostColumns: Int = 2000

  private let text: QueryText
  private let files: [QueryFile]
  private let options: ReadingOptions
  /// Which of `files` it runs in.
  private let home: Int?
  private let names: TableNames
  private let snapshot: Snapshot
  private let findings: Findings = Findings()
  private let shared: Module.Shared
  private let work: WorkHandle
  /// Only the tables that the query names are opened, each when SQLite misses it.
  private var addedNames: Set<String> = []
  private var addedColumns: [String] = []
  private var takesNamesAsTexts: Bool = false

  /// Returns once the first rows are there; the rest follow on a thread of the table's own. The type rules of
  /// `options` apply to each table that has their column, and to the result.
  package static func run(_ text: String, over files: [QueryFile], options: ReadingOptions, _ work: WorkHandle) throws
    -> any Table
  {
    var query = try SQLQuery(text, files: files, options: options, work)
    return try query.result(of: query.prepare())
  }

  private init(_ text: String, files: [QueryFile], options: ReadingOptions, _ work: WorkHandle) throws {
    self.text = try QueryText(text)
    self.files = files
    self.options = options
    self.work = work
    home = files.firstIndex { $0.database != nil }
    names = TableNames(of: files, home: home)
    snapshot = try (home.flatMap { files[$0].database?.database } ?? .empty).snapshot(work)
    shared = Module.Shared(WorkHandle(signal: work.signal))
    try connection.run("PRAGMA threads = \(Machine.cores - 1)")
    try SumFunctions.register(on: connection, longNumbers: findings.longNumbers)
    // Else a mistyped "name" would be a text, with no word said.
    connection.set(SQLITE_DBCONFIG_DQS_DML, to: false)
  }

  private var connection: Connection { snapshot.connection }

  private mutating func prepare() throws -> Statement {
    while true {
      try work.check()
      do {
        let statement = try Statement(text.text, on: connection)
        try text.check(statement)
        return statement
      } catch let error as SQLiteError {
        guard try !mend(error) else { continue }
        throw text.explain(error, tables: names.listed, columns: addedColumns + columnsAtHome())
      }
    }
  }

  /// Returns whether there is reason to try again.
  private mutating func mend(_ error: SQLiteError) throws -> Bool {
    if let name = error.missingTable, let place = names[name], addedNames.insert(name).inserted {
      try add(name, for: place)
      return true
    }
    // A view of the database may have its texts in double quotes.
    guard let column = error.missingColumn, !text.quotes(column), !takesNamesAsTexts else { return false }
    takesNamesAsTexts = true
    connection.set(SQLITE_DBCONFIG_DQS_DML, to: true)
    return true
  }

  private mutating func add(_ name: String, for place: TableNames.Place) throws {
    let file = files[place.file]
    if place.file == home {
      guard let entry = file.database?.catalog[ifPresent: place.index] else { return }
      try connection.run("CREATE TEMP VIEW \(name.quotedAsName) AS SELECT * FROM \(entry.nameInSQL)")
      return
    }
    let table = try VirtualTable(
      file.table(at: place.index, work), name: name, types: options.types, doubts: QueryDoubts(text.text),
      findings: findings, work)
    guard table.columnNames.count <= Self.mostColumns else {
      throw Failure("table '\(name.abridged)' is over SQL's limit of \(Self.mostColumns.grouped) columns")
    }
    addedColumns += table.columnNames
    try Module.register(table, on: connection, shared: shared)
  }

  /// Of the database's tables that the query seems to name.
  private func columnsAtHome() -> [String] {
    guard let home, let catalog = files[home].database?.catalog else { return [] }
    let named = catalog.map(\.name).filter(text.mentions) + addedNames.filter { names[$0]?.file == home }.sorted()
    return named.flatMap { (try? Statement("SELECT * FROM \($0.quotedAsName)", on: connection).columnNames) ?? [] }
  }

  private func result(of statement: Statement) throws -> any Table {
    let schema = Schema(origin: .derived, typed: statement.columnNames.map { Column(name: $0) })
    var reading = ReadingOptions()
    reading.nulls = home == nil ? [] : options.nulls
    // A rule that fits no table is kept, and so is refused by name.
    reading.types = options.types.filter { !findings.hasUsed($0) || (try? schema.column(named: $0.column)) != nil }
    var description = TableDescription(origin: Origin(format: "sql"), options: reading)
    description.facts = [Fact("query", "text", text.text)]
    description.longNumbers = findings.longNumbers
    description.notices = { [findings] in findings.notices }
    let table = try ResultTable(of: statement, in: snapshot, description: description, computing: shared.work, work)
    let extent = table.extent
    if extent.rows == 0, let failure = extent.failure { throw failure }
    return table
  }
}
