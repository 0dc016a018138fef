import CSQLite
import SheetBase
import SheetPlatform
import SheetSQLite
import SheetTable
import SheetWork

/// One SELECT over some files. It runs in the first of them that is a database, and reads the rest as virtual tables.
package struct SQLQuery {
  /// What earlier steps have made, which the query calls `t` in place of its first file.
  package struct Subject {
    let table: any Table
    let unlistedColumns: [ColumnID]

    /// `*` leaves out the `unlistedColumns`, which can still be named.
    package init(_ table: any Table, unlistedColumns: [ColumnID]) {
      self.table = table
      self.unlistedColumns = unlistedColumns
    }
  }

  package struct Answer {
    package let table: any Table
    /// The type rules that named a column of one of its tables, or of its result.
    package let usedTypes: [ReadingOptions.TypeRule]
  }

  /// SQLite's own limit on the columns of a table.
  private static let mostColumns: Int = 2000

  private let text: QueryText
  private let files: [QueryFile]
  private let subject: Subject?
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

  /// Throws for whatever SQLite refuses, and gives what runs the query, once. That returns when the first rows are
  /// there; the rest follow on a thread of the table's own. The type rules of `options` apply to each table that has
  /// their column, and to the result.
  package static func prepare(
    _ text: String, over files: [QueryFile], subject: Subject? = nil, options: ReadingOptions, _ work: WorkHandle
  ) throws -> () throws -> Answer {
    var query = try SQLQuery(text, files: files, subject: subject, options: options, work)
    if let subject { try query.shadowTableAtHome(with: subject) }
    let statement = try query.prepare()
    return { [query] in try query.answer(to: statement) }
  }

  private init(_ text: String, files: [QueryFile], subject: Subject?, options: ReadingOptions, _ work: WorkHandle)
    throws
  {
    self.text = try QueryText(text)
    try work.check()
    self.files = files
    self.subject = subject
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
    if let subject, error.missingTable?.lowercased() == TableNames.subject,
      addedNames.insert(TableNames.subject).inserted
    {
      try register(subject.table, as: TableNames.subject, unlistedColumns: subject.unlistedColumns)
      return true
    }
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
    try register(file.table(at: place.index, work), as: name)
  }

  /// A database's own table would be found before a virtual one of the same name, but not before a temporary view.
  private mutating func shadowTableAtHome(with subject: Subject) throws {
    guard let home, let catalog = files[home].database?.catalog else { return }
    guard catalog.contains(where: { $0.name.lowercased() == TableNames.subject }) else { return }
    let name = "the result so far"
    try register(subject.table, as: name, unlistedColumns: subject.unlistedColumns)
    try connection.run("CREATE TEMP VIEW \(TableNames.subject) AS SELECT * FROM \(name.quotedAsName)")
  }

  private mutating func register(_ source: any Table, as name: String, unlistedColumns: [ColumnID] = []) throws {
    let table = try VirtualTable(
      source, name: name, unlistedColumns: unlistedColumns, types: options.types, doubts: QueryDoubts(text.text),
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

  private func answer(to statement: Statement) throws -> Answer {
    let schema = Schema(origin: .derived, typed: statement.columnNames.map { Column(name: $0) })
    var reading = ReadingOptions()
    reading.nulls = home == nil ? [] : options.nulls
    reading.types = options.types.filter { (try? schema.column(named: $0.column)) != nil }
    var description = TableDescription(origin: Origin(format: "sql"), options: reading)
    description.facts = [Fact("query", "text", text.text)]
    description.longNumbers = findings.longNumbers
    description.notices = { [findings] in findings.notices }
    let table = try ResultTable(of: statement, in: snapshot, description: description, computing: shared.work, work)
    let extent = table.extent
    if extent.rows == 0, let failure = extent.failure { throw failure }
    let usedTypes = reading.types + options.types.filter(findings.hasUsed)
    return Answer(table: try table.shown(in: options.zone, work), usedTypes: usedTypes)
  }
}
