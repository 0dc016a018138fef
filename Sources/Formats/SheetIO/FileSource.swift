import SheetPlatform

/// A regular file, read with `pread`: unlike a mapping, that costs no memory and survives the file shrinking.
package final class FileSource: ByteSource {
  private static let tailSize: Int = 256

  private let file: Descriptor
  private let fingerprint: FileFingerprint
  private let follows: Bool
  private let signal: ProgressSignal
  private let size: Locked<Int>
  /// The last bytes, by which a file that was cut short and has grown again is told from one that only grew.
  private let tail: Locked<[UInt8]> = Locked([])

  init(_ file: Descriptor, size: Int, follows: Bool, signal: ProgressSignal) {
    self.signal = signal
    self.file = file
    fingerprint = FileFingerprint(file, size: size)
    self.follows = follows
    self.size = Locked(size)
    if follows { tail.with { $0 = lastBytes() } }
  }

  package var status: SourceStatus { SourceStatus(size: size.current, phase: follows ? .caughtUp : .done, progress: 1) }

  /// False for a file that has only been appended to.
  package var wasRewritten: Bool { !fingerprint.isIntact || (follows && tail.with { $0 != lastBytes() }) }

  /// Takes long for a large file. After it, a new time alone does not pass for a rewrite.
  package func takeChecksum() { fingerprint.takeChecksum() }

  package func read(at offset: Int, count: Int, into target: UnsafeMutablePointer<UInt8>) throws -> Int {
    let available = max(0, size.current - offset)
    return try file.read(at: offset, count: min(count, available), into: target)
  }

  /// Takes in what was appended. False, and nothing is taken, if what was there before has changed.
  package func grow(to newSize: Int) -> Bool {
    guard newSize >= size.current, lastBytes() == tail.current else { return false }
    tail.with { tail in
      size.with { $0 = newSize }
      tail = lastBytes()
    }
    signal.send()
    return true
  }

  private func lastBytes() -> [UInt8] {
    let end = size.current
    let start = max(0, end - Self.tailSize)
    return (try? read(start..<end)) ?? []
  }
}
