import CPcre2
import SheetBase
import SheetPlatform
import SheetTable
import SheetText

/// What to look for inside a cell: plain text, or a PCRE2 pattern. Threads share it; each makes its own `Matcher`.
package final class TextPattern: @unchecked Sendable {
  package struct Options: Equatable, Sendable {
    package var isRegex: Bool = false
    /// Without it, case counts only if the text has a capital.
    package var ignoresCase: Bool = false
    /// Without it, case counts in a text that has no capital too.
    var infersCase: Bool = true

    package init() {}

    /// For a pattern in a function, where case counts unless it is always ignored.
    package var ofFunctions: Options {
      var options = self
      options.isRegex = true
      options.infersCase = false
      return options
    }
  }

  /// Characters that count as plain ones once they are composed, or where case is ignored.
  private static let lookalikes: [(plain: Unicode.Scalar, spelled: String)] = [
    ("K", "\u{212A}"), ("s", "\u{17F}"), ("i", "\u{130}"), (";", "\u{37E}"), ("`", "\u{1FEF}"),
  ]

  package let text: String
  let foldsCase: Bool
  /// The plain text, with accents composed, and in lower case where case is ignored.
  let needle: [UInt8]
  /// ASCII that any match holds, spelled in the file just as here, so that raw bytes can be searched for it.
  let anchor: [UInt8]
  private let run: Kernels.Run?
  /// What a file may have in place of a character of the anchor or the run.
  private let lookalikes: [[UInt8]]
  /// Compiled code is read-only.
  let code: OpaquePointer?

  package init(_ text: String, options: Options) throws {
    self.text = text
    foldsCase = options.ignoresCase || (options.infersCase && !Self.hasCapital(text, isRegex: options.isRegex))
    // The dots keep outer spaces from being trimmed: " a" asks for a word that starts with a.
    let composed = String(("." + text + ".").canonical.unicodeScalars.dropFirst().dropLast())
    needle = Array((foldsCase ? Self.lowercased(composed) : composed).utf8)
    let required =
      options.isRegex
      ? RequiredText(pattern: Array(composed.utf8), foldsCase: foldsCase) : RequiredText(literal: needle)
    anchor = Self.longestVerbatimRun(in: required?.literal ?? [])
    run = required?.run
    let needed = anchor + (run.map { Array($0.low...$0.high) } ?? [])
    lookalikes = Self.lookalikes.compactMap { [foldsCase] plain, spelled in
      let byte = UInt8(ascii: plain)
      let isNeeded =
        foldsCase ? needed.contains(byte.lowercased) : needed.contains(byte) && !plain.properties.isLowercase
      return isNeeded ? Array(spelled.utf8) : nil
    }
    code = options.isRegex ? try Self.compile(composed, foldsCase: foldsCase) : nil
  }

  deinit { pcre2_code_free_8(code) }

  /// Nil where raw bytes say nothing.
  package var prefilter: ScanRequest.Prefilter? {
    guard !anchor.isEmpty || run != nil else { return nil }
    return { [self] in mayMatch($0) }
  }

  @inline(__always) func mayMatch(_ raw: Bytes) -> Bool {
    let hasAnchor = anchor.withUnsafeBufferPointer { Kernels.best.contains($0, in: raw, foldsCase: foldsCase) }
    if hasAnchor, run.map({ Kernels.best.contains($0, in: raw) }) ?? true { return true }
    // A colour code may stand in the middle of a match.
    if raw.position(of: ColourCode.escape) != nil { return true }
    return lookalikes.contains { spelled in
      // The first byte alone is the quickest to rule out.
      guard let start = raw.position(of: spelled[0]) else { return false }
      return spelled.withUnsafeBufferPointer { Kernels.best.contains($0, in: raw.part(from: start), foldsCase: false) }
    }
  }

  static func message(for error: Int32) -> String {
    var message = [UInt8](repeating: 0, count: 256)
    let length = pcre2_get_error_message_8(error, &message, message.count)
    return String(decoding: message.prefix(max(0, Int(length))), as: UTF8.self)
  }

  private static func lowercased(_ text: String) -> String {
    let scalars = text.unicodeScalars.compactMap { Unicode.Scalar(TextNormalizer.lowercased($0.value)) }
    return String(String.UnicodeScalarView(scalars))
  }

  /// The longest part of `literal` that no encoding, quoting or escaping would spell otherwise.
  private static func longestVerbatimRun(in literal: [UInt8]) -> [UInt8] {
    let runs = literal.split { byte in
      let isQuoting = byte == "\"" || byte == "'" || byte == "\\"
      return isQuoting || !byte.isASCII || byte < .space
    }
    return Array(runs.max { $0.count < $1.count } ?? [])
  }

  /// In a pattern, the letter after a backslash is no capital.
  private static func hasCapital(_ text: String, isRegex: Bool) -> Bool {
    var isEscaped = false
    return text.unicodeScalars.contains { scalar in
      defer { isEscaped = isRegex && !isEscaped && scalar == "\\" }
      return !isEscaped && scalar.properties.isUppercase
    }
  }

  private static func compile(_ pattern: String, foldsCase: Bool) throws -> OpaquePointer {
    var error: Int32 = 0
    var offset = 0
    let flags =
      PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C | (foldsCase ? PCRE2_CASELESS : 0)
    let bytes = Array(pattern.utf8)
    guard let code = pcre2_compile_8(bytes + [0], bytes.count, flags, &error, &offset, nil) else {
      throw Failure("bad pattern '\(pattern.abridged)': \(message(for: error)) at character \(offset)")
    }
    // Where the system forbids JIT, PCRE2 falls back to its interpreter.
    pcre2_jit_compile_8(code, UInt32(PCRE2_JIT_COMPLETE))
    return code
  }
}
