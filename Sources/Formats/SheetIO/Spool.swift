import SheetBase
import SheetPlatform
import SheetTable

/// Bytes that one thread appends and others read: the first in memory, the rest in an unnamed temporary file.
package final class Spool: ByteSource {
  private struct State {
    var status: SourceStatus = SourceStatus()
    /// It is replaced by a larger copy and never moved, so that readers can use it without the lock.
    var head: Buffer<UInt8> = Buffer()
    var file: Descriptor?
    /// Why the file was given up for the replay.
    var lackOfRoom: Failure?
  }

  private static let memoryLimit: Int = 2 << 20
  private static let smallSize: Int = 64 << 10
  private static let pipeReadSize: Int = 256 << 10

  private let state: Locked<State> = Locked(State())
  private let signal: ProgressSignal

  private let replay: Replay?

  package convenience init(signal: ProgressSignal) { self.init(signal: signal, replay: nil) }

  init(signal: ProgressSignal, replay: Replay?) {
    self.signal = signal
    self.replay = replay
  }

  package var status: SourceStatus { state.with { $0.status } }

  package func read(at offset: Int, count: Int, into target: UnsafeMutablePointer<UInt8>) throws -> Int {
    let stored = state.with { (size: $0.status.size, head: $0.head, file: $0.file, lackOfRoom: $0.lackOfRoom) }
    let end = min(offset + count, stored.size)
    guard offset < end else { return 0 }
    let countInMemory = max(0, min(end, Self.memoryLimit) - offset)
    if countInMemory > 0 {
      withExtendedLifetime(stored.head) { target.update(from: $0.base + offset, count: countInMemory) }
    }
    let restStart = offset + countInMemory
    if let lackOfRoom = stored.lackOfRoom, let replay, restStart < end {
      guard try replay.read(restStart..<end, into: target + countInMemory) else { throw lackOfRoom }
      return end - offset
    }
    guard let file = stored.file, restStart < end else { return countInMemory }
    let countInFile = try file.read(
      at: restStart - Self.memoryLimit, count: end - restStart, into: target + countInMemory)
    return countInMemory + countInFile
  }

  package func append(_ bytes: Bytes) throws {
    guard let base = bytes.baseAddress, !bytes.isEmpty else { return }
    let size = state.with { $0.status.size }
    let countInMemory = (Self.memoryLimit - size).clamped(0, bytes.count)
    if countInMemory > 0 { (head(toAdd: countInMemory).base + size).update(from: base, count: countInMemory) }
    if countInMemory < bytes.count { try appendToFile(bytes.part(from: countInMemory)) }
    updateStatus { status in
      status.size = size + bytes.count
      status.phase = .reading
    }
  }

  package func finish(failure: Failure? = nil) {
    updateStatus { status in
      status.phase = .done
      status.progress = 1
      status.failure = failure
    }
  }

  /// Passes on the status of the source that fills it.
  package func report(phase: Extent.Phase, progress: Double?, notices: [Notice]) {
    updateStatus { status in
      status.phase = phase
      status.progress = progress
      status.notices = notices
    }
  }

  /// A workbook has a spool for each sheet, and most of those are small.
  private func head(toAdd count: Int) -> Buffer<UInt8> {
    state.with { state in
      let needed = state.status.size + count
      guard needed > state.head.capacity else { return state.head }
      let larger = Buffer<UInt8>(capacity: needed < Self.smallSize ? Self.smallSize : Self.memoryLimit)
      larger.base.update(from: state.head.base, count: state.status.size)
      state.head = larger
      return larger
    }
  }

  private func appendToFile(_ bytes: Bytes) throws {
    guard state.with({ $0.lackOfRoom == nil }) else { return }
    do {
      try write(bytes)
    } catch  where replay != nil {
      state.with { state in
        state.lackOfRoom = Failure(error)
        state.file = nil
      }
    }
  }

  private func write(_ bytes: Bytes) throws {
    let file = try state.with { $0.file } ?? Descriptor.temporary()
    do {
      try file.write(bytes)
    } catch {
      throw Failure.ofTemporaryFile(error)
    }
    state.with { $0.file = file }
  }

  private func updateStatus(_ change: (inout SourceStatus) -> Void) {
    state.with { change(&$0.status) }
    signal.send()
  }
}

extension Spool {
  /// Takes in a pipe on a thread of its own, until the pipe ends or nothing holds the spool.
  package static func draining(signal: ProgressSignal, _ open: @escaping @Sendable () throws -> Descriptor) -> Spool {
    let spool = Spool(signal: signal)
    NativeThread.detach { [weak spool] in
      let buffer = Buffer<UInt8>(capacity: pipeReadSize)
      do {
        let pipe = try open()
        while true {
          buffer.count = try pipe.readSome(into: buffer.base, count: buffer.capacity)
          guard let spool, buffer.count > 0 else { break }
          try spool.append(buffer.contents)
        }
        spool?.finish()
      } catch {
        spool?.finish(failure: Failure(error))
      }
    }
    return spool
  }
}
