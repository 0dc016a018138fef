import SheetBase
import SheetPlatform

/// Goes through the entries of one leaf, from page to page.
final class EntryCursor {
  private var rest: ArraySlice<PageSlice>
  /// Nil at the end.
  private var page: Page?
  private var entry: Int = 0
  private var end: Int = 0
  private var valueIndex: Int = 0

  /// Every slice has its page.
  init(_ slices: [PageSlice]) {
    rest = slices.filter { !$0.entries.isEmpty }[...]
    turnPage()
  }

  static var disagreement: Failure { Failure("its fields do not agree on the shape of a row") }

  /// Of the next entry. It is 0 where that starts a row, and at the end.
  var repetition: UInt8 { page?.levels.repetitions?[entry] ?? 0 }

  /// Of the next entry.
  func definition() throws -> UInt8 {
    guard let page else { throw Self.disagreement }
    return page.levels.definition(ofEntry: entry)
  }

  /// Passes an entry that has no value.
  func skip() throws {
    guard let page, page.levels.definition(ofEntry: entry) < page.levels.full else { throw Self.disagreement }
    advance()
  }

  /// Passes an entry that has a value. Whoever made the cursor keeps its page alive.
  func takeValue() throws -> (bytes: Bytes, isText: Bool) {
    guard let page, page.levels.definition(ofEntry: entry) == page.levels.full else { throw Self.disagreement }
    let bytes = page.value(at: valueIndex)
    valueIndex += 1
    advance()
    return (bytes, page.isText)
  }

  private func advance() {
    entry += 1
    if entry == end { turnPage() }
  }

  private func turnPage() {
    let slice = rest.popFirst()
    page = slice?.page
    guard let slice, let page else { return }
    entry = slice.entries.lowerBound
    end = slice.entries.upperBound
    valueIndex = page.levels.valueIndex(ofEntry: entry)
  }
}
