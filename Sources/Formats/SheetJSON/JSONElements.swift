import SheetBase
import SheetTable

/// Takes the lists in cells apart, as a file's records are taken apart into cells. One thread at a time.
package final class JSONElements {
  /// `path` has the keys that lead to the cell, each followed by `endOfKey`. Both live until the next call.
  package typealias Visit = (_ element: Int, _ path: Bytes, BorrowedCell) -> Void

  /// No UTF-8 has it.
  package static var endOfKey: UInt8 { 0xFF }

  private let bytes: Buffer<UInt8> = Buffer()
  private let path: Buffer<UInt8> = Buffer()
  private let scratch: Buffer<UInt8> = Buffer()
  private let opensObjects: Bool

  /// Unless it `opensObjects`, each is one cell.
  package init(opensObjects: Bool) { self.opensObjects = opensObjects }

  /// Returns how many elements the list has; an object is a list of one. Nil where `text` is neither.
  package func forEachCell(in text: Bytes, _ visit: Visit) -> Int? {
    guard text.first?.opensContainer ?? false else { return nil }
    bytes.count = 0
    bytes.append(text)
    let lexer = Lexer(bytes)
    guard let whole = lexer.soleValue else { return nil }
    guard lexer[whole.lowerBound] == "[" else {
      walk(whole, lexer, element: 0, visit)
      return 1
    }
    var count = 0
    // All of it has been checked, so nothing is thrown.
    try? lexer.forEachChild(at: whole.lowerBound) { child in
      walk(child.value, lexer, element: count, visit)
      count += 1
      return true
    }
    return count
  }

  private func walk(_ value: Range<Int>, _ lexer: Lexer, element: Int, _ visit: Visit) {
    let start = value.lowerBound
    let isOpened = opensObjects && lexer[start] == "{"
    guard isOpened, path.count == 0 || !lexer.firstItem(of: .object, at: start).isPastEnd else {
      return visit(element, path.contents, cell(value, lexer))
    }
    let depth = path.count
    try? lexer.forEachChild(at: start) { member in
      path.append(lexer.text(ofString: member.key.lowerBound, member.key.upperBound, scratch: scratch))
      path.append(Self.endOfKey)
      walk(member.value, lexer, element: element, visit)
      path.count = depth
      return true
    }
  }

  private func cell(_ value: Range<Int>, _ lexer: Lexer) -> BorrowedCell {
    switch Unicode.Scalar(lexer[value.lowerBound]) {
    case "\"":
      return BorrowedCell(
        lexer.text(ofString: value.lowerBound, value.upperBound, scratch: scratch), form: CellForm(.text))
    case "{", "[":
      scratch.count = 0
      scratch.append(compacting: lexer, value)
      return BorrowedCell(scratch.contents, form: CellForm(.nested))
    case "t", "f": return BorrowedCell(lexer[value], form: CellForm(.boolean))
    case "n": return .null
    default: return BorrowedCell(lexer[value], form: CellForm(.number))
    }
  }
}
