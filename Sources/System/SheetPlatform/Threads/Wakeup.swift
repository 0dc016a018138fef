import CLinux
import Glibc

/// Lets another thread, or a signal handler, wake a thread that waits for input. It is an eventfd.
package struct Wakeup: Sendable {
  let file: Descriptor = Descriptor(owning: eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK)))

  package init() {}

  /// Ends the current wait, or else the next one.
  package func send() { Self.send(toDescriptor: file.number) }

  /// For a signal handler, which must not touch an object.
  static func send(toDescriptor number: Int32) { eventfd_write(number, 1) }

  /// Blocks until `send`, a signal, input on `source`, or the end of `timeout` seconds.
  /// True where a read of `source` will not block: it has input, or has ended.
  package func wait(orForInputOn source: Descriptor, timeout: Double?) -> Bool {
    var requests = [pollfd(source.number, for: POLLIN), pollfd(file.number, for: POLLIN)]
    poll(&requests, nfds_t(requests.count), Self.milliseconds(roundingUp: timeout))
    // Reading the counter clears it for the next wait.
    var timesSent: eventfd_t = 0
    eventfd_read(file.number, &timesSent)
    return requests[0].isReady
  }

  private static func milliseconds(roundingUp seconds: Double?) -> Int32 {
    guard let seconds else { return pollfd.noTimeout }
    return Int32(max(0, seconds) * 1000) + 1
  }
}
