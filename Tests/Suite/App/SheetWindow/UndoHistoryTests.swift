import SheetOptions
import Testing

@testable import SheetWindow

@Test func anUndoThatIsStoppedCanBeTriedAgain() {
  var (history, changed) = (UndoHistory(), ViewOptions())
  changed.wraps = true
  history.record(ViewOptions())
  history.step(.undo, from: changed)
  history.withdraw(returningTo: changed)
  #expect(history.next(.undo) == ViewOptions())
  #expect(history.next(.redo) == nil)
}
