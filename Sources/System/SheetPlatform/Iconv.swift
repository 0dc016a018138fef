import CLinux
import Glibc

/// The C library's converter from one encoding to UTF-8.
package final class Iconv {
  /// Why a conversion returned.
  package enum Stop {
    /// The input is used up, or the output is full.
    case ranOut
    /// The input ends inside a character.
    case incomplete
    case invalid
  }

  package struct Step {
    package let bytesRead: Int
    package let bytesWritten: Int
    package let stop: Stop
  }

  /// What the C functions return when they fail.
  private static let failure: Int = -1

  private let handle: iconv_t

  /// Nil for an encoding that it does not know.
  package init?(from encoding: String) {
    guard !encoding.isEmpty, let handle = iconv_open("UTF-8", encoding) else { return nil }
    guard Int(bitPattern: handle) != Self.failure else { return nil }
    self.handle = handle
  }

  deinit { iconv_close(handle) }

  package func convert(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) -> Step {
    var source = UnsafeMutableRawPointer(mutating: input.baseAddress)?.assumingMemoryBound(to: CChar.self)
    var target = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
    var unread = input.count
    var room = output.count
    let hasFailed = iconv(handle, &source, &unread, &target, &room) == Self.failure
    var stop = Stop.ranOut
    if hasFailed, errno == EINVAL { stop = .incomplete }
    if hasFailed, errno == EILSEQ { stop = .invalid }
    return Step(bytesRead: input.count - unread, bytesWritten: output.count - room, stop: stop)
  }

  /// Writes what it has held back, and returns the count of bytes.
  package func flush(into output: UnsafeMutableBufferPointer<UInt8>) -> Int {
    convert(UnsafeBufferPointer(start: nil, count: 0), into: output).bytesWritten
  }
}
