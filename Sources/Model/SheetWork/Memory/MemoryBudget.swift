import SheetBase
import SheetPlatform

/// What one piece of work has reserved of the `MemoryPool`. It is given back when this is let go.
package final class MemoryBudget: Sendable {
  /// Tells a `trial` to start again, and to spill.
  package struct Shortage: Error {
    package init() {}
  }

  private enum Answer: Sendable {
    case refusal(task: String)
    case shortage, none
  }

  private let answer: Answer
  private let reserved: Locked<Int> = Locked(0)

  /// For work that cannot spill, and is refused instead. `task` completes "… needs more than", as in "this chart".
  package convenience init(for task: String) { self.init(answering: .refusal(task: task)) }

  /// For work that asks `isShort` itself.
  package convenience init() { self.init(answering: .none) }

  /// For the quick way of doing something that also has a way to spill.
  package static func trial() -> MemoryBudget { MemoryBudget(answering: .shortage) }

  private init(answering answer: Answer) { self.answer = answer }

  deinit { MemoryPool.add(-bytes) }

  package var bytes: Int { reserved.current }

  /// Whether its work should spill. Small work never need, whatever others hold.
  package var isShort: Bool { bytes > MemoryPool.limit / 16 && !MemoryPool.hasRoom(for: 0) }

  /// For something that grows or shrinks: takes what it has gained since it had `budgeted` bytes.
  package func grow(_ budgeted: inout Int, to bytes: Int) throws {
    guard bytes != budgeted else { return }
    defer { budgeted = bytes }
    try take(bytes - budgeted)
  }

  package func take(_ bytes: Int) throws {
    reserved.with { $0 += bytes }
    let used = MemoryPool.add(bytes)
    switch answer {
    case .refusal(let task) where bytes > 0 && used > MemoryPool.ceiling:
      let megabytes = (MemoryPool.ceiling >> 20).grouped
      throw Failure("\(task) needs more than \(megabytes) MB; filter the rows first, or raise --memory")
    case .shortage where isShort: throw Shortage()
    default: break
    }
  }
}
