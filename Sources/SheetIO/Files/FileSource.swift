import Glibc
import SheetCore

/// A regular file, read with `pread`: unlike a mapping, that costs no memory and survives the file shrinking.
package final class FileSource: ByteSource {
  private let file: Descriptor
  private let follows: Bool
  private let size: Locked<Int>
  /// The last bytes, by which a file that was cut short and has grown again is told from one that only grew.
  private let tail: Locked<[UInt8]> = Locked([])

  init(_ file: Descriptor, size: Int, follows: Bool) {
    self.file = file
    self.follows = follows
    self.size = Locked(size)
    if follows { tail.with { $0 = lastBytes() } }
  }

  package var status: SourceStatus { SourceStatus(size: size.current, phase: follows ? .caughtUp : .done, progress: 1) }

  package func read(at offset: Int, count: Int, into target: UnsafeMutablePointer<UInt8>) throws -> Int {
    try file.read(at: offset, count: max(0, min(count, size.current - offset)), into: target)
  }

  /// Takes in what was appended. False, and nothing is taken, if what was there before has changed.
  package func grow(to newSize: Int) -> Bool {
    guard newSize >= size.current, lastBytes() == tail.current else { return false }
    size.with { $0 = newSize }
    tail.with { $0 = lastBytes() }
    Pulse.beat()
    return true
  }

  private func lastBytes() -> [UInt8] { (try? read(max(0, size.current - 256)..<size.current)) ?? [] }
}

/// What tells one state of a file from another.
package struct FileStamp: Equatable, Sendable {
  package let identity: [UInt64]
  package let size: Int
  let kind: mode_t
  let permissions: mode_t
  private let modified: [Int]

  package init?(path: String) {
    var about = stat()
    guard stat(path, &about) == 0 else { return nil }
    self.init(about)
  }

  package init?(_ file: Descriptor) {
    var about = stat()
    guard fstat(file.number, &about) == 0 else { return nil }
    self.init(about)
  }

  private init(_ about: stat) {
    identity = [UInt64(about.st_dev), UInt64(about.st_ino)]
    size = about.st_size
    kind = about.st_mode & S_IFMT
    permissions = about.st_mode & 0o777
    // `cp -p` and rsync set the time of modification, but nothing can set the time of change.
    modified = [about.st_mtim, about.st_ctim].flatMap { [$0.tv_sec, $0.tv_nsec] }
  }

  package var isRegular: Bool { kind == S_IFREG }
}
