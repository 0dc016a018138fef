import Glibc

/// Wakes every waiting thread when anything moves on: bytes arrive, rows are indexed, work ends or is stopped.
///
/// One run of the program shares one signal, so a thread can wait for several things at once, and none has to tick.
package final class ProgressSignal: @unchecked Sendable {
  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  private let condition: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
  private var timesSent: Int = 0
  private var listener: (@Sendable () -> Void)?

  package init() {
    pthread_mutex_init(mutex, nil)
    var attributes = pthread_condattr_t()
    pthread_condattr_init(&attributes)
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
    pthread_cond_init(condition, &attributes)
  }

  deinit {
    pthread_cond_destroy(condition)
    pthread_mutex_destroy(mutex)
    condition.deallocate()
    mutex.deallocate()
  }

  /// Read this before checking a condition, and pass it to `wait`, so that no signal falls between the two.
  package var count: Int { locked { timesSent } }

  package func send() {
    let waitingListener = locked {
      timesSent += 1
      return listener.take()
    }
    pthread_cond_broadcast(condition)
    waitingListener?()
  }

  /// Calls `newListener` once, at the first signal after `seen`. It replaces any earlier one.
  package func notify(after seen: Int, _ newListener: @escaping @Sendable () -> Void) {
    let isAlreadySent = locked {
      listener = timesSent == seen ? newListener : nil
      return timesSent != seen
    }
    if isAlreadySent { newListener() }
  }

  /// Blocks until a signal after `seen`, or until `deadline` on the clock of `Machine.now`.
  package func wait(after seen: Int, deadline: Double? = nil) {
    locked {
      while timesSent == seen {
        guard let deadline else {
          pthread_cond_wait(condition, mutex)
          continue
        }
        let fraction = deadline - deadline.rounded(.down)
        var time = timespec(tv_sec: Int(deadline), tv_nsec: Int(fraction * 1e9))
        if pthread_cond_timedwait(condition, mutex, &time) != 0 { return }
      }
    }
  }

  private func locked<Result>(_ body: () -> Result) -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return body()
  }
}
