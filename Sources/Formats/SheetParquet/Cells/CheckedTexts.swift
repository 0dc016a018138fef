import SheetColumns
import SheetTable

extension ColumnVector {
  /// Replaces the stored values in `texts` by their spelling.
  func spellTexts(as type: StoredType) throws {
    for row in 0..<texts.count {
      if !isNull(row) { type.spell(texts[row], to: storage) }
      try endCheckedText()
    }
    pointTextsIntoStorage()
  }

  /// A few bytes of a dictionary's codes can stand for any amount of text.
  @inline(__always) func endCheckedText() throws {
    try ParquetLimit.check(storage.count, against: ParquetLimit.blockBytes, of: "a block's text")
    endText()
  }
}
