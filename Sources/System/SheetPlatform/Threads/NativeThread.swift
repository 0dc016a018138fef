import Glibc

/// A thread of the system's own. Each must be joined or detached, once.
package struct NativeThread {
  private final class Body {
    let run: () -> Void

    init(_ run: @escaping () -> Void) { self.run = run }
  }

  /// As much as the main thread has, so that the limits on nesting hold on any thread.
  private static let stackSize: Int = 8 << 20

  private var handle: pthread_t = pthread_t()

  /// Nil where the system has no thread to give.
  package init?(running body: @escaping () -> Void) {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, Self.stackSize)
    let entry: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
      if let pointer { Unmanaged<Body>.fromOpaque(pointer).takeRetainedValue().run() }
      return nil
    }
    let retainedBody = Unmanaged.passRetained(Body(body))
    guard pthread_create(&handle, &attributes, entry, retainedBody.toOpaque()) == 0 else {
      retainedBody.release()
      return nil
    }
  }

  /// Runs `body` on a thread that nothing waits for, or on this one where there is none to be had.
  package static func detach(_ body: @escaping @Sendable () -> Void) {
    guard let thread = NativeThread(running: body) else { return body() }
    pthread_detach(thread.handle)
  }

  /// For a `body` that may never return, and so cannot run on this thread. Without another, the program ends.
  package static func detachEndless(_ body: @escaping @Sendable () -> Void) {
    guard let thread = NativeThread(running: body) else { RunningProgram.exitForLackOfThreads() }
    pthread_detach(thread.handle)
  }

  /// From now on, this thread runs only where a core has nothing else to do.
  package static func yieldToAllOthers() {
    let idlePolicy: Int32 = 5
    var parameters = sched_param()
    pthread_setschedparam(pthread_self(), idlePolicy, &parameters)
  }

  package func join() { pthread_join(handle, nil) }
}
