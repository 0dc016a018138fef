import CSQLite
import SheetBase
import SheetPlatform
import SheetWork

/// What SQLite has refused, in words for one who does not know its codes.
package struct SQLiteError: Error, CustomStringConvertible {
  /// The bits of an extended result code that are the primary one.
  private static let primaryMask: Int32 = 0xFF
  private static let longestMessage: Int = 200

  static var locked: SQLiteError { SQLiteError(code: SQLITE_BUSY, message: "") }
  static var rowsMissing: SQLiteError { SQLiteError(code: SQLITE_CORRUPT, message: "rows are missing or out of order") }

  let code: Int32
  /// In SQLite's own words.
  package let message: String
  /// Where in the statement's bytes the mistake lies; negative where SQLite does not say.
  package var offset: Int = -1

  var isBusy: Bool { code & Self.primaryMask == SQLITE_BUSY }

  package var description: String {
    guard code != sqlite_needs_rollback else {
      return "a writer left the database in mid-transaction; open it once with sqlite3, which rolls that back"
    }
    // Nothing but its temporary files is ever written.
    switch code == sqlite_failed_write ? SQLITE_FULL : code & Self.primaryMask {
    case SQLITE_BUSY, SQLITE_PROTOCOL: return "the database is locked by another program"
    case SQLITE_NOTADB: return "the database is encrypted, or its header is damaged"
    case SQLITE_CORRUPT where message.hasPrefix("database disk image"): return "the database is damaged"
    case SQLITE_CORRUPT: return "the database is damaged: \(line)"
    case SQLITE_TOOBIG: return "a value is over the limit of \(Limit.rowBytes >> 20) MiB"
    case SQLITE_NOMEM: return "the query needs more than \((MemoryPool.ceiling >> 20).grouped) MB; raise --memory"
    case SQLITE_FULL: return "no room for a temporary file; set TMPDIR to a folder with more"
    default: return line
    }
  }

  /// A message may quote any name or text of the file.
  private var line: String {
    if let module = subject(after: "no such module: ") {
      return "it is a virtual table of the module '\(module.abridged)', which this SQLite does not have"
    }
    let joined = message.split(whereSeparator: \.isNewline).joined(separator: " ")
    return joined.count > Self.longestMessage ? joined.prefix(Self.longestMessage) + "…" : joined
  }

  /// What the message goes on with, if it starts so.
  package func subject(after start: String) -> String? {
    message.hasPrefix(start) ? String(message.dropFirst(start.count)) : nil
  }
}
