import Glibc

/// The terminal's device attributes, once asked for. Until they have come, the shell must not get the terminal,
/// or it would take them, and the answers before them, for typing.
package enum PendingAnswer {
  /// Enough for a slow connection. A terminal that never answers delays only an exit within this time of the start.
  private static let patience: Double = 1

  // A single word, which a signal handler may read. It is in the past where nothing is awaited.
  nonisolated(unsafe) private static var deadline: Double = 0

  package static func expect() { deadline = Machine.now + patience }

  package static func stopExpecting() { deadline = 0 }

  /// Throws input away until the end of the answer, as in `?62;4c`. It is safe in a signal handler.
  static func wait(onDescriptor terminal: Int32) {
    guard Machine.now < deadline else { return }
    defer { stopExpecting() }
    // Another thread may take a byte between the poll and the read.
    let flags = fcntl(terminal, F_GETFL)
    _ = fcntl(terminal, F_SETFL, flags | O_NONBLOCK)
    defer { _ = fcntl(terminal, F_SETFL, flags) }
    var isInAnswer = false
    while let byte = nextByte(from: terminal) {
      if isInAnswer, byte == UInt8(ascii: "c") { return }
      let isDigit = byte >= UInt8(ascii: "0") && byte <= UInt8(ascii: "9")
      let isParameter = isDigit || byte == UInt8(ascii: ";")
      if !isParameter { isInAnswer = byte == UInt8(ascii: "?") }
    }
  }

  /// Nil after the deadline, and where the terminal has gone away.
  private static func nextByte(from terminal: Int32) -> UInt8? {
    while true {
      let secondsLeft = deadline - Machine.now
      guard secondsLeft > 0 else { return nil }
      var request = pollfd(terminal, for: POLLIN)
      poll(&request, 1, Int32(secondsLeft * 1000) + 1)
      var byte: UInt8 = 0
      let count = read(terminal, &byte, 1)
      if count > 0 { return byte }
      let mayComeLater = count < 0 && (errno == EAGAIN || errno == EINTR)
      guard mayComeLater else { return nil }
    }
  }
}
