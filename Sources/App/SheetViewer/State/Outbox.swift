/// What copying and saving have to remember.
final class Outbox {
  /// The most bytes that can be copied.
  var clipboardLimit: Int = 64 << 20
  /// Whether the user has asked to quit while a file was being written.
  var quitsOnceWritten: Bool = false
}
