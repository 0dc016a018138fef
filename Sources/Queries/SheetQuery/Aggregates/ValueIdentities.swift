import SheetBase
import SheetTable
import SheetText
import SheetValues

/// Gives the cells of a column numbers, which are the same for those of one value. One thread at a time.
///
/// Numbers, dates and booleans are one where they are equal. Any other cells are where they are spelled alike, but for
/// their outer spaces and how their accents are stored.
package final class ValueIdentities {
  /// It starts the identity of a value, and no text.
  static var valueTag: UInt8 { 0xFF }

  private let type: ValueType
  private let index: TextIndex = TextIndex()
  private let normalizer: TextNormalizer = TextNormalizer()
  private let key: Buffer<UInt8> = Buffer()

  package init(type: ValueType) { self.type = type }

  var count: Int { index.count }

  /// They count up from 0. The cell lies in a `Buffer`.
  package func number(of cell: SpelledValue) -> UInt32 { index.number(of: identity(of: cell)) }

  /// It lives until the next call.
  func identity(of cell: SpelledValue) -> Bytes {
    key.count = 0
    key.append(Self.valueTag)
    return cell.appendIdentity(as: type, to: key) ? key.contents : normalizer.canonical(cell.shown)
  }
}
