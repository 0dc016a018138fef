import SheetPlatform
import SheetWork

/// Makes batches on threads of its own, a little ahead of the one that takes them. It ends when let go.
final class BatchStream {
  private struct Queue {
    var batches: [Batch] = []
    var size: Int = 0
    /// Set once no more will come.
    var outcome: Result<Void, any Error>?
  }

  /// How far it runs ahead, in bytes. It then rests until half are taken, so that threads seldom wake each other.
  private static let mostQueued: Int = 2 << 20
  /// How often a query that waits for a slow pipe gets to show the rows that it has.
  private static let idleInterval: Double = 0.2

  private let queue: Locked<Queue> = Locked(Queue())
  /// Not the program's signal, which would wake the screen for each batch.
  private let arrivals: ProgressSignal = ProgressSignal()
  private let work: WorkHandle

  /// `make` hands each batch to `take`, in order.
  init(
    within parent: WorkHandle,
    make: @escaping @Sendable (WorkHandle, _ take: @Sendable (Batch) throws -> Void) throws -> Void
  ) {
    work = WorkHandle(within: parent)
    NativeThread.detachEndless { [queue, arrivals, work] in
      let outcome = Result {
        try make(work) { batch in
          let size = queue.with { queue in
            queue.batches.append(batch)
            queue.size += batch.size
            return queue.size
          }
          arrivals.send()
          if size > Self.mostQueued { try work.wait { queue.with { $0.size <= Self.mostQueued / 2 } } }
        }
      }
      queue.with { $0.outcome = outcome }
      arrivals.send()
    }
  }

  deinit { work.stop() }

  /// Nil after the last. `idle` is called now and then while it waits.
  func next(idle: () throws -> Void) throws -> Batch? {
    while true {
      let seen = arrivals.count
      // The outcome is read first, since batches may still arrive until there is one.
      let outcome = queue.with { $0.outcome }
      if let batch = takeBatch() { return batch }
      if let outcome {
        try outcome.get()
        return nil
      }
      try idle()
      arrivals.wait(after: seen, deadline: Machine.now + Self.idleInterval)
    }
  }

  private func takeBatch() -> Batch? {
    var makesRoom = false
    defer { if makesRoom { work.signal.send() } }
    return queue.with { queue in
      guard !queue.batches.isEmpty else { return nil }
      let batch = queue.batches.removeFirst()
      let wasHalfFull = queue.size > Self.mostQueued / 2
      queue.size -= batch.size
      makesRoom = wasHalfFull && queue.size <= Self.mostQueued / 2
      return batch
    }
  }
}
