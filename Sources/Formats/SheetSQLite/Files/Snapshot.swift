import CSQLite
import SheetPlatform
import SheetTable

/// A connection that sees one version of a database, or else fails. One thread at a time may use it.
package final class Snapshot: @unchecked Sendable {
  package let connection: Connection
  /// Nil where there is no file for a log to lie beside.
  let logState: LogState?
  private var access: Access
  private var isReading: Bool = false

  init(of database: Database) throws {
    access = try Access(to: database)
    connection = try Connection(uri: { [access] in access.uri }())
    if access.method == .privateLog { try connection.run("PRAGMA locking_mode = EXCLUSIVE") }
    if access.shortfall != nil {
      // Only so does SQLite read a file that is shorter than its header says.
      connection.set(SQLITE_DBCONFIG_DEFENSIVE, to: false)
      connection.set(SQLITE_DBCONFIG_WRITABLE_SCHEMA, to: true)
    }
    access.noteVersion()
    // This brings a stale index up to date, which must not pass for a commit.
    if access.method == .sharedLog { try connection.run("PRAGMA data_version") }
    logState = access.log.map { LogState(log: $0, version: $0.version) }
    do {
      try connection.run("PRAGMA cell_size_check = ON")
      try begin()
    } catch {
      throw access.shortfall ?? error
    }
    // Until the lock was held, a writer could still commit.
    if access.method == .locking { access.noteVersion() }
  }

  /// Of the database and its log.
  var size: Int { access.size }
  var shortfall: Failure? { access.shortfall }

  /// Whether a writer would have to wait now.
  var blocksWriters: Bool { isReading && access.method == .locking }

  /// Runs `body`, and throws instead if the database is no longer the version that it was.
  func reading<Result>(_ body: (Connection) throws -> Result) throws -> Result {
    try begin()
    let result = Swift.Result { try body(connection) }
    try checkVersion()
    return try result.get()
  }

  func checkVersion() throws {
    guard access.isIntact else { throw Failure.inputChanged }
  }

  /// Until the next reading.
  func letWritersIn() {
    guard blocksWriters else { return }
    isReading = false
    _ = try? connection.run("ROLLBACK")
  }

  private func begin() throws {
    guard !isReading else { return }
    try connection.run("BEGIN")
    do {
      // A transaction takes its lock at its first reading.
      try connection.run("PRAGMA data_version")
    } catch {
      _ = try? connection.run("ROLLBACK")
      throw error
    }
    isReading = true
  }
}

/// A log, and how far it had come when a snapshot was taken.
struct LogState: Sendable {
  let log: WriteAheadLog
  let version: WriteAheadLog.Version

  var isBehind: Bool { log.version != version }
}
