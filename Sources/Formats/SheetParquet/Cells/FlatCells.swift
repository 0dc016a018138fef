import SheetBase
import SheetColumns
import SheetTable

/// Fills a block's vector for a column of single values.
struct FlatCells {
  /// A dictionary is spelled whole, which is not worth it for far fewer rows than it has entries.
  private static let mostEntriesPerRow: Int = 16
  /// With more places, not even the digit before the point fits in 64 bits.
  private static let mostPlaces: Int = 18

  let column: StoredColumn
  let leaf: Leaf
  let slices: [PageSlice]
  let rowCount: Int

  func fill(_ vector: ColumnVector) throws {
    if !fillWithNumbers(vector), try !fillWithCodes(vector) { try fillWithTexts(vector) }
    vector.kind = leaf.type.cellKind
    if column.liesInOptionalStruct, vector.nulls.count > 0 { markForms(in: vector) }
  }

  /// False where the values are no numbers, or do not all fit.
  private func fillWithNumbers(_ vector: ColumnVector) -> Bool {
    let isNarrow = leaf.storage == .int32
    var fits = true
    switch leaf.type {
    case .double:
      start(vector, as: .floats)
      gather(into: vector.floats, blank: 0) { $0.number(at: $1) }
    case .signed(let places) where places <= Self.mostPlaces:
      start(vector, as: .decimals(places: places))
      gather(into: vector.integers, blank: 0) { isNarrow ? Int64($0.number(at: $1) as Int32) : $0.number(at: $1) }
    case .duration(let places) where !isNarrow:
      start(vector, as: .decimals(places: places))
      vector.dropsTrailingZeros = true
      gather(into: vector.integers, blank: 0) { $0.number(at: $1) }
    case .unsigned:
      start(vector, as: .decimals(places: 0))
      gather(into: vector.integers, blank: 0) { isNarrow ? Int64($0.number(at: $1) as UInt32) : $0.number(at: $1) }
      fits = vector.integers.contents.allSatisfy { $0 >= 0 }
    case .longDecimal(let places) where places <= Self.mostPlaces:
      start(vector, as: .decimals(places: places))
      gather(into: vector.integers, blank: 0) { values, index in
        let short = values[index].shortDecimal
        if short == nil { fits = false }
        return short ?? 0
      }
    default:
      return false
    }
    return fits
  }

  /// False unless all the values are in the dictionary.
  private func fillWithCodes(_ vector: ColumnVector) throws -> Bool {
    let pages = slices.compactMap(\.page).filter { $0.levels.valueCount > 0 }
    guard let dictionary = pages.first?.dictionary, pages.allSatisfy({ $0.dictionary != nil }),
      dictionary.values.count <= rowCount * Self.mostEntriesPerRow
    else { return false }
    start(vector, as: .dictionary(try dictionary.texts()))
    gather(into: vector.codes, blank: 0) { _, index in UInt32(truncatingIfNeeded: index) }
    return true
  }

  private func fillWithTexts(_ vector: ColumnVector) throws {
    start(vector, as: .text)
    gather(into: vector.texts, blank: .none) { $0[$1] }
    if !slices.allSatisfy({ $0.page?.isText ?? true }) { try vector.spellTexts(as: leaf.type) }
  }

  private func start(_ vector: ColumnVector, as encoding: ColumnVector.Encoding) {
    vector.reset(to: encoding)
    guard slices.contains(where: { $0.page == nil || $0.page?.levels.definitions != nil }) else { return }
    vector.nulls.reserve(rowCount)
    for slice in slices {
      guard let definitions = slice.page?.levels.definitions else {
        vector.nulls.append(slice.page == nil, times: slice.entries.count)
        continue
      }
      let target = vector.nulls.base + vector.nulls.count
      let full = leaf.levels.definition
      for (row, level) in definitions.contents[slice.entries].enumerated() { target[row] = level != full }
      vector.nulls.count += slice.entries.count
    }
  }

  /// Gives each row what `read` makes of its value, which is at that index of the page's or the dictionary's values.
  @inline(__always) private func gather<Element>(
    into output: Buffer<Element>, blank: Element, read: (StoredValues, Int) -> Element
  ) {
    output.reserve(rowCount)
    for slice in slices {
      guard let page = slice.page else {
        output.append(blank, times: slice.entries.count)
        continue
      }
      let target = output.base + output.count
      let values = page.values
      let first = page.levels.valueIndex(ofEntry: slice.entries.lowerBound)
      let count = page.levels.valueIndex(ofEntry: slice.entries.upperBound) - first
      if let codes = page.codes?.base {
        for index in 0..<count { target[index] = read(values, Int(codes[first &+ index])) }
      } else {
        for index in 0..<count { target[index] = read(values, first &+ index) }
      }
      if count < slice.entries.count { spread(count, at: target, over: slice.entries, of: page, blank: blank) }
      output.count += slice.entries.count
    }
  }

  /// Moves values that lie side by side to their rows, from the last, so that none is overwritten before it has moved.
  @inline(__always) private func spread<Element>(
    _ count: Int, at target: UnsafeMutablePointer<Element>, over entries: Range<Int>, of page: Page, blank: Element
  ) {
    guard let definitions = page.levels.definitions?.base.advanced(by: entries.lowerBound) else { return }
    let full = page.levels.full
    var left = count
    for row in (0..<entries.count).reversed() {
      let hasValue = definitions[row] == full
      left &-= hasValue ? 1 : 0
      target[row] = hasValue ? target[left] : blank
    }
  }

  private func markForms(in vector: ColumnVector) {
    var forms = (0..<leaf.levels.definition).map(column.nullForm)
    forms.append(CellForm(vector.kind))
    for slice in slices {
      guard let levels = slice.page?.levels else {
        vector.forms.append(CellForm(.null), times: slice.entries.count)
        continue
      }
      for entry in slice.entries { vector.forms.append(forms[Int(levels.definition(ofEntry: entry))]) }
    }
  }
}
