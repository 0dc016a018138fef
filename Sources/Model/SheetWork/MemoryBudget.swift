import SheetBase
import SheetPlatform

/// Counts the memory of one piece of work, and refuses it before the system would kill it.
package final class MemoryBudget: Sendable {
  private let task: String
  private let limit: Int
  private let used: Locked<Int> = Locked(0)

  /// `task` completes "… needs more than", as in "this sort".
  package init(for task: String, limit: Int = Machine.memory / 2) {
    self.task = task
    self.limit = limit
  }

  /// For something that grows: takes what it has gained since it had `budgeted` bytes.
  package func grow(_ budgeted: inout Int, to bytes: Int) throws {
    try take(bytes - budgeted)
    budgeted = bytes
  }

  package func take(_ bytes: Int) throws {
    let total = used.with { used in
      used += bytes
      return used
    }
    guard total > limit else { return }
    let megabytes = (limit >> 20).grouped
    throw Failure("\(task) needs more than \(megabytes) MB, half of this machine's memory; filter the rows first")
  }
}
