import SheetBase

extension Opening {
  /// As much as the text reader waits for in any case, so that asking for it delays no table.
  private static let markupHeadSize: Int = 64 << 10

  /// The start of an input that opens with a tag, from that tag on, with UTF-16 narrowed to bytes.
  /// For nearly all other inputs, the bytes of a signature are enough to give nil.
  package func markupHead() throws -> [UInt8]? {
    guard Self.afterBlanks(try head()).first.map({ $0 == "<" }) ?? true else { return nil }
    let text = Self.afterBlanks(try head(Self.markupHeadSize))
    return text.first == "<" ? text.filter { $0 != 0 } : nil
  }

  private static func afterBlanks(_ bytes: [UInt8]) -> ArraySlice<UInt8> {
    let partsOfMarks: [UInt8] = [0xEF, 0xBB, 0xBF, 0xFE, 0xFF, 0]
    return bytes.drop { $0.isBlank || partsOfMarks.contains($0) }
  }
}
