import SheetBase
import SheetIO
import SheetPlatform

extension ZipArchive {
  /// A file's bytes, unpacked on a thread of their own until they end or nothing holds them.
  package func spool(_ entry: Entry, signal: ProgressSignal) throws -> Spool {
    // What can be refused is refused here, and not on that thread.
    _ = try open(entry)
    let spool = Spool(signal: signal)
    spool.report(phase: .reading, progress: 0, notices: [])
    NativeThread.detach { [weak spool] in
      let piece = Buffer<UInt8>()
      do {
        let reader = try open(entry)
        while !reader.isAtEnd, let spool {
          piece.count = 0
          let outcome = Result { try reader.read(PartReader.pieceSize, into: piece) }
          try spool.append(piece.contents)
          try outcome.get()
          spool.report(phase: .reading, progress: reader.progress, notices: [])
        }
        spool?.finish()
      } catch {
        spool?.finish(failure: Failure(error))
      }
    }
    return spool
  }
}
