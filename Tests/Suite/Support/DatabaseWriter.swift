import CSQLite
import SheetSQLite

/// Another program's connection to a database, which may write. It never waits for a lock.
final class DatabaseWriter {
  private var handle: OpaquePointer?

  init(_ path: String) {
    _ = sqlite.sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nil)
    run("PRAGMA synchronous = OFF")
  }

  deinit { _ = sqlite.sqlite3_close_v2(handle) }

  /// Returns the message of the first statement that fails.
  @discardableResult func run(_ script: String) -> String? {
    script.withCString { start in
      var rest: UnsafePointer<CChar>? = start
      while let text = rest, text.pointee != 0 {
        var statement: OpaquePointer?
        guard sqlite.sqlite3_prepare_v2(handle, text, -1, &statement, &rest) == SQLITE_OK else { return message }
        while sqlite.sqlite3_step(statement) == SQLITE_ROW {}
        guard sqlite.sqlite3_finalize(statement) == SQLITE_OK else { return message }
      }
      return nil
    }
  }

  private var message: String? { sqlite.sqlite3_errmsg(handle).map { String(cString: $0) } }
}

extension Scratch {
  /// Makes a database by a script, and returns its path.
  @discardableResult func database(_ script: String, named name: String = "t.db") -> String {
    let message = DatabaseWriter(path + "/" + name).run(script)
    precondition(message == nil, message ?? "")
    return path + "/" + name
  }
}

/// A query of the numbers `i` from 1.
func series(to last: Int) -> String {
  "(WITH RECURSIVE s(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM s WHERE i < \(last)) SELECT i FROM s)"
}
