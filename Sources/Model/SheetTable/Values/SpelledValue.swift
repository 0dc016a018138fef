import SheetBase
import SheetValues

/// A cell's value and the text that shows it. Work that counts or groups cells first gathers their different
/// *spellings*, each of which holds both in one run of bytes, and only then reads those.
@usableFromInline package struct SpelledValue {
  /// It parts a value from its text, and ends a spelling that has both. No UTF-8 has it.
  @inlinable static var joint: UInt8 { 0xFF }

  /// Both are trimmed.
  @usableFromInline package let value: Bytes
  @usableFromInline package let shown: Bytes

  @inlinable @inline(__always) package init(value: Bytes, shown: Bytes) {
    self.value = value.trimmed
    self.shown = shown.trimmed
  }

  /// A word among `nulls` has no value.
  @inlinable @inline(__always) package init(_ spelling: Bytes, nulls: NullSpellings? = nil) {
    let (value, shown) = _slowPath(Self.hasTwoTexts(spelling)) ? Self.split(spelling) : (spelling, spelling)
    self.init(value: nulls?.value(of: value) ?? value, shown: shown)
  }

  @inlinable @inline(__always) package static func hasTwoTexts(_ spelling: Bytes) -> Bool { spelling.last == joint }

  @usableFromInline static func split(_ spelling: Bytes) -> (value: Bytes, shown: Bytes) {
    guard let index = spelling.position(of: joint), index < spelling.count - 1 else { return (spelling, spelling) }
    return (spelling.part(0, index), spelling.part(index + 1, spelling.count - 1))
  }

  /// What `init` reads it back from.
  package func appendSpelling(to bytes: Buffer<UInt8>) {
    bytes.append(value)
    guard !value.equals(shown) else { return }
    bytes.append(Self.joint)
    bytes.append(shown)
    bytes.append(Self.joint)
  }

  /// Of an amount that has been read as `number`.
  @inlinable @inline(__always) package func currency(of number: Numeral) -> Currency {
    number.currency != .none || shown.equals(value) ? number.currency : Currency(shownIn: shown)
  }

  /// Appends bytes that order as the value does, and are the same for all that equals it, as `1.0` does `1`.
  /// False, and nothing is appended, for text and for what is empty or unreadable.
  package func appendIdentity(as type: ValueType, to key: Buffer<UInt8>) -> Bool {
    let start = key.count
    type.appendExactKey(value, to: key)
    guard key.count > start else { return false }
    guard type.kind == .number else { return true }
    let currency = type.number(value).map(currency(of:))?.or(type.unit.currency) ?? .none
    guard currency != .none else {
      key.append(0)
      return true
    }
    key.append(bitsOf: currency.identity)
    return true
  }

  /// Of the spellings of one value, the shortest stands for all, so that the order of the rows does not decide.
  package func isPlainer(than other: SpelledValue) -> Bool {
    guard shown.count == other.shown.count else { return shown.count < other.shown.count }
    return shown.equals(other.shown) ? value.compare(other.value) < 0 : shown.compare(other.shown) < 0
  }
}

/// Gives the spellings of one column of a block. One thread at a time.
package final class SpellingReader {
  private let cells: Buffer<Bytes> = Buffer()
  private let joined: ColumnVector = ColumnVector()

  package init() {}

  /// They live until the next call.
  package func spellings(in column: Int, of block: Block) -> UnsafeBufferPointer<Bytes> {
    guard block.mayStoreValues(in: column) else { return block.cells(in: column, usesValues: false, space: cells) }
    joined.reset(to: .text)
    for row in 0..<block.count { append(row: row, column: column, of: block) }
    joined.pointTextsIntoStorage()
    return joined.cells
  }

  /// That of one cell.
  package func spelling(row: Int, column: Int, of block: Block) -> Bytes {
    joined.reset(to: .text)
    append(row: row, column: column, of: block)
    joined.pointTextsIntoStorage()
    return joined.cells[0]
  }

  private func append(row: Int, column: Int, of block: Block) {
    let shown = block.cell(row, column)
    let value = block.storedValue(row, column)
    joined.storage.append(value)
    if !value.equals(shown) {
      joined.storage.append(SpelledValue.joint)
      joined.storage.append(shown)
      joined.storage.append(SpelledValue.joint)
    }
    joined.endText()
  }
}

extension TypeEvidence {
  package mutating func add(_ cell: SpelledValue, times: Int = 1) { add(cell.value, shown: cell.shown, times: times) }

  package mutating func add(column: Int, of block: Block) {
    let hasFormats = block.mayStoreValues(in: column)
    block.forEachCell(in: column, usesValues: true) { row, value in
      add(value.trimmed, shown: hasFormats ? block.cell(row, column).trimmed : .none)
    }
  }
}

extension Row {
  package func withSpelledValue<Result>(_ column: Int, nulls: NullSpellings? = nil, _ body: (SpelledValue) -> Result)
    -> Result
  {
    withValue(column) { value in
      withCell(column) { body(SpelledValue(value: nulls?.value(of: value) ?? value, shown: $0)) }
    }
  }
}

extension Block {
  /// For a table that keeps only the values of this one: appends an amount with its currency, where only the text that
  /// shows it names that.
  package func appendAmount(_ row: Int, _ column: Int, to output: Buffer<UInt8>) {
    let cell = SpelledValue(value: value(row, column), shown: cell(row, column))
    guard let number = Numeral(cell.value, decimal: .point), number.currency == .none else { return }
    let currency = cell.currency(of: number)
    if currency != .none { output.append(currency.stored(with: cell.value.string)) }
  }
}
