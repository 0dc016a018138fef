import CSQLite
import SheetBase

/// What keeps a query, or a view in a hostile file, to reading and computing.
///
/// `trusted_schema` stays on: no function that is left has an effect, and without it SQLite 3.40 refuses every view
/// and generated column that uses JSON.
enum Safeguards {
  /// The first loads code, and the second takes the address of some.
  private static let forbiddenFunctions: Set<String> = ["load_extension", "fts3_tokenizer"]

  /// Those that the reader and SQLite's own virtual tables need, and those that describe the schema.
  private static let allowedPragmas: Set<String> = [
    "application_id", "cell_size_check", "data_version", "encoding", "foreign_key_list", "index_info", "index_list",
    "index_xinfo", "locking_mode", "page_count", "page_size", "table_info", "table_list", "table_xinfo",
    "user_version",
  ]

  static func apply(to connection: Connection) {
    connection.set(SQLITE_DBCONFIG_DEFENSIVE, to: true)
    connection.set(SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, to: false)
    connection.set(SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, to: false)
    connection.set(SQLITE_DBCONFIG_ENABLE_TRIGGER, to: false)
    connection.set(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, to: true)
    _ = sqlite.sqlite3_limit(connection.handle, SQLITE_LIMIT_ATTACHED, 0)
    _ = sqlite.sqlite3_limit(connection.handle, SQLITE_LIMIT_LENGTH, Int32(Limit.rowBytes))
    _ = sqlite.sqlite3_set_authorizer(
      connection.handle,
      { _, action, first, second, _, _ in Safeguards.allows(action, first, second) ? SQLITE_OK : SQLITE_DENY }, nil)
  }

  /// Writes pass, since an R*Tree prepares some merely to be read. The read-only file refuses to run them.
  private static func allows(_ action: Int32, _ first: UnsafePointer<CChar>?, _ second: UnsafePointer<CChar>?) -> Bool {
    func name(_ text: UnsafePointer<CChar>?) -> String { text.map { String(cString: $0).lowercased() } ?? "" }
    switch action {
    case SQLITE_ATTACH, SQLITE_DETACH: return false
    case SQLITE_FUNCTION: return !forbiddenFunctions.contains(name(second))
    case SQLITE_PRAGMA: return allowedPragmas.contains(name(first))
    default: return true
    }
  }
}
