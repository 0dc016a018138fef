@preconcurrency import CSQLite
import SheetBase
import SheetPlatform
import SheetWork

private let library: LoadedLibrary<SQLiteFunctions> = LoadedLibrary(
  SQLiteFunctions(), package: "libsqlite3-0", by: loadSQLite)

/// The library's functions. Nothing calls one without a `Connection`, which proves that they were loaded.
package let sqlite: SQLiteFunctions = (try? library.functions()) ?? SQLiteFunctions()

/// A connection that cannot change its database. One thread at a time may use it, and the statements made from it.
package final class Connection {
  /// How many of SQLite's instructions run between two calls of `mayGoOn`.
  private static let instructionsPerLook: Int32 = 20_000

  package let handle: OpaquePointer
  /// Asked now and then while a statement runs. What it throws ends the statement.
  package var mayGoOn: () throws -> Void = {}
  /// Why a callback has failed, which SQLite can pass on only as a code.
  private var errorOfCallback: (any Error)?

  /// `uri` is made only once the library is known to be there.
  init(uri: @autoclosure () -> String) throws {
    _ = try library.functions()
    _ = sqlite.sqlite3_hard_heap_limit64(Int64(MemoryPool.ceiling))
    var opened: OpaquePointer?
    let flags = SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX
    let code = sqlite.sqlite3_open_v2(uri(), &opened, flags, nil)
    guard let opened else { throw SQLiteError(code: code, message: "out of memory") }
    handle = opened
    guard code == SQLITE_OK else { throw lastError }
    Safeguards.apply(to: self)
    watchProgress()
    standInForMissingCollations()
  }

  deinit { _ = sqlite.sqlite3_close_v2(handle) }

  /// For a callback that has no way to fail.
  var hasFailedUnseen: Bool { errorOfCallback != nil }

  /// What made the last call fail.
  package var lastError: any Error {
    if let error = errorOfCallback.take() { return error }
    let message = sqlite.sqlite3_errmsg(handle).map { String(cString: $0) } ?? ""
    let offset = Int(sqlite.sqlite3_error_offset?(handle) ?? -1)
    return SQLiteError(code: sqlite.sqlite3_extended_errcode(handle), message: message, offset: offset)
  }

  /// Runs a statement to its end.
  @discardableResult package func run(_ sql: String, _ parameters: [StoredValue] = []) throws -> [[StoredValue]] {
    let statement = try Statement(sql, on: self)
    statement.restart(with: parameters)
    var rows: [[StoredValue]] = []
    while try statement.step() { rows.append(statement.storedValues) }
    return rows
  }

  package func set(_ option: Int32, to isOn: Bool) { _ = sqlite_set_option(sqlite, handle, option, isOn ? 1 : 0) }

  private func watchProgress() {
    let handler: @convention(c) (UnsafeMutableRawPointer?) -> Int32 = { pointer in
      guard let pointer else { return SQLITE_OK }
      let connection = Unmanaged<Connection>.fromOpaque(pointer).takeUnretainedValue()
      return connection.resultCode(of: connection.mayGoOn)
    }
    sqlite.sqlite3_progress_handler(
      handle, Self.instructionsPerLook, handler, Unmanaged.passUnretained(self).toOpaque())
  }

  /// A program's own collation is needed to count or list the rows of its tables, but is called only to compare them.
  private func standInForMissingCollations() {
    _ = sqlite.sqlite3_collation_needed(handle, Unmanaged.passUnretained(self).toOpaque()) { pointer, _, _, text in
      guard let pointer, let name = text.map({ String(cString: $0) }) else { return }
      let connection = Unmanaged<Connection>.fromOpaque(pointer).takeUnretainedValue()
      try? connection.defineCollation(name) { [unowned connection] _, _ in
        connection.errorOfCallback = Failure(
          "only the database's own program has the collation '\(name.abridged)'; add COLLATE BINARY or NOCASE")
        return 0
      }
    }
  }

  /// For a callback: what `body` throws is kept for `lastError`.
  package func resultCode(of body: () throws -> Void) -> Int32 {
    do {
      try body()
      return SQLITE_OK
    } catch {
      errorOfCallback = error
      return SQLITE_ERROR
    }
  }
}

extension String {
  /// As the name of a table or a column in SQL.
  package var quotedAsName: String { "\"" + unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\"" }
}
