import CLinux
import Glibc

/// An open file, closed when let go. Its calls go on after a signal and after a short read or write.
package final class Descriptor: Sendable {
  package let number: Int32
  private let isOwned: Bool

  package init(owning number: Int32) {
    self.number = number
    isOwned = true
  }

  private init(borrowing number: Int32) {
    self.number = number
    isOwned = false
  }

  package convenience init(path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0) throws {
    let number = Self.retrying { Int(open(path.systemText, flags | O_CLOEXEC | O_NOCTTY, mode)) }
    guard number >= 0 else { throw Failure.system() }
    self.init(owning: Int32(number))
  }

  deinit {
    if isOwned { close(number) }
  }

  package static var standardInput: Descriptor { Descriptor(borrowing: STDIN_FILENO) }
  package static var standardOutput: Descriptor { Descriptor(borrowing: STDOUT_FILENO) }
  package static var standardError: Descriptor { Descriptor(borrowing: STDERR_FILENO) }

  package var isTerminal: Bool { isatty(number) == 1 }

  /// False for a pipe, and for a file of which another program has read the start.
  package var isAtStart: Bool { lseek(number, 0, SEEK_CUR) == 0 }

  /// A private file that has no name, so that not even a crash can leave it behind.
  package static func temporary() throws -> Descriptor {
    // /var/tmp comes first, since /tmp is often held in memory.
    let folders = Machine.environment("TMPDIR").map { [$0] } ?? ["/var/tmp", "/tmp"]
    for folder in folders {
      if let file = unnamedFile(in: folder) ?? unlinkedFile(in: folder) { return file }
    }
    let cause = Failure.system("cannot make a temporary file in \(folders[0])")
    throw Failure("\(cause); set TMPDIR to another folder")
  }

  private static func unnamedFile(in folder: String) -> Descriptor? {
    let number = linux_open_unnamed(folder.systemText)
    return number >= 0 ? Descriptor(owning: number) : nil
  }

  /// For a file system that cannot make a file without a name.
  private static func unlinkedFile(in folder: String) -> Descriptor? {
    var template = (folder + "/sheetview.XXXXXX").systemText
    let number = mkstemp(&template)
    guard number >= 0 else { return nil }
    unlink(template)
    _ = fcntl(number, F_SETFD, FD_CLOEXEC)
    return Descriptor(owning: number)
  }

  /// Whatever is there, waiting for at least one byte; 0 at the end.
  package func readSome(into target: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    let result = retrying(whenReady: POLLIN) { Glibc.read(number, target, count) }
    guard result >= 0 else { throw Failure.system("cannot read") }
    return result
  }

  /// All that is left of a small file or a pipe; nil where that is over `limit` bytes.
  package func readAll(limit: Int) throws -> [UInt8]? {
    let pieceSize = 16 << 10
    var piece = [UInt8](repeating: 0, count: pieceSize)
    var all: [UInt8] = []
    while all.count <= limit {
      let count = try readSome(into: &piece, count: pieceSize)
      if count == 0 { return all }
      all += piece.prefix(count)
    }
    return nil
  }

  /// Returns how many bytes were read, which is fewer than `count` only where the file ends.
  package func read(at offset: Int, count: Int, into target: UnsafeMutablePointer<UInt8>) throws -> Int {
    var done = 0
    while done < count {
      let result = Self.retrying { pread(number, target + done, count - done, offset + done) }
      guard result >= 0 else { throw Failure.system("cannot read") }
      if result == 0 { break }
      done += result
    }
    return done
  }

  package struct WriteError: Error, CustomStringConvertible {
    let code: Int32

    /// Whether the reader at the other end has gone.
    package var isClosedPipe: Bool { code == EPIPE }
    package var description: String { Failure.system("cannot write", code: code).description }
  }

  package func write(_ bytes: UnsafeBufferPointer<UInt8>) throws {
    var rest = bytes
    while !rest.isEmpty {
      let result = retrying(whenReady: POLLOUT) { Glibc.write(number, rest.baseAddress, rest.count) }
      guard result >= 0 else { throw WriteError(code: errno) }
      rest = UnsafeBufferPointer(rebasing: rest[result...])
    }
  }

  package func write(_ text: String) throws { try Array(text.utf8).withUnsafeBufferPointer(write) }

  private static func retrying(_ call: () -> Int) -> Int {
    while true {
      let result = call()
      if result >= 0 || errno != EINTR { return result }
    }
  }

  /// Another program may have left a shared descriptor non-blocking.
  private func retrying(whenReady event: Int32, _ call: () -> Int) -> Int {
    while true {
      let result = Self.retrying(call)
      if result >= 0 || errno != EAGAIN { return result }
      var request = pollfd(number, for: event)
      poll(&request, 1, pollfd.noTimeout)
    }
  }
}
