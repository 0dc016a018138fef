import SheetBase
import SheetPlatform

/// What one scan shares with the table that it reads.
///
/// A table that has to index bytes for the scan parses them at the same time, and leaves the result here for `load`.
package final class Pass: Sendable {
  /// Says whether raw bytes might hold a match. It never looks for a quote, a backslash or a line end.
  package typealias Screen = @Sendable (Bytes) -> Bool

  /// Only the thread that has taken a block from here touches it.
  private struct Shelf: @unchecked Sendable {
    /// Oldest first. There is no block for bytes that failed the screen.
    var ready: [(offsets: Range<Int>, block: Block?)] = []
    var spare: [Block] = []
  }

  package let screen: Screen?
  private let shelf: Locked<Shelf> = Locked(Shelf())

  init(screen: Screen?) { self.screen = screen }

  /// Lets `parse` fill a block from some bytes of the source, and keeps it if that returns where they lie.
  package func prepare(_ parse: (Block) -> Range<Int>?) {
    let block = shelf.with { $0.spare.popLast() } ?? Block()
    block.reset()
    if let offsets = parse(block) { leave(block, for: offsets) } else { shelf.with { $0.spare.append(block) } }
  }

  package func reject(_ offsets: Range<Int>) { leave(nil, for: offsets) }

  /// Whether these bytes passed the screen, in which case `block` now holds them. Nil where they were not prepared.
  package func take(_ offsets: Range<Int>, into block: Block) -> Bool? {
    shelf.with { shelf in
      guard let place = shelf.ready.firstIndex(where: { $0.offsets == offsets }) else { return nil }
      guard let prepared = shelf.ready.remove(at: place).block else { return false }
      block.exchangeRecords(with: prepared)
      shelf.spare.append(prepared)
      return true
    }
  }

  /// What was parsed from a wrong guess is never taken, so the oldest make room.
  private func leave(_ block: Block?, for offsets: Range<Int>) {
    shelf.with { shelf in
      shelf.ready.append((offsets, block))
      if shelf.ready.count > 16 + 4 * Machine.cores, let stale = shelf.ready.removeFirst().block {
        shelf.spare.append(stale)
      }
    }
  }
}
