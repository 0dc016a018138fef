import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// A way of storing tables in bytes.
package protocol FileFormat: Sendable {
  /// Whether the bytes are in this format, or `--format` says so. It is asked of every input, so it has to be quick.
  func claims(_ opening: Opening) throws -> Bool

  func source(for opening: Opening) throws -> any Source
}

/// Some bytes, already unpacked, and all that a format needs to open them.
package struct Opening: Sendable {
  /// Thrown where the deadline came before the bytes that a format needs. It is asked again when there are more.
  package struct Incomplete: Error {
    package init() {}
  }

  /// Enough for the signature of any binary format.
  package static let signatureSize: Int = 8

  package var bytes: any ByteSource
  /// The regular file that has these very bytes, for a library that wants to open it itself.
  package var path: String?
  package var options: ReadingOptions
  package var work: WorkHandle
  /// When to stop waiting for a slow pipe, and make do with what has come. Nil waits.
  package var deadline: Double?
  /// The name of what the bytes were packed with.
  package var compression: String?
  /// Whether it took a password to get the bytes.
  package var isSecret: Bool = false
  /// The file that this one has replaced. Its header is kept where this one goes on without one, as a rotated log does.
  package var predecessor: Schema?

  package init(bytes: any ByteSource, options: ReadingOptions, work: WorkHandle, deadline: Double? = nil) {
    self.bytes = bytes
    self.options = options
    self.work = work
    self.deadline = deadline
  }

  /// The first `count` bytes; fewer where the input ends or the deadline comes.
  package func head(_ count: Int = Opening.signatureSize) throws -> [UInt8] {
    let status = try bytes.wait(forSize: count, work, deadline: deadline)
    if status.size == 0, let failure = status.failure { throw failure }
    return try bytes.read(0..<count)
  }

  /// For a format whose directory is at its end. `kind` is as in "a workbook".
  package func waitForEnd(of kind: String) throws {
    let status = try bytes.wait(forSize: .max, work, deadline: deadline)
    if let failure = status.failure { throw failure }
    guard status.phase != .caughtUp else { throw Failure("\(kind) cannot be followed; use --watch") }
    guard status.phase == .done else { throw Incomplete() }
  }
}
