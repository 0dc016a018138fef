import SheetBase
import SheetPlatform

/// Where output and notices go, and whether a person is at the other end.
package struct Streams: Sendable {
  package var output: @Sendable (Bytes) throws -> Void
  package var error: @Sendable (String) -> Void
  package var isOutputTerminal: Bool = false
  package var isInputTerminal: Bool = false

  package init(output: @escaping @Sendable (Bytes) throws -> Void, error: @escaping @Sendable (String) -> Void) {
    self.output = output
    self.error = error
  }

  package static var standard: Streams {
    let output = Descriptor.standardOutput
    let errors = Descriptor.standardError
    var streams = Streams(output: { try output.write($0) }, error: { try? errors.write($0) })
    streams.isOutputTerminal = output.isTerminal
    streams.isInputTerminal = Descriptor.standardInput.isTerminal
    return streams
  }

  func print(_ text: String) throws { try text.withBytes(output) }

  func tell(_ message: String) { error("sheetview: \(message.printable)\n") }

  func tell(_ notices: [Notice], about name: String) {
    for notice in notices.withoutRepeats() { tell("\(name): \(notice)") }
  }
}
