import CSQLite
import SheetBase

/// The five sorts of value that SQLite has, by its own numbers for them.
package enum StorageClass: UInt8 {
  case integer = 1
  case float, text, blob, null
}

/// A value that SQLite holds: a cell of the current row, or an argument of a function.
package struct ValueReference {
  let handle: OpaquePointer?

  package init(_ handle: OpaquePointer?) { self.handle = handle }

  package var storageClass: StorageClass { Self.storageClass(sqlite.sqlite3_value_type(handle)) }
  package var integer: Int64 { sqlite.sqlite3_value_int64(handle) }
  package var float: Double { sqlite.sqlite3_value_double(handle) }

  /// In UTF-8, whatever the database's encoding.
  package var text: Bytes { bytes(at: sqlite.sqlite3_value_text(handle)) }
  package var blob: Bytes { bytes(at: sqlite.sqlite3_value_blob(handle)) }

  /// Turns a text that spells a number into that number, and returns what the value then is.
  package func convertToNumber() -> StorageClass { Self.storageClass(sqlite.sqlite3_value_numeric_type(handle)) }

  private func bytes(at start: UnsafeRawPointer?) -> Bytes {
    guard let start else { return .none }
    return Bytes(start: start.assumingMemoryBound(to: UInt8.self), count: Int(sqlite.sqlite3_value_bytes(handle)))
  }

  private static func storageClass(_ code: Int32) -> StorageClass {
    StorageClass(rawValue: UInt8(truncatingIfNeeded: code)) ?? .null
  }
}

/// A copy of a value, for keys and for what the schema says.
package enum StoredValue: Equatable, Sendable {
  case null
  case integer(Int64)
  case float(Double)
  case text([UInt8])
  case blob([UInt8])

  init(_ value: ValueReference) {
    switch value.storageClass {
    case .null: self = .null
    case .integer: self = .integer(value.integer)
    case .float: self = .float(value.float)
    case .text: self = .text(Array(value.text))
    case .blob: self = .blob(Array(value.blob))
    }
  }

  package init(_ text: String) { self = .text(Array(text.utf8)) }

  init(_ number: Int) { self = .integer(Int64(number)) }

  /// Nil unless it is an integer.
  var number: Int? {
    guard case .integer(let number) = self else { return nil }
    return Int(number)
  }

  package var string: String {
    switch self {
    case .null: ""
    case .integer(let number): String(number)
    case .float(let number): String(number)
    case .text(let bytes), .blob(let bytes): String(decoding: bytes, as: UTF8.self)
    }
  }
}
