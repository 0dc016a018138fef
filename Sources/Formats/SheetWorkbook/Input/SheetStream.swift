import SheetBase
import SheetPlatform
import SheetWork

/// One sheet of any format, read bit by bit. `SheetOpener.open` makes a table of it.
///
/// It is called by one thread at a time: first by the one that opens the table, and then by one that loads the rest.
package protocol SheetStream: AnyObject {
  /// What is known so far. It is asked for after the first thousand rows, and again at the end.
  var outline: SheetOutline { get }

  /// From 0 to 1.
  var progress: Double { get }

  /// Adds the rows of the next 64 KiB or so, and returns whether there is more. A row may span calls.
  /// The rows that were ended before an error are kept.
  func read(into rows: RowPacker) throws -> Bool
}

/// A sheet as batches of encoded rows. Only a format that encodes on several cores needs more than `SheetStream`.
package protocol BatchReader: Sendable {
  typealias Take = (RowBatch, _ progress: Double) throws -> Void

  var outline: SheetOutline { get }
  var hasEnded: Bool { get }
  /// The number of the last row met, filled or not.
  var rowNumber: Int { get }

  /// Reads one batch on this thread. The rows before any damage are handed over before it is thrown.
  func readPiece(_ take: Take) throws

  func readRest(_ work: WorkHandle, _ take: @Sendable (RowBatch, _ progress: Double) throws -> Void) throws
}

/// Takes a stream's rows in batches.
final class StreamReader: BatchReader {
  private struct State {
    let stream: any SheetStream
    let packer: RowPacker
    var hasEnded: Bool = false
  }

  private let state: Locked<State>

  init(_ stream: any SheetStream, packer: RowPacker) { state = Locked(State(stream: stream, packer: packer)) }

  var outline: SheetOutline { state.with { $0.stream.outline } }
  var hasEnded: Bool { state.with { $0.hasEnded } }
  var rowNumber: Int { state.with { $0.packer.lastNumber } }

  func readPiece(_ take: Take) throws {
    try state.with { state in
      let hasMore = Result { try state.stream.read(into: state.packer) }
      try take(state.packer.takeBatch(), state.stream.progress)
      state.hasEnded = try !hasMore.get()
    }
  }

  func readRest(_ work: WorkHandle, _ take: @Sendable (RowBatch, _ progress: Double) throws -> Void) throws {
    while !hasEnded {
      try work.check()
      try readPiece(take)
      work.signal.send()
    }
  }
}
