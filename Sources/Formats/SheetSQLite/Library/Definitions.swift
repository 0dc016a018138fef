import CSQLite
import SheetBase

/// One call from SQLite: the arguments, and the place for the result, which is NULL until one is given.
package struct FunctionCall {
  private let context: OpaquePointer?
  private let arguments: UnsafeBufferPointer<OpaquePointer?>

  package init(_ context: OpaquePointer?, _ count: Int32 = 0, _ arguments: UnsafeMutablePointer<OpaquePointer?>? = nil)
  {
    self.context = context
    self.arguments = UnsafeBufferPointer(start: arguments, count: Int(count))
  }

  package var count: Int { arguments.count }

  package subscript(index: Int) -> ValueReference { ValueReference(arguments[index]) }

  package func give(_ number: Int64) { sqlite.sqlite3_result_int64(context, number) }

  package func give(_ number: Double) { sqlite.sqlite3_result_double(context, number) }

  package func give(_ argument: ValueReference) { sqlite.sqlite3_result_value(context, argument.handle) }

  /// `text` has an address, even if it is empty.
  package func give(text: Bytes) {
    let first = UnsafeRawPointer(text.baseAddress)?.assumingMemoryBound(to: CChar.self)
    sqlite.sqlite3_result_text(context, first, Int32(truncatingIfNeeded: text.count), sqlite_transient())
  }

  /// Told that a zero ends a text, SQLite need not copy it to add one for each function that reads it.
  /// One that `isLasting` outlasts the statement, and is not copied at all.
  package func give(upToZero text: UnsafePointer<UInt8>, isLasting: Bool) {
    let first = UnsafeRawPointer(text).assumingMemoryBound(to: CChar.self)
    let lengthUpToZero: Int32 = -1
    sqlite.sqlite3_result_text(context, first, lengthUpToZero, isLasting ? nil : sqlite_transient())
  }

  package func give(blob: Bytes) {
    sqlite.sqlite3_result_blob(context, blob.baseAddress, Int32(truncatingIfNeeded: blob.count), sqlite_transient())
  }

  /// Hands `body` what was defined, and SQLite what that throws.
  fileprivate func perform<Body>(as type: Body.Type, _ body: (Body) throws -> Void) {
    guard let definition = Definition<Body>.at(sqlite.sqlite3_user_data(context)) else { return }
    let code = definition.connection.resultCode { try body(definition.body) }
    if code != SQLITE_OK { sqlite.sqlite3_result_error_code(context, code) }
  }

  /// SQLite keeps a slot for each group, zeroed at first.
  @inline(__always) fileprivate func withGroup(isLast: Bool = false, _ body: (any GroupState) throws -> Void) {
    typealias Slot = Unmanaged<Group>?
    guard let memory = sqlite.sqlite3_aggregate_context(context, Int32(MemoryLayout<Slot>.size)) else {
      return sqlite.sqlite3_result_error_nomem(context)
    }
    let slot = memory.assumingMemoryBound(to: Slot.self)
    if let group = slot.pointee, !isLast {
      do {
        try group._withUnsafeGuaranteedRef { try body($0.state) }
      } catch {
        perform(as: (() -> any GroupState).self) { _ in throw error }
      }
      return
    }
    perform(as: (() -> any GroupState).self) { make in
      let group = slot.pointee ?? .passRetained(Group(make()))
      slot.pointee = isLast ? nil : group
      try body((isLast ? group.takeRetainedValue() : group.takeUnretainedValue()).state)
    }
  }
}

/// What an aggregate function keeps of one group or window.
package protocol GroupState: AnyObject {
  /// `times` is -1 for the oldest row, which leaves a window.
  func add(_ call: FunctionCall, times: Int) throws

  func giveResult(to call: FunctionCall) throws
}

/// SQLite's slot has room for a pointer, and a protocol takes two.
private final class Group {
  let state: any GroupState

  init(_ state: any GroupState) { self.state = state }
}

/// What SQLite passes to each call of one function or collation, and owns.
private final class Definition<Body> {
  unowned let connection: Connection
  let body: Body

  private init(_ body: Body, on connection: Connection) {
    self.body = body
    self.connection = connection
  }

  static func retained(_ body: Body, on connection: Connection) -> UnsafeMutableRawPointer {
    Unmanaged.passRetained(Definition(body, on: connection)).toOpaque()
  }

  static func at(_ pointer: UnsafeMutableRawPointer?) -> Definition? {
    pointer.map { Unmanaged<Definition>.fromOpaque($0).takeUnretainedValue() }
  }
}

private func releaseDefinition(_ pointer: UnsafeMutableRawPointer?) {
  if let pointer { Unmanaged<AnyObject>.fromOpaque(pointer).release() }
}

/// Functions and collations of our own. An `argumentCount` of nil takes any number.
extension Connection {
  package typealias Scalar = (FunctionCall) throws -> Void
  /// Negative, zero or positive.
  package typealias Collation = (Bytes, Bytes) -> Int

  private static var traits: Int32 { SQLITE_UTF8 | SQLITE_INNOCUOUS | SQLITE_DETERMINISTIC }

  package func define(_ name: String, argumentCount: Int32?, _ body: @escaping Scalar) throws {
    let code = sqlite.sqlite3_create_function_v2(
      handle, name, argumentCount ?? -1, Self.traits, Definition<Scalar>.retained(body, on: self),
      { context, count, arguments in
        let call = FunctionCall(context, count, arguments)
        call.perform(as: Connection.Scalar.self) { try $0(call) }
      }, nil, nil, releaseDefinition)
    guard code == SQLITE_OK else { throw lastError }
  }

  package func defineAggregate(_ name: String, argumentCount: Int32, _ make: @escaping () -> any GroupState) throws {
    let code = sqlite.sqlite3_create_window_function(
      handle, name, argumentCount, Self.traits, Definition<() -> any GroupState>.retained(make, on: self),
      { context, count, arguments in
        FunctionCall(context).withGroup { try $0.add(FunctionCall(context, count, arguments), times: 1) }
      },
      { context in FunctionCall(context).withGroup(isLast: true) { try $0.giveResult(to: FunctionCall(context)) } },
      { context in FunctionCall(context).withGroup { try $0.giveResult(to: FunctionCall(context)) } },
      { context, count, arguments in
        FunctionCall(context).withGroup { try $0.add(FunctionCall(context, count, arguments), times: -1) }
      }, releaseDefinition)
    guard code == SQLITE_OK else { throw lastError }
  }

  package func defineCollation(_ name: String, _ compare: @escaping Collation) throws {
    let code = sqlite.sqlite3_create_collation_v2(
      handle, name, SQLITE_UTF8, Definition<Collation>.retained(compare, on: self),
      { pointer, leftCount, left, rightCount, right in
        let one = Bytes(start: left?.assumingMemoryBound(to: UInt8.self), count: Int(leftCount))
        let other = Bytes(start: right?.assumingMemoryBound(to: UInt8.self), count: Int(rightCount))
        return Int32(Definition<Connection.Collation>.at(pointer)?.body(one, other).signum() ?? 0)
      }, releaseDefinition)
    guard code == SQLITE_OK else { throw lastError }
  }
}
