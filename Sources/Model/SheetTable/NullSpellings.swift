import SheetBase

/// The words by which a table spells the empty value, such as `NA` or `-999`. A cell keeps such a text, but has no value.
@usableFromInline package final class NullSpellings: Sendable {
  private let words: [[UInt8]]
  /// Whether some word starts with each byte, which turns most cells away at once.
  @usableFromInline let isFirstByte: [Bool]

  /// Nil where there are none.
  package init?(_ spellings: [String]) {
    words = spellings.map { Array($0.trimmed.utf8) }.filter { !$0.isEmpty }
    guard !words.isEmpty else { return nil }
    let firstBytes = words.compactMap(\.first)
    isFirstByte = (0...UInt8.max).map(firstBytes.contains)
  }

  /// Empty if `cell` is one of the words, and else `cell` itself.
  @inlinable @inline(__always) package func value(of cell: Bytes) -> Bytes {
    let text = cell.trimmed
    guard let first = text.first, isFirstByte[Int(first)], isListed(text) else { return cell }
    return .none
  }

  @usableFromInline func isListed(_ text: Bytes) -> Bool { words.contains { $0.elementsEqual(text) } }
}
