import SheetOptions

/// The options that a window had before, and those that undoing took away.
package struct UndoHistory {
  package enum Direction { case undo, redo }

  private var earlier: [ViewOptions] = []
  private var undone: [ViewOptions] = []

  /// How many changes can be undone.
  package var depth: Int { earlier.count }

  package mutating func record(_ replaced: ViewOptions) {
    earlier.append(replaced)
    undone = []
  }

  /// Forgets a change that was stopped before it took effect.
  mutating func withdraw(returningTo options: ViewOptions) {
    if earlier.last == options { earlier.removeLast() }
  }

  package mutating func take(_ direction: Direction) -> ViewOptions? {
    direction == .undo ? earlier.popLast() : undone.popLast()
  }

  /// Keeps what a step in `direction` has replaced, for a step the other way.
  package mutating func keep(_ replaced: ViewOptions, after direction: Direction) {
    if direction == .undo { undone.append(replaced) } else { earlier.append(replaced) }
  }
}
