import CSQLite
import SheetBase
import SheetPlatform

/// A prepared statement, and the row that it has come to.
package final class Statement {
  package let columnCount: Int
  /// The text that followed the statement.
  package let rest: String
  private let handle: OpaquePointer
  private let connection: Connection

  package init(_ sql: String, on connection: Connection) throws {
    var prepared: OpaquePointer?
    rest = try sql.withCString { text in
      var tail: UnsafePointer<CChar>?
      let code = sqlite.sqlite3_prepare_v2(connection.handle, text, -1, &prepared, &tail)
      guard code == SQLITE_OK else { throw connection.lastError }
      return tail.map { String(cString: $0) } ?? ""
    }
    guard let prepared else { throw Failure("the query is empty") }
    handle = prepared
    self.connection = connection
    columnCount = Int(sqlite.sqlite3_column_count(prepared))
  }

  deinit { _ = sqlite.sqlite3_finalize(handle) }

  package var isReadOnly: Bool { sqlite.sqlite3_stmt_readonly(handle) != 0 }

  package var columnNames: [String] { columns.map(\.name) }

  var columns: [DeclaredColumn] {
    (0..<Int32(columnCount)).map { index in
      let name = sqlite.sqlite3_column_name(handle, index).map { String(cString: $0) }
      let type = sqlite.sqlite3_column_decltype(handle, index).map { String(cString: $0) }
      return DeclaredColumn(name: name ?? "", type: type ?? "")
    }
  }

  var storedValues: [StoredValue] { (0..<columnCount).map { StoredValue(value(at: $0)) } }

  /// It lasts until the next step.
  package func value(at column: Int) -> ValueReference {
    ValueReference(sqlite.sqlite3_column_value(handle, Int32(truncatingIfNeeded: column)))
  }

  /// False after the last row.
  package func step() throws -> Bool {
    let code = sqlite.sqlite3_step(handle)
    guard code == SQLITE_ROW || code == SQLITE_DONE, !connection.hasFailedUnseen else { throw connection.lastError }
    return code == SQLITE_ROW
  }

  func restart(with parameters: [StoredValue]) {
    _ = sqlite.sqlite3_reset(handle)
    for (place, parameter) in zip(Int32(1)..., parameters) { _ = bind(parameter, at: place) }
  }

  private func bind(_ value: StoredValue, at place: Int32) -> Int32 {
    // The extra byte gives an empty value an address, without which it would be bound as NULL.
    switch value {
    case .null: sqlite.sqlite3_bind_null(handle, place)
    case .integer(let number): sqlite.sqlite3_bind_int64(handle, place, number)
    case .float(let number): sqlite.sqlite3_bind_double(handle, place, number)
    case .blob(let bytes): sqlite.sqlite3_bind_blob(handle, place, bytes + [0], Int32(bytes.count), sqlite_transient())
    case .text(let bytes):
      sqlite.sqlite3_bind_text(
        handle, place, bytes.map(CChar.init(truncatingIfNeeded:)) + [0], Int32(bytes.count), sqlite_transient())
    }
  }
}
