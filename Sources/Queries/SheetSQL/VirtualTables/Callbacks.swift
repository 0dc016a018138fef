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

  /// It runs for each row, so it counts no reference unless `body` throws.
  @inline(__always) private static func resultCode(
    of pointer: UnsafeMutablePointer<sqlite3_vtab_cursor>?, _ body: (Cursor) throws -> Void
  ) -> Int32 {
    do {
      try LinkedCursor.object(of: pointer)._withUnsafeGuaranteedRef(body)
      return SQLITE_OK
    } catch {
      return LinkedCursor.object(of: pointer).takeUnretainedValue().module.connection.resultCode { throw error }
    }
  }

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
    all.xFindFunction = { table, _, name, function, _ in
      let module = LinkedTable.object(of: table).takeUnretainedValue()
      guard let name, let key = module.computedKey(ofFunction: String(cString: name)) else { return 0 }
      function?.pointee = { context, _, _ in FunctionCall(context).give(Int64(1)) }
      return SQLITE_INDEX_CONSTRAINT_FUNCTION + Int32(key)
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
      let key = UnsafeBufferPointer(start: arguments, count: Int(count)).lazy.map { ValueReference($0) }
      return Callbacks.resultCode(of: pointer) { try $0.start(plan: Int(plan), key: key) }
    }
  }

  private static func addThoseOfRows(to all: inout sqlite3_module) {
    all.xNext = { cursor in Callbacks.resultCode(of: cursor) { if !$0.stepWithinRun() { try $0.startRun() } } }
    all.xEof = { cursor in LinkedCursor.object(of: cursor)._withUnsafeGuaranteedRef { $0.cells == nil ? 1 : 0 } }
    all.xColumn = { cursor, context, column in
      LinkedCursor.object(of: cursor)._withUnsafeGuaranteedRef { $0.give(column: Int(column), to: context) }
      return SQLITE_OK
    }
    all.xRowid = { cursor, rowID in
      rowID?.pointee = Int64(LinkedCursor.object(of: cursor).takeUnretainedValue().rowID)
      return SQLITE_OK
    }
  }
}
