import Glibc

/// A value behind a `pthread_mutex`, which the thread sanitizer understands and `Mutex` is not.
@usableFromInline package final class Locked<Value>: @unchecked Sendable {
  @usableFromInline let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  @usableFromInline var value: Value

  package init(_ value: Value) {
    self.value = value
    // Most are held so briefly that it is quicker to spin for a moment than to sleep.
    var attributes = pthread_mutexattr_t()
    pthread_mutexattr_init(&attributes)
    pthread_mutexattr_settype(&attributes, Int32(PTHREAD_MUTEX_ADAPTIVE_NP))
    pthread_mutex_init(mutex, &attributes)
    pthread_mutexattr_destroy(&attributes)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  @inlinable @discardableResult package func with<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return try body(&value)
  }

  /// Runs `body`, and returns true, only if no other thread holds the value or `waits` is set.
  package func ifFree(orWait waits: Bool, _ body: (inout Value) throws -> Void) rethrows -> Bool {
    let error = waits ? pthread_mutex_lock(mutex) : pthread_mutex_trylock(mutex)
    guard error == 0 else { return false }
    defer { pthread_mutex_unlock(mutex) }
    try body(&value)
    return true
  }

  @inlinable package var current: Value { with { $0 } }
}

/// A lock around code alone. The thread sanitizer would take a `Void` value's address for the object's own.
package typealias Gate = Locked<UInt8>

extension Locked where Value == Int {
  /// Returns the value before.
  package func increment() -> Int {
    with { value in
      defer { value += 1 }
      return value
    }
  }
}
