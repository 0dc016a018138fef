import SheetOptions

/// The options that a window had before, and those that undoing took away.
package struct UndoHistory {
  package enum Direction { case undo, redo }

  private var earlier: [ViewOptions] = []
  private var undone: [ViewOptions] = []
  /// The last step of undo or redo, until another change is made.
  private var lastStep: (direction: Direction, target: ViewOptions)?

  /// How many changes can be undone.
  package var depth: Int { earlier.count }

  package mutating func record(_ replaced: ViewOptions) {
    earlier.append(replaced)
    undone = []
    lastStep = nil
  }

  /// Forgets a change that was stopped before it took effect.
  mutating func withdraw(returningTo options: ViewOptions) {
    guard let (direction, target) = lastStep.take(), target != options else {
      if earlier.last == options { earlier.removeLast() }
      return
    }
    step(direction == .undo ? .redo : .undo, from: target)
    lastStep = nil
  }

  /// Where a step in `direction` would lead.
  package func next(_ direction: Direction) -> ViewOptions? { direction == .undo ? earlier.last : undone.last }

  /// Takes that step, and keeps what it has replaced for a step the other way.
  package mutating func step(_ direction: Direction, from replaced: ViewOptions) {
    guard let target = direction == .undo ? earlier.popLast() : undone.popLast() else { return }
    lastStep = (direction, target)
    if direction == .undo { undone.append(replaced) } else { earlier.append(replaced) }
  }
}
