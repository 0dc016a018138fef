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
    let texts = vector.texts.resized(to: rowCount)
    let forms = vector.forms.resized(to: rowCount)
    let nulls = vector.nulls.resized(to: rowCount)
    let slot = keys.entries[node].slot
    let slotCount = keys.slotCount
    let ancestors = keys.tree.ancestors(of: node)
    let depth = UInt8(ancestors.count)
    let isOfLines = node == KeyTree.strayLine
    var rewritten: [Rewritten] = []
    var hasNulls = false
    for row in 0..<rowCount {
      let span = spans[row &* slotCount &+ slot]
      var form = CellForm(.absent, depth: depth)
      if span != .absent {
        form = CellForm(isOfLines ? .text : Self.kind(startingWith: lexer[Int(span.start)]), depth: depth)
      } else if depth > 0 {
        form = formOfGap(in: row, ancestors: ancestors)
      }
      let isNull = form.kind == .null || form.kind == .absent
      forms[row] = form
      nulls[row] = isNull
      texts[row] = .none
      hasNulls = hasNulls || isNull
      guard !isNull else { continue }
      let isString = form.kind == .text && !isOfLines
      let quoteLength = isString ? 1 : 0
      let text = lexer.bytes(Int(span.start) &+ quoteLength, Int(span.end) &- quoteLength)
      texts[row] = text
      let isEscaped = isString && hasEscapes && text.position(of: .backslash) != nil
      guard isEscaped || form.kind == .nested || !isUTF8 else { continue }
      let start = vector.storage.count
      if form.kind == .nested {
        vector.storage.append(compacting: lexer, Int(span.start)..<Int(span.end))
      } else if isEscaped {
        vector.storage.append(unescaping: text)
      } else {
        vector.storage.append(text)
      }
      if !isUTF8 { vector.storage.mendUTF8(from: start) }
      rewritten.append(Rewritten(row: row, range: start..<vector.storage.count))
    }
    for text in rewritten { texts[text.row] = Bytes(rebasing: vector.storage.contents[text.range]) }
    if !hasNulls { vector.nulls.count = 0 }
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

extension Buffer {
  /// The elements are the caller's to fill.
  fileprivate func resized(to newCount: Int) -> UnsafeMutablePointer<Element> {
    reserve(newCount)
    count = newCount
    return base
  }
}
