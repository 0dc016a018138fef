import SheetBase
import SheetTable
import SheetText

/// Makes a block's vectors from the spans that a walk has left. A text that needs no change stays in the block's bytes.
struct VectorFiller {
  /// A text that was written to a vector's storage, which may yet move.
  private struct Rewritten {
    let row: Int
    let range: Range<Int>
  }

  private let block: Block
  private let keys: KeyTable
  private let spans: UnsafeBufferPointer<ValueSpan>
  private let lexer: Lexer
  private let rowCount: Int
  private let isUTF8: Bool
  private let hasEscapes: Bool

  init(_ block: Block, keys: KeyTable, spans: Buffer<ValueSpan>, isUTF8: Bool) {
    self.block = block
    self.keys = keys
    self.spans = spans.contents
    self.isUTF8 = isUTF8
    lexer = Lexer(block.bytes)
    rowCount = spans.count / keys.slotCount
    hasEscapes = lexer.all.position(of: .backslash) != nil
  }

  func fill(_ columns: [Int]) {
    for column in columns {
      fill(block.makeVector(for: ColumnID(column), encoding: .text), node: keys.tree.columns[column])
    }
    block.adoptVectors(count: rowCount)
  }

  private func fill(_ vector: ColumnVector, node: Int) {
    let texts = vector.texts.resize(to: rowCount)
    let forms = vector.forms.resize(to: rowCount)
    let nulls = vector.nulls.resize(to: rowCount)
    let slot = keys.entries[node].slot
    let slotCount = keys.slotCount
    let ancestors = keys.tree.ancestors(of: node)
    let absent = CellForm(.absent, depth: UInt8(ancestors.count))
    let isOfLines = node == KeyTree.strayLine
    var rewritten: [Rewritten] = []
    var hasNulls = false
    for row in 0..<rowCount {
      let span = spans[row &* slotCount &+ slot]
      // A line that is not JSON may start with any byte, and no value starts with zero.
      let first = isOfLines ? 0 : lexer[Int(span.start)]
      forms[row] = absent
      if span != .absent {
        forms[row].kind = isOfLines ? .text : Self.kind(startingWith: first)
      } else if !ancestors.isEmpty {
        forms[row] = formOfGap(in: row, ancestors: ancestors)
      }
      nulls[row] = span == .absent || first == "n"
      guard !nulls[row] else {
        texts[row] = .none
        hasNulls = true
        continue
      }
      let isString = first == .doubleQuote
      let quoteLength = isString ? 1 : 0
      let range = (Int(span.start) &+ quoteLength)..<(Int(span.end) &- quoteLength)
      let isEscaped = isString && hasEscapes && lexer.endOfPlainText(from: range.lowerBound) < range.upperBound
      texts[row] = lexer.bytes(range.lowerBound, range.upperBound)
      guard isEscaped || first.opensContainer || !isUTF8 else { continue }
      rewritten.append(Rewritten(row: row, range: rewrite(range, startingWith: first, into: vector.storage)))
    }
    for text in rewritten { texts[text.row] = Bytes(rebasing: vector.storage.contents[text.range]) }
    if !hasNulls { vector.nulls.count = 0 }
  }

  /// `range` leaves out the quotes of a string. Returns where `storage` has the text.
  private func rewrite(_ range: Range<Int>, startingWith first: UInt8, into storage: Buffer<UInt8>) -> Range<Int> {
    let start = storage.count
    if first.opensContainer {
      storage.append(compacting: lexer, range)
    } else if first == .doubleQuote {
      storage.append(unescaping: lexer.bytes(range.lowerBound, range.upperBound))
    } else {
      storage.append(lexer.bytes(range.lowerBound, range.upperBound))
    }
    if !isUTF8 { storage.mendUTF8(from: start) }
    return start..<storage.count
  }

  @inline(__always) private static func kind(startingWith first: UInt8) -> CellForm.Kind {
    if first == .doubleQuote { return .text }
    if first.isDigit { return .number }
    if first.opensContainer { return .nested }
    if first == "n" { return .null }
    return first == "t" || first == "f" ? .boolean : .number
  }

  /// For a key that a row lacks: how far the objects that it would lie in are there.
  private func formOfGap(in row: Int, ancestors: [Int]) -> CellForm {
    for (distance, node) in ancestors.enumerated() {
      let span = spans[row * keys.slotCount + keys.entries[node].slot]
      guard span != .absent else { continue }
      let level = UInt8(ancestors.count - distance)
      if lexer[Int(span.start)] == "{" { return CellForm(.absent, depth: level) }
      // A key with a column of its own shows its null there.
      let showsNull = lexer[Int(span.start)] == "n" && keys.tree.nodes[node].column == nil
      return CellForm(showsNull ? .null : .absent, depth: level - 1)
    }
    return CellForm(.absent, depth: 0)
  }
}
