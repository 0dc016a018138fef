import CSQLite
import SheetSQLite

/// The C functions by which SQLite calls a `Module` and its `Cursor`s.
enum Callbacks {
  /// One of SQLite's structs, followed by the object that it stands for.
  private struct Linked<Base, Object: AnyObject> {
    var base: Base
    let object: Unmanaged<Object>

    static func allocate(_ base: Base, for object: Unmanaged<Object>) -> UnsafeMutablePointer<Base> {
      let linked = UnsafeMutablePointer<Self>.allocate(capacity: 1)
      linked.initialize(to: Linked(base: base, object: object))
      return UnsafeMutableRawPointer(linked).assumingMemoryBound(to: Base.self)
    }

    /// SQLite passes back only what it was given, so never nil.
    @inline(__always) static func object(of base: UnsafeMutablePointer<Base>?) -> Unmanaged<Object> {
      UnsafeRawPointer(base.unsafelyUnwrapped).assumingMemoryBound(to: Self.self).pointee.object
    }
  }

  private typealias LinkedTable = Linked<sqlite3_vtab, Module>
  private typealias LinkedCursor = Linked<sqlite3_vtab_cursor, Cursor>

  /// SQLite keeps the address for good.
  nonisolated(unsafe) static let all: UnsafePointer<sqlite3_module> = {
    let kept = UnsafeMutablePointer<sqlite3_module>.allocate(capacity: 1)
    kept.initialize(to: sqlite3_module())
    addThoseOfTables(to: &kept.pointee)
    addThoseOfCursors(to: &kept.pointee)
    addThoseOfRows(to: &kept.pointee)
    return UnsafePointer(kept)
  }()

  private static func addThoseOfTables(to all: inout sqlite3_module) {
    all.xConnect = { handle, pointer, _, _, table, _ in
      guard let pointer else { return SQLITE_MISUSE }
      let module = Unmanaged<Module>.fromOpaque(pointer)
      let code = sqlite.sqlite3_declare_vtab(handle, module.takeUnretainedValue().table.declaration)
      if code == SQLITE_OK { table?.pointee = LinkedTable.allocate(sqlite3_vtab(), for: module) }
      return code
    }
    all.xDisconnect = { table in
      table?.deallocate()
      return SQLITE_OK
    }
    all.xBestIndex = { table, question in
      if let question { LinkedTable.object(of: table).takeUnretainedValue().answer(question) }
      return SQLITE_OK
    }
  }

  private static func addThoseOfCursors(to all: inout sqlite3_module) {
    all.xOpen = { table, opened in
      let cursor = Cursor(in: LinkedTable.object(of: table).takeUnretainedValue())
      opened?.pointee = LinkedCursor.allocate(sqlite3_vtab_cursor(), for: .passRetained(cursor))
      return SQLITE_OK
    }
    all.xClose = { cursor in
      LinkedCursor.object(of: cursor).release()
      cursor?.deallocate()
      return SQLITE_OK
    }
    all.xFilter = { pointer, plan, _, count, arguments in
      let cursor = LinkedCursor.object(of: pointer).takeUnretainedValue()
      let key = UnsafeBufferPointer(start: arguments, count: Int(count)).map(ValueReference.init)
      return cursor.module.connection.resultCode { try cursor.start(cursor.module.plans[Int(plan)], key: key) }
    }
  }

  private static func addThoseOfRows(to all: inout sqlite3_module) {
    all.xNext = { pointer in
      let cursor = LinkedCursor.object(of: pointer).takeUnretainedValue()
      return cursor.stepWithinRun() ? SQLITE_OK : cursor.module.connection.resultCode(of: cursor.startRun)
    }
    all.xEof = { cursor in LinkedCursor.object(of: cursor).takeUnretainedValue().batch == nil ? 1 : 0 }
    all.xColumn = { cursor, context, column in
      LinkedCursor.object(of: cursor).takeUnretainedValue().give(column: Int(column), to: context)
      return SQLITE_OK
    }
    all.xRowid = { cursor, rowID in
      rowID?.pointee = Int64(LinkedCursor.object(of: cursor).takeUnretainedValue().rowID)
      return SQLITE_OK
    }
  }
}
