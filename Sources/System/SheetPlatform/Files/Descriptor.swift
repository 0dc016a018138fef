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
    let number = Self.retrying { Int(open(path, flags | O_CLOEXEC | O_NOCTTY, mode)) }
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
      var number = linux_open_unnamed(folder)
      if number < 0 {
        var template = Array((folder + "/sheetview.XXXXXX").utf8CString)
        number = mkstemp(&template)
        guard number >= 0 else { continue }
        unlink(template)
        _ = fcntl(number, F_SETFD, FD_CLOEXEC)
      }
      return Descriptor(owning: number)
    }
    throw Failure("\(Failure.system("cannot make a temporary file in \(folders[0])")); set TMPDIR to another folder")
  }

  /// Whatever is there, waiting for at least one byte; 0 at the end.
  package func readSome(into target: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
    let result = retrying(whenReady: POLLIN) { Glibc.read(number, target, count) }
    guard result >= 0 else { throw Failure.system("cannot read") }
    return result
  }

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
      var wanted = pollfd(fd: number, events: Int16(event), revents: 0)
      poll(&wanted, 1, -1)
    }
  }
}
