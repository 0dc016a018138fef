import SheetBase

/// Words with a meaning in any column.
@usableFromInline package enum Word {
  /// Whether trimmed `text` is empty, or is NULL, n/a or one of their kin.
  package static func isMissing(_ text: Bytes) -> Bool { text.isEmpty || folded(text).map(missing.contains) == true }

  @usableFromInline package static func truth(_ text: Bytes) -> Bool? {
    guard let word = folded(text) else { return nil }
    return yes.contains(word) ? true : no.contains(word) ? false : nil
  }

  private static let missing: WordSet = WordSet("null n/a na nan none nil #n/a - -- ? . \\n n.a. <na> (null) — – nat")
  private static let yes: WordSet = WordSet("true yes t y")
  private static let no: WordSet = WordSet("false no f n")

  static func folded(_ text: Bytes) -> UInt64? {
    guard text.count <= 8 else { return nil }
    return text.reversed().reduce(0) { $0 << 8 | UInt64($1.lowercased) }
  }
}

/// A few words of at most eight bytes, looked up as `Bytes.packed` gives them.
struct WordSet: Sendable {
  private var words: [UInt64] = []
  /// One bit for each word's hash, which turns most other text away at once.
  private var sieve: InlineArray<8, UInt64> = InlineArray(repeating: 0)

  /// `list` has spaces between the words.
  init(_ list: String) {
    for word in list.utf8.split(separator: .space) {
      words.append(word.reversed().reduce(0) { $0 << 8 | UInt64($1) })
      let bit = Self.bit(words[words.count - 1])
      sieve[bit >> 6] |= 1 << UInt64(bit & 63)
    }
  }

  func contains(_ word: UInt64) -> Bool {
    let bit = Self.bit(word)
    return sieve[bit >> 6] &>> UInt64(bit & 63) & 1 == 1 && words.contains(word)
  }

  private static func bit(_ word: UInt64) -> Int { Int(truncatingIfNeeded: (word &* 0x9E37_79B9_7F4A_7C15) >> 55) }
}
