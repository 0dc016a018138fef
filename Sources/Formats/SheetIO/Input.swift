import SheetPlatform

/// A file or a pipe, opened once. It can be read again with other options, even where the pipe cannot.
package final class Input: Sendable {
  package enum Mode: Sendable {
    case once
    /// Read from a private copy, since a rewrite in place destroys the old version.
    case snapshot
    case follow
  }

  /// Nil for standard input.
  package let path: String?
  package let mode: Mode
  package let source: any ByteSource
  /// Nil for a pipe.
  package let stamp: FileStamp?
  private let unpacked: Locked<Spool?> = Locked(nil)

  package init(path: String?, mode: Mode = .once, signal: ProgressSignal) throws {
    self.path = path
    self.mode = mode
    if let path, FileStamp(path: path)?.isNamedPipe ?? false {
      // Opening a named pipe blocks until it has a writer.
      (source, stamp) = (Spool.draining(signal: signal) { try Descriptor(path: path) }, nil)
      return
    }
    let file = try path.map { try Descriptor(path: $0) } ?? .standardInput
    guard let found = FileStamp(file) else { throw Failure.system("cannot read") }
    guard !found.isFolder else { throw Failure("is a folder, not a file") }
    stamp = found.isRegular ? found : nil
    // Files under /proc and /sys misstate their size, and a script may have read the start of standard input.
    var last: UInt8 = 0
    let isSized = found.size > 0 && (try? file.read(at: found.size - 1, count: 1, into: &last)) == 1
    let isSeekable = found.isRegular && (isSized || mode == .follow) && file.isAtStart
    source =
      isSeekable && mode != .snapshot
      ? FileSource(file, size: found.size, follows: mode == .follow, signal: signal)
      : Spool.draining(signal: signal) { file }
  }

  package init(source: any ByteSource) {
    (path, mode, stamp) = (nil, .once, nil)
    self.source = source
  }

  /// The bytes without their compression, unpacked only once.
  package func unpacking(_ compression: Compression, signal: ProgressSignal) -> any ByteSource {
    unpacked.with { cached in
      let spool = cached ?? Spool.converting(source, signal: signal, by: compression.makeDecoder)
      cached = spool
      return spool
    }
  }
}
