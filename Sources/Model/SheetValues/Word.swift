import SheetBase

/// Words with a meaning in any column.
@usableFromInline package enum Word {
  /// The bytes that `Bytes.packed` holds.
  static var longest: Int { 8 }

  /// Whether trimmed `text` is empty, or is NULL, n/a or one of their kin.
  package static func isMissing(_ text: Bytes) -> Bool {
    if text.isEmpty { return true }
    guard let word = folded(text) else { return false }
    return missing.contains(word)
  }

  @usableFromInline package static func truth(_ text: Bytes) -> Bool? {
    guard let word = folded(text) else { return nil }
    if yes.contains(word) { return true }
    if no.contains(word) { return false }
    return nil
  }

  /// Nil unless trimmed `text` is `inf`, `-Infinity` or one of their kin.
  static func isNegativeInfinity(_ text: Bytes) -> Bool? {
    guard let first = text.first, let word = folded(text.part(from: first.isPlusOrMinus ? 1 : 0)) else { return nil }
    return infinite.contains(word) ? first == "-" : nil
  }

  private static let infinite: WordSet = WordSet("inf infinity ∞")
  private static let missing: WordSet = WordSet(
    "null n/a na nan none nil #n/a - -- ? . .. ... … (na) (x) (d) (s) n.d. n.v. \\n n.a. <na> (null) [null] <null> ∅ ¤ ␀ — – nat"
  )
  private static let yes: WordSet = WordSet("true yes t y")
  private static let no: WordSet = WordSet("false no f n")

  /// In lower case, as `Bytes.packed` gives it. Nil where it is too long.
  static func folded(_ text: Bytes) -> UInt64? {
    guard text.count <= longest else { return nil }
    return text.reversed().reduce(0) { $0 << 8 | UInt64($1.lowercased) }
  }
}
