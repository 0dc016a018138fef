import CSQLite
import SheetBase
import SheetPlatform
import SheetSQLite
import SheetTable
import SheetWork

/// One attempt at a query: a connection, with the tables and functions that the query names, and its statement.
///
/// SQLite is given no threads. With them its sorts are not stable, and `first` or `group_concat` would go by chance.
final class PreparedQuery {
  /// SQLite's own limit on the columns of a table.
  private static let mostColumns: Int = 2000

  /// Only those that the query names are opened, each when SQLite misses it.
  private(set) var tables: [VirtualTable] = []
  private let query: SQLQuery
  /// By the tables' names, from an earlier attempt.
  private let known: [String: VerifiedTypes]
  /// Which of the files it runs in.
  private let home: Int?
  private let names: TableNames
  private let snapshot: Snapshot
  private let findings: Findings = Findings()
  private let functions: OwnFunctions
  private let shared: Module.Shared
  private var statement: Statement?
  /// Those of the query as it was typed.
  private var columnNames: [String] = []
  private var addedNames: Set<String> = []
  private var addedFunctions: Set<String> = []
  private var takesNamesAsTexts: Bool = false

  init(_ query: SQLQuery, known: [String: VerifiedTypes]) throws {
    try query.work.check()
    self.query = query
    self.known = known
    home = query.files.firstIndex { $0.database != nil }
    names = TableNames(of: query.files, home: home)
    snapshot = try (home.flatMap { query.files[$0].database?.database } ?? .empty).snapshot(query.work)
    shared = Module.Shared(WorkHandle(signal: query.work.signal))
    functions = OwnFunctions(
      connection: snapshot.connection, longNumbers: findings.longNumbers, matching: query.matching,
      zone: query.options.zone)
    try functions.defineBasics()
    // Else a mistyped "name" would be a text, with no word said.
    connection.set(SQLITE_DBCONFIG_DQS_DML, to: false)
    if let subject = query.subject { try shadowTableAtHome(with: subject) }
    let typed = try prepareAsTyped()
    columnNames = typed.columnNames
    let isOfOneDatabase = home != nil && tables.isEmpty
    statement = isOfOneDatabase ? typed : try prepareByValues()
  }

  private var connection: Connection { snapshot.connection }

  func stop() { shared.work.stop() }

  /// Call it once.
  func answer() throws -> SQLQuery.Answer {
    guard let statement = statement.take() else { throw WorkHandle.Stopped() }
    let options = query.options
    let columns = resultColumns()
    let schema = Schema(origin: .derived, typed: columns)
    var reading = ReadingOptions()
    reading.nulls = home == nil ? [] : options.nulls
    reading.types = options.types.filter { (try? schema.column(named: $0.column)) != nil }
    var description = TableDescription(origin: Origin(format: "sql"), options: reading)
    description.columns = columns
    description.facts = [Fact("query", "text", query.text.text)]
    description.longNumbers = findings.longNumbers
    description.notices = { [findings] in findings.notices }
    let table = try ResultTable(
      of: statement, in: snapshot, description: description, computing: shared.work, query.work)
    let extent = table.extent
    if extent.rows == 0, let failure = extent.failure { throw failure }
    let usedTypes = reading.types + options.types.filter(findings.hasUsed)
    return SQLQuery.Answer(table: try table.shown(in: options.zone, query.work), usedTypes: usedTypes)
  }

  /// One that has the name of a member of an object lies in that object again.
  private func resultColumns() -> [Column] {
    let members = tables.flatMap(\.known.types.schema.columns).filter { $0.path.count > 1 }
    let paths = Dictionary(members.map { ($0.name, $0.path) }) { first, _ in first }
    return columnNames.map { name in
      var column = Column(name: name)
      column.path = paths[name] ?? []
      return column
    }
  }

  private func prepareAsTyped() throws -> Statement {
    while true {
      try query.work.check()
      do {
        let statement = try Statement(query.text.text, on: connection)
        try query.text.check(statement)
        return statement
      } catch let error as SQLiteError {
        guard try !mend(error) else { continue }
        throw query.text.explain(error, tables: names.listed, columns: tables.flatMap(\.columnNames) + columnsAtHome())
      }
    }
  }

  private func prepareByValues() throws -> Statement {
    let all = tables.flatMap { zip($0.columnNames.map { $0.lowercased() }, $0.traits) }
    let rewriter = QueryRewriter(traits: Dictionary(all, uniquingKeysWith: QueryRewriter.Trait.joined))
    let names = Set(tables.map { $0.name.lowercased() }).subtracting(query.outline.definedNames)
    var computed = ComputedKeys(tables: names, rewriter: rewriter) { [connection] in
      (try? Statement($0, on: connection)) != nil
    }
    let terms = try computed.addingCalls(to: query.outline.terms)
    shared.computedKeys = computed.keys
    for index in computed.keys.indices {
      try connection.define(ComputedKeys.function(ofKey: index), argumentCount: 2) { $0.give(Int64(1)) }
    }
    do {
      return try Statement(rewriter.text(of: terms), on: connection)
    } catch let error as SQLiteError {
      guard let column = error.missingColumn else { throw error }
      throw Failure("the subquery has to name its column '\(column.abridged)' with AS")
    }
  }

  /// Returns whether there is reason to try again.
  private func mend(_ error: SQLiteError) throws -> Bool {
    if let subject = query.subject, error.missingTable?.lowercased() == TableNames.subject,
      addedNames.insert(TableNames.subject).inserted
    {
      try register(subject.table, as: TableNames.subject, unlistedColumns: subject.unlistedColumns)
      return true
    }
    if let name = error.missingTable, let place = names[name], addedNames.insert(name).inserted {
      try add(name, for: place)
      return true
    }
    if let name = error.missingFunction, addedFunctions.insert(name).inserted { return try functions.define(name) }
    // A view of the database may have its texts in double quotes.
    guard let column = error.missingColumn, !query.text.quotes(column), !takesNamesAsTexts else { return false }
    takesNamesAsTexts = true
    connection.set(SQLITE_DBCONFIG_DQS_DML, to: true)
    return true
  }

  private func add(_ name: String, for place: TableNames.Place) throws {
    let file = query.files[place.file]
    if place.file == home {
      guard let entry = file.database?.catalog[ifPresent: place.index] else { return }
      try connection.run("CREATE TEMP VIEW \(name.quotedAsName) AS SELECT * FROM \(entry.nameInSQL)")
      return
    }
    try register(known[name]?.table ?? file.table(at: place.index, query.work), as: name)
  }

  /// A database's own table would be found before a virtual one of the same name, but not before a temporary view.
  private func shadowTableAtHome(with subject: SQLQuery.Subject) throws {
    guard let home, let catalog = query.files[home].database?.catalog else { return }
    guard catalog.contains(where: { $0.name.lowercased() == TableNames.subject }) else { return }
    let name = "the result so far"
    try register(subject.table, as: name, unlistedColumns: subject.unlistedColumns)
    try connection.run("CREATE TEMP VIEW \(TableNames.subject) AS SELECT * FROM \(name.quotedAsName)")
  }

  private func register(_ source: any Table, as name: String, unlistedColumns: [ColumnID] = []) throws {
    let table = try VirtualTable(
      known[name] ?? VerifiedTypes(of: source, query.work), name: name, unlistedColumns: unlistedColumns,
      options: query.options, outline: query.outline, findings: findings, query.work)
    guard table.columnNames.count <= Self.mostColumns else {
      throw Failure("table '\(name.abridged)' is over SQL's limit of \(Self.mostColumns.grouped) columns")
    }
    tables.append(table)
    try Module.register(table, on: connection, shared: shared)
  }

  /// Of the database's tables that the query seems to name.
  private func columnsAtHome() -> [String] {
    guard let home, let catalog = query.files[home].database?.catalog else { return [] }
    let named = catalog.map(\.name).filter(query.text.mentions) + addedNames.filter { names[$0]?.file == home }.sorted()
    return named.flatMap { (try? Statement("SELECT * FROM \($0.quotedAsName)", on: connection).columnNames) ?? [] }
  }
}
