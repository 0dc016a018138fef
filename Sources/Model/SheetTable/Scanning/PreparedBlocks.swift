import SheetPlatform

/// A table that has to index bytes for a scan parses them at the same time, and leaves the result here for `load`.
package final class PreparedBlocks: Sendable {
  /// Some bytes of one of the files that a table reads.
  package struct Stretch: Equatable {
    private let file: ObjectIdentifier
    private let offsets: Range<Int>

    package init(of file: AnyObject, offsets: Range<Int>) {
      self.file = ObjectIdentifier(file)
      self.offsets = offsets
    }
  }

  package enum Outcome { case taken, rejected, notPrepared }

  /// Only the thread that has taken a block from here touches it.
  private struct Shelf: @unchecked Sendable {
    /// Oldest first. There is no block for bytes that failed the prefilter.
    var ready: [(stretch: Stretch, block: Block?)] = []
    var spare: [Block] = []
  }

  package static let mostReady: Int = 16 + 4 * Machine.cores

  private let shelf: Locked<Shelf> = Locked(Shelf())

  /// Lets `parse` fill a block, and keeps it if that returns where its bytes lie.
  package func prepare(_ parse: (Block) -> Stretch?) {
    let block = shelf.with { $0.spare.popLast() } ?? Block()
    block.reset()
    guard let stretch = parse(block) else { return shelf.with { $0.spare.append(block) } }
    leave(block, for: stretch)
  }

  package func reject(_ stretch: Stretch) { leave(nil, for: stretch) }

  package func take(_ stretch: Stretch, into block: Block) -> Outcome {
    shelf.with { shelf in
      guard let index = shelf.ready.firstIndex(where: { $0.stretch == stretch }) else { return .notPrepared }
      guard let prepared = shelf.ready.remove(at: index).block else { return .rejected }
      block.takeContent(of: prepared)
      shelf.spare.append(prepared)
      return .taken
    }
  }

  /// What was parsed from a wrong guess is never taken, so the oldest make room.
  private func leave(_ block: Block?, for stretch: Stretch) {
    shelf.with { shelf in
      shelf.ready.append((stretch, block))
      guard shelf.ready.count > Self.mostReady, let stale = shelf.ready.removeFirst().block else { return }
      shelf.spare.append(stale)
    }
  }
}
