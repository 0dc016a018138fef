/// What copying and saving have to remember.
package final class Outbox {
  /// The most bytes that can be copied.
  package var clipboardLimit: Int = 64 << 20
  /// Whether the user has asked to quit while a file was being written.
  package var quitsOnceWritten: Bool = false
}
