import SheetPlatform

/// Something that one thread makes and all may use, for as long as any of them holds it. A failure is kept for good.
final class SharedResult<Object: AnyObject>: Sendable {
  private struct State {
    weak var object: Object?
    var failure: Failure?
  }

  private let state: Locked<State> = Locked(State())

  func get(_ make: () throws -> Object) throws -> Object { try state.with { try Self.get(from: &$0, make) } }

  /// Nil, at once, where another thread is making it.
  func getUnlessBusy(_ make: () throws -> Object) throws -> Object? {
    var object: Object?
    _ = try state.ifFree(orWait: false) { object = try Self.get(from: &$0, make) }
    return object
  }

  private static func get(from state: inout State, _ make: () throws -> Object) throws -> Object {
    if let failure = state.failure { throw failure }
    do {
      let object = try state.object ?? make()
      state.object = object
      return object
    } catch {
      state.failure = Failure(error)
      throw error
    }
  }
}
