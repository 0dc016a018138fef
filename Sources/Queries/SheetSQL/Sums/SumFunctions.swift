import CSQLite
import SheetSQLite

/// Puts an exact `sum`, `total` and `avg` in the place of SQLite's own, which add floats.
enum SumFunctions {
  /// What SQLite passes to each call of one function.
  private final class Definition {
    let function: RunningSum.Function
    let longNumbers: LongNumbers

    init(_ function: RunningSum.Function, longNumbers: LongNumbers) {
      self.function = function
      self.longNumbers = longNumbers
    }
  }

  /// SQLite keeps one for each group, zeroed at first.
  private typealias Slot = UnsafeMutablePointer<Unmanaged<RunningSum>?>

  private static let functions: KeyValuePairs<String, RunningSum.Function> = [
    "sum": .sum, "total": .total, "avg": .mean,
  ]

  static func register(on connection: Connection, longNumbers: LongNumbers) throws {
    for (name, function) in functions {
      let definition = Unmanaged.passRetained(Definition(function, longNumbers: longNumbers))
      let code = sqlite.sqlite3_create_window_function(
        connection.handle, name, 1, SQLITE_UTF8 | SQLITE_INNOCUOUS, definition.toOpaque(),
        { context, _, arguments in SumFunctions.sum(of: context)?.add(ValueReference(arguments?[0]), times: 1) },
        { context in SumFunctions.finish(context) },
        { context in SumFunctions.giveResult(to: context) },
        { context, _, arguments in SumFunctions.sum(of: context)?.add(ValueReference(arguments?[0]), times: -1) },
        { pointer in if let pointer { Unmanaged<Definition>.fromOpaque(pointer).release() } })
      guard code == SQLITE_OK else { throw connection.lastError }
    }
  }

  private static func definition(of context: OpaquePointer?) -> Definition? {
    sqlite.sqlite3_user_data(context).map { Unmanaged<Definition>.fromOpaque($0).takeUnretainedValue() }
  }

  private static func slot(of context: OpaquePointer?) -> Slot? {
    let memory = sqlite.sqlite3_aggregate_context(context, Int32(MemoryLayout<Slot.Pointee>.size))
    if memory == nil { sqlite.sqlite3_result_error_nomem(context) }
    return memory?.assumingMemoryBound(to: Slot.Pointee.self)
  }

  private static func sum(of context: OpaquePointer?) -> RunningSum? {
    guard let slot = slot(of: context) else { return nil }
    if slot.pointee == nil, let definition = definition(of: context) {
      slot.pointee = .passRetained(RunningSum(longNumbers: definition.longNumbers))
    }
    return slot.pointee?.takeUnretainedValue()
  }

  private static func giveResult(to context: OpaquePointer?) {
    guard let function = definition(of: context)?.function else { return }
    switch sum(of: context)?.result(function) {
    case .integer(let number): sqlite.sqlite3_result_int64(context, number)
    case .float(let number): sqlite.sqlite3_result_double(context, number)
    default: break
    }
  }

  private static func finish(_ context: OpaquePointer?) {
    giveResult(to: context)
    slot(of: context)?.pointee.take()?.release()
  }
}
