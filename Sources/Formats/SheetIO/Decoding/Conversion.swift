import SheetBase
import SheetPlatform
import SheetWork

extension Spool {
  /// Converts `source` on a thread of its own, until it ends or nothing holds the spool.
  /// One that `isRepeatable` has no effect but its output, which then need not be kept where there is no room.
  package static func converting(
    _ source: any ByteSource, from start: Int = 0, isRepeatable: Bool = false, signal: ProgressSignal,
    by make: @escaping @Sendable () throws -> any Converter
  ) -> Spool {
    let spool = Spool(signal: signal, replay: isRepeatable ? Replay(source, from: start, by: make) : nil)
    NativeThread.detach { [weak spool] in
      do {
        let converter = try make()
        var conversion = Conversion(source: source, converter: converter, offset: start, spool: spool)
        try conversion.run(WorkHandle(signal: signal))
      } catch {
        spool?.finish(failure: Failure(error))
      }
    }
    return spool
  }
}

/// Feeds a source to a converter as its bytes arrive, and the result to a spool.
private struct Conversion {
  private static let pieceSize: Int = 128 << 10

  let source: any ByteSource
  let converter: any Converter
  /// How far the source has been converted.
  var offset: Int
  weak var spool: Spool?
  let piece: Buffer<UInt8> = Buffer()

  mutating func run(_ work: WorkHandle) throws {
    while spool != nil {
      let status = source.status
      if converter.isSatisfied {
        report(status, isCaughtUp: false)
        spool?.finish()
        return
      } else if offset < status.size {
        try convertPiece(before: status.size)
        report(status, isCaughtUp: false)
      } else if status.phase == .done {
        try finish(status)
        return
      } else {
        report(status, isCaughtUp: status.phase == .caughtUp)
        try work.wait { spool == nil || source.status.size > offset || source.status.phase != status.phase }
      }
    }
  }

  private mutating func convertPiece(before end: Int) throws {
    try source.read(offset..<min(end, offset + Self.pieceSize), into: piece)
    guard piece.count > 0 else { throw Failure.inputChanged }
    offset += piece.count
    try converter.convert(piece.contents, emit: emit)
  }

  private func finish(_ status: SourceStatus) throws {
    do {
      try converter.finish(emit: emit)
    } catch {
      // A source that failed is cut short, and its own failure says why.
      throw status.failure ?? error
    }
    report(status, isCaughtUp: false)
    spool?.finish(failure: status.failure)
  }

  private func emit(_ bytes: Bytes) throws {
    guard let spool else { throw WorkHandle.Stopped() }
    try spool.append(bytes)
  }

  private func report(_ status: SourceStatus, isCaughtUp: Bool) {
    let progress = status.progress.map { $0 * Double(offset) / Double(max(1, status.size)) }
    let notices = status.notices + converter.notices
    spool?.report(phase: isCaughtUp ? .caughtUp : .reading, progress: progress, notices: notices)
  }
}
