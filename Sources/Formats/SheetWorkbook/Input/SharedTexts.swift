import SheetBase
import SheetWork

/// A workbook's table of texts, which cells refer to by index.
package protocol SharedTexts: Sendable {
  /// Those that have been read so far.
  var snapshot: TextPages { get }

  /// Reads on until the text at `index` is known, or the table ends.
  func snapshot(including index: Int, work: WorkHandle) throws -> TextPages

  /// Throws if the texts that were used turn out to be unsound.
  func verify(_ work: WorkHandle) throws
}

/// Texts in pages that never change, so that any thread may use them with no lock.
package struct TextPages: Sendable {
  private struct Page: Sendable {
    let bytes: Buffer<UInt8>
    let starts: Buffer<UInt32>
  }

  /// How many texts each page but the last has.
  package static var pageLength: Int { 1024 }

  private var pages: [Page] = []
  package private(set) var count: Int = 0

  package init() {}

  /// Copies the buffers. `starts` has each text's offset in `bytes`, and then the end of the last.
  package mutating func addPage(bytes: Buffer<UInt8>, starts: Buffer<UInt32>) {
    let page = Page(bytes: Buffer(capacity: bytes.count), starts: Buffer(capacity: starts.count))
    page.bytes.append(bytes.contents)
    page.starts.append(starts.contents)
    pages.append(page)
    count += starts.count - 1
  }

  /// Empty beyond `count`.
  @inline(__always) subscript(index: Int) -> Bytes {
    guard index < count else { return .none }
    let page = pages[index / Self.pageLength]
    let slot = index % Self.pageLength
    return page.bytes.contents.part(Int(page.starts[slot]), Int(page.starts[slot + 1]))
  }
}
