import SheetBase
import SheetTable

/// Gives each spelling in a column a small number, its *code*, on one thread.
///
/// A dictionary's entries and a vector's numbers are looked up as text only the first time that each is met.
package final class ColumnCoder {
  @inline(__always) private static var unknown: UInt32 { .max }

  /// By code.
  package let spellings: TextIndex = TextIndex()
  /// Each row's, in the last block. Those of the rows that do not count mean nothing.
  package let codes: Buffer<UInt32> = Buffer()
  private let column: ColumnID
  private let reader: SpellingReader = SpellingReader()
  private var nulls: NullSpellings?
  private var dictionary: TextDictionary?
  private let codesOfEntries: Buffer<UInt32> = Buffer()
  private var places: Int = 0
  private var integers: WordIndex = WordIndex()
  private let codesOfIntegers: Buffer<UInt32> = Buffer()

  package init(_ column: ColumnID) { self.column = column }

  package var byteCount: Int { spellings.byteCount + integers.byteCount }

  package func cell(_ code: Int) -> SpelledValue { SpelledValue(spellings[code], nulls: nulls) }

  package func code(_ rows: GroupedBlock) {
    nulls = rows.block.nullSpellings
    codes.reserve(rows.block.count)
    codes.count = rows.block.count
    guard let vector = rows.block.vector(column.index), vector.storedValues.count == 0 else { return codeTexts(rows) }
    switch vector.encoding {
    case .dictionary(let dictionary): code(rows, entriesOf: dictionary, in: vector)
    case .decimals(let places): code(rows, decimalsOf: vector, places: places)
    default: codeTexts(rows)
    }
  }

  private func codeTexts(_ rows: GroupedBlock) {
    spellings.number(reader.spellings(in: column.index, of: rows.block), marks: rows.groups, into: codes.base)
  }

  private func code(_ rows: GroupedBlock, entriesOf dictionary: TextDictionary, in vector: ColumnVector) {
    if self.dictionary !== dictionary {
      self.dictionary = dictionary
      codesOfEntries.count = 0
      codesOfEntries.append(Self.unknown, times: dictionary.entries.count)
    }
    let known = codesOfEntries.base
    let entries = vector.codes.base
    codeEach(of: rows, in: vector) { row in
      let entry = Int(entries[row])
      if known[entry] == Self.unknown { known[entry] = code(of: dictionary.entries[entry]) }
      return known[entry]
    }
  }

  private func code(_ rows: GroupedBlock, decimalsOf vector: ColumnVector, places: Int) {
    if self.places != places {
      self.places = places
      integers = WordIndex()
      codesOfIntegers.count = 0
    }
    let values = vector.integers.base
    let integers = integers
    let known = codesOfIntegers
    codeEach(of: rows, in: vector) { row in
      let number = Int(integers.number(of: UInt64(bitPattern: values[row])))
      if number == known.count { known.append(code(of: vector.cells[row])) }
      return known[number]
    }
  }

  @inline(__always) private func codeEach(
    of rows: GroupedBlock, in vector: ColumnVector, codeOfFilled: (_ row: Int) -> UInt32
  ) {
    let target = codes.base
    let nulls = vector.nulls.contents
    rows.forEachRow { row, _ in
      let isNull = !nulls.isEmpty && nulls[row]
      target[row] = isNull ? code(of: .none) : codeOfFilled(row)
    }
  }

  @inline(never) private func code(of cell: Bytes) -> UInt32 { spellings.number(of: cell) }
}
