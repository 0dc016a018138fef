import SheetPlatform
import SheetTable

/// A file, a folder or a pipe, opened once. It can be read again with other options, even where the pipe cannot.
package final class Input: Sendable {
  package enum Mode: Sendable {
    case once
    /// Read from a private copy, since overwriting the file destroys the old version.
    case snapshot
    case follow
  }

  /// Nil for standard input.
  package let path: String?
  package let mode: Mode
  /// A folder has no bytes.
  package let source: any ByteSource
  /// Nil for a pipe.
  package let stamp: FileStamp?
  /// The workbook that it was last read as, so that another sheet need not list all of them again.
  package let workbook: Locked<(options: ReadingOptions, source: any Source)?> = Locked(nil)
  private let unpacked: Locked<Spool?> = Locked(nil)

  package init(path: String?, mode: Mode = .once, signal: ProgressSignal) throws {
    self.path = path
    self.mode = mode
    if let path, FileStamp(path: path)?.isNamedPipe ?? false {
      // Opening a named pipe blocks until it has a writer.
      source = Spool.draining(signal: signal) { try Descriptor(path: path) }
      stamp = nil
      return
    }
    let file = try path.map { try Descriptor(path: $0) } ?? .standardInput
    guard let found = FileStamp(file) else { throw Failure.system("cannot read") }
    if found.isFolder {
      guard path != nil else { throw Failure("is a folder, which has to be named") }
      guard mode == .once else { throw Failure("a folder cannot be watched or followed; reload it instead") }
      source = MemorySource([])
      stamp = found
      return
    }
    stamp = found.isRegular ? found : nil
    if Self.needsCopy(file, stamp: found, mode: mode) {
      source = Spool.draining(signal: signal) { file }
    } else {
      source = FileSource(file, size: found.size, follows: mode == .follow, signal: signal)
    }
  }

  package init(source: any ByteSource) {
    self.source = source
    path = nil
    mode = .once
    stamp = nil
  }

  /// Its path, if it is a folder.
  package var folder: String? { stamp?.isFolder ?? false ? path : nil }

  /// The bytes without their compression, unpacked only once.
  package func unpacking(_ compression: Compression, signal: ProgressSignal) -> any ByteSource {
    unpacked.with { cached in
      let spool = cached ?? Spool.converting(source, isRepeatable: true, signal: signal, by: compression.makeDecoder)
      cached = spool
      return spool
    }
  }

  private static func needsCopy(_ file: Descriptor, stamp: FileStamp, mode: Mode) -> Bool {
    // A script may have read the start of standard input.
    guard stamp.isRegular, file.isAtStart else { return true }
    switch mode {
    case .once: return !hasLastByte(file, statedSize: stamp.size)
    case .snapshot: return true
    case .follow: return false
    }
  }

  /// Files under /proc and /sys misstate their size.
  private static func hasLastByte(_ file: Descriptor, statedSize: Int) -> Bool {
    guard statedSize > 0 else { return false }
    var lastByte: UInt8 = 0
    let count = try? file.read(at: statedSize - 1, count: 1, into: &lastByte)
    return count == 1
  }
}
