import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// A way of storing tables in bytes.
package protocol FileFormat: Sendable {
  /// Whether the bytes that start with `head` are in this format. It has `Opening.headSize` of them, or all there are.
  func claims(_ head: Bytes) -> Bool

  /// Nil where more input has to come first.
  func source(for opening: Opening) throws -> (any Source)?
}

/// Some bytes, already unpacked, and all that a format needs to open them.
package struct Opening: Sendable {
  package static let headSize: Int = 8

  package var bytes: any ByteSource
  package var options: ReadingOptions
  package var work: WorkHandle
  /// When to stop waiting for a slow pipe, and make do with what has come. Nil waits.
  package var deadline: Double?
  /// The name of what the bytes were packed with.
  package var compression: String?
  /// The file that this one has replaced. Its header is kept where this one goes on without one, as a rotated log does.
  package var predecessor: Schema?

  package init(bytes: any ByteSource, options: ReadingOptions, work: WorkHandle, deadline: Double? = nil) {
    self.bytes = bytes
    self.options = options
    self.work = work
    self.deadline = deadline
  }

  package func head() throws -> [UInt8] {
    let status = try bytes.wait(forSize: Self.headSize, work, deadline: deadline)
    if status.size == 0, let failure = status.failure { throw failure }
    return try bytes.read(0..<Self.headSize)
  }

  /// For a format whose directory is at its end. `kind` is as in "a workbook". False if the deadline came first.
  package func waitForEnd(of kind: String) throws -> Bool {
    let status = try bytes.wait(forSize: .max, work, deadline: deadline)
    if let failure = status.failure { throw failure }
    guard status.phase != .caughtUp else { throw Failure("\(kind) cannot be followed; use --watch") }
    return status.phase == .done
  }
}
