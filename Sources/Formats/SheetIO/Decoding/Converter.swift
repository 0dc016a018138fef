import SheetBase
import SheetPlatform
import SheetWork

/// Turns one stream of bytes into another, however the input is cut into pieces.
package protocol Converter: AnyObject {
  typealias Emit = (Bytes) throws -> Void

  /// Takes all of `input`, and keeps what it cannot convert yet.
  func convert(_ input: Bytes, emit: Emit) throws
  func finish(emit: Emit) throws
  var notices: [Notice] { get }
}

extension Converter {
  package var notices: [Notice] { [] }
}

extension Spool {
  /// Converts `source` on a thread of its own, until it ends or nothing holds the spool.
  package static func converting(
    _ source: any ByteSource, from start: Int = 0, signal: ProgressSignal,
    by make: @escaping @Sendable () throws -> any Converter
  ) -> Spool {
    let spool = Spool(signal: signal)
    NativeThread.detach { [weak spool] in
      let emit: Converter.Emit = { bytes in
        guard let spool else { throw WorkHandle.Stopped() }
        try spool.append(bytes)
      }
      do {
        let (converter, buffer, work) = (try make(), Buffer<UInt8>(), WorkHandle(signal: signal))
        var offset = start
        while spool != nil {
          let status = source.status
          if offset < status.size {
            try source.read(offset..<min(status.size, offset + 128 << 10), into: buffer)
            guard buffer.count > 0 else { throw Failure.inputChanged }
            offset += buffer.count
            try converter.convert(buffer.contents, emit: emit)
          } else if status.phase == .done {
            do { try converter.finish(emit: emit) } catch { throw status.failure ?? error }
          }
          let isIdle = buffer.count == 0
          let progress = status.progress.map { $0 * Double(offset) / Double(max(1, status.size)) }
          let phase = isIdle && status.phase == .caughtUp ? status.phase : .reading
          spool?.mirror(phase: phase, progress: progress, notices: status.notices + converter.notices)
          buffer.count = 0
          guard isIdle else { continue }
          guard status.phase != .done else { return spool?.finish(failure: status.failure) ?? () }
          try work.wait { spool == nil || source.status.size > offset || source.status.phase != status.phase }
        }
      } catch {
        spool?.finish(failure: Failure(error))
      }
    }
    return spool
  }
}
