import SheetBase

/// Raised characters. They keep a footnote's mark or an exponent apart from the word or the number before it.
package enum Superscript {
  private static let plain: String = "0123456789+-−()abcdefghijklmnoprstuvwxyz"
  private static let raised: String = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
  private static let raising: [Character: Character] = Dictionary(zip(plain, raised)) { first, _ in first }
  private static let lowering: [Character: Character] = Dictionary(zip(raised, plain)) { first, _ in first }
  private static let longestMark: Int = 16

  /// Raises `2`, `(a)` and `1, 3`. Nil for letters that make a word, as the `st` of `1st` do.
  package static func raise(_ text: Bytes) -> String? {
    guard text.count <= longestMark else { return nil }
    let mark = text.string
    guard !zip(mark, mark.dropFirst()).contains(where: { $0.isLetter && $1.isLetter }) else { return nil }
    return String(mark.map { raising[$0] ?? $0 })
  }

  /// As it would be typed.
  package static func lower(_ text: String) -> String { String(text.map { lowering[$0] ?? $0 }) }
}
