import Glibc

/// Plain threads. Work here blocks on files and pipes, which a cooperative pool must not do.
package enum Threads {
  private final class Body {
    let run: () -> Void
    init(_ run: @escaping () -> Void) { self.run = run }
  }

  package static func detach(_ body: @escaping @Sendable () -> Void) {
    if let thread = start(body) { pthread_detach(thread) } else { body() }
  }

  /// Runs `body` once on each core, and returns the results. The first error stops the others and is thrown.
  @discardableResult package static func onEachCore<Result>(
    _ work: Work, most: Int = .max, _ body: @Sendable (Work) throws -> Result
  ) throws -> [Result] {
    let team = Work(within: work)
    let outcome = Locked<(results: [Result], error: (any Error)?)>(([], nil))
    withoutActuallyEscaping(body) { body in
      let run = {
        do {
          let result = try body(team)
          outcome.with { $0.results.append(result) }
        } catch {
          outcome.with { $0.error = $0.error ?? error }
          team.stop()
        }
      }
      let helpers = (1..<max(1, min(Machine.cores, most))).compactMap { _ in start(run) }
      run()
      for helper in helpers { pthread_join(helper, nil) }
    }
    if let error = outcome.current.error { throw error }
    return outcome.current.results
  }

  /// Runs `body` for each of `0..<count`, spread over the cores.
  package static func forEach(_ count: Int, _ work: Work, _ body: @Sendable (Int) throws -> Void) throws {
    let next = Locked(0)
    try onEachCore(work, most: count) { team in
      while case let index = next.increment(), index < count {
        try team.check()
        try body(index)
      }
    }
  }

  private static func start(_ body: @escaping () -> Void) -> pthread_t? {
    let handle = Unmanaged.passRetained(Body(body))
    var thread = pthread_t()
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    pthread_attr_setstacksize(&attributes, 8 << 20)
    defer { pthread_attr_destroy(&attributes) }
    let entry: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
      if let pointer { Unmanaged<Body>.fromOpaque(pointer).takeRetainedValue().run() }
      return nil
    }
    if pthread_create(&thread, &attributes, entry, handle.toOpaque()) == 0 { return thread }
    handle.release()
    return nil
  }
}
