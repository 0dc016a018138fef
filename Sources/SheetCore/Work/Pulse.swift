import Glibc

/// Wakes every waiting thread when anything moves on: bytes arrive, rows are indexed, work ends or is stopped.
///
/// With one signal for all of these, a thread can wait for several at once, and none has to tick.
package final class Pulse: @unchecked Sendable {
  private static let shared: Pulse = Pulse()

  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  private let condition: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
  private var beats: Int = 0
  private var listener: (@Sendable () -> Void)?

  private init() {
    pthread_mutex_init(mutex, nil)
    var attributes = pthread_condattr_t()
    pthread_condattr_init(&attributes)
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
    pthread_cond_init(condition, &attributes)
  }

  /// Read this before checking a condition, and pass it to `wait`, so that no beat falls between the two.
  package static var count: Int { shared.locked { shared.beats } }

  package static func beat() {
    let listener = shared.locked {
      shared.beats += 1
      return shared.listener.take()
    }
    pthread_cond_broadcast(shared.condition)
    listener?()
  }

  /// Calls `listener` once, at the first beat after `seen`.
  package static func notify(after seen: Int, _ listener: @escaping @Sendable () -> Void) {
    let isLate = shared.locked {
      shared.listener = shared.beats == seen ? listener : nil
      return shared.beats != seen
    }
    if isLate { listener() }
  }

  /// Blocks until a beat after `seen`, or until `deadline` on the clock of `Machine.now`.
  package static func wait(after seen: Int, deadline: Double? = nil) {
    shared.locked {
      while shared.beats == seen {
        guard let deadline else {
          pthread_cond_wait(shared.condition, shared.mutex)
          continue
        }
        var time = timespec(tv_sec: Int(deadline), tv_nsec: Int((deadline - deadline.rounded(.down)) * 1e9))
        if pthread_cond_timedwait(shared.condition, shared.mutex, &time) != 0 { return }
      }
    }
  }

  private func locked<Result>(_ body: () -> Result) -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return body()
  }
}
