import SheetBase
import SheetPlatform
import SheetTable

/// Bytes that one thread appends and others read: the first in memory, the rest in an unnamed temporary file.
package final class Spool: ByteSource {
  private struct State {
    var status: SourceStatus = SourceStatus()
    var file: Descriptor?
  }

  private static let memoryLimit: Int = 2 << 20
  /// Never grown, so that readers need no lock; its pages are not touched until they are filled.
  private let head: Buffer<UInt8> = Buffer(capacity: memoryLimit)
  private let state: Locked<State> = Locked(State())

  private let signal: ProgressSignal

  package init(signal: ProgressSignal) { self.signal = signal }

  package var status: SourceStatus { state.with { $0.status } }

  package func read(at offset: Int, count: Int, into target: UnsafeMutablePointer<UInt8>) throws -> Int {
    let (size, file) = state.with { ($0.status.size, $0.file) }
    let end = min(offset + count, size)
    guard offset < end else { return 0 }
    let held = max(0, min(end, Self.memoryLimit) - offset)
    if held > 0 { target.update(from: head.base + offset, count: held) }
    guard let file, offset + held < end else { return held }
    return held + (try file.read(at: offset + held - Self.memoryLimit, count: end - offset - held, into: target + held))
  }

  package func append(_ bytes: Bytes) throws {
    guard let base = bytes.baseAddress, !bytes.isEmpty else { return }
    var (size, file) = state.with { ($0.status.size, $0.file) }
    let held = (Self.memoryLimit - size).clamped(0, bytes.count)
    if held > 0 { (head.base + size).update(from: base, count: held) }
    if held < bytes.count {
      if file == nil { file = try Descriptor.temporary() }
      do {
        try file?.write(bytes.part(from: held))
      } catch {
        throw Failure("the temporary file: \(error); set TMPDIR to a folder with more room")
      }
    }
    size += bytes.count
    update { ($0.file, $0.status.size, $0.status.phase) = (file, size, .reading) }
  }

  package func finish(failure: Failure? = nil) {
    update { ($0.status.phase, $0.status.progress, $0.status.failure) = (.done, 1, failure) }
  }

  func mirror(phase: Extent.Phase, progress: Double?, notices: [Notice]) {
    update { ($0.status.phase, $0.status.progress, $0.status.notices) = (phase, progress, notices) }
  }

  private func update(_ change: (inout State) -> Void) {
    state.with(change)
    signal.send()
  }
}

extension Spool {
  /// Takes in a pipe on a thread of its own, until the pipe ends or nothing holds the spool.
  package static func draining(signal: ProgressSignal, _ open: @escaping @Sendable () throws -> Descriptor) -> Spool {
    let spool = Spool(signal: signal)
    NativeThread.detach { [weak spool] in
      let buffer = Buffer<UInt8>(capacity: 256 << 10)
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
