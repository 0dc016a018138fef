import SheetBase
import SheetPlatform

/// The memory that all work shares. Each piece of work draws on it through a `MemoryBudget`.
package enum MemoryPool {
  /// The program needs as much for itself, so refusing work below it would save little.
  private static let leastCeiling: Int = 32 << 20
  private static let state: Locked<(limit: Int, used: Int)> = Locked((Machine.memory / 2, 0))

  package static var limit: Int {
    get { state.current.limit }
    set { state.with { $0.limit = min(newValue, Machine.memory) } }
  }

  /// Past it, work that cannot spill is refused.
  package static var ceiling: Int { max(limit, leastCeiling) }

  /// What spilled work may hold for one purpose at a time.
  package static var share: Int { (limit / 8).clamped(128 << 10, 32 << 20) }

  /// Half is kept free, since a table that grows needs its old room and its new at once.
  package static func hasRoom(for bytes: Int) -> Bool { state.with { $0.used + bytes <= $0.limit / 2 } }

  /// Returns what is then in use.
  @discardableResult static func add(_ bytes: Int) -> Int {
    state.with { state in
      state.used += bytes
      return state.used
    }
  }
}
