import SheetBase
import SheetTable
import SheetValues

/// Plain values of any type. Most numbers take eight bytes, and anything else is kept as its text.
/// One thread at a time may change it.
final class HeldCells: Sendable {
  /// Its low byte is 0 for no value, 1 for a text, and else a number's exponent. The rest is where the text lies, or
  /// the number's digits.
  struct Cell: BitwiseCopyable {
    private static var textTag: Int64 { 1 }
    private static var exponentBias: Int { 128 }
    private static var widestExponent: Int { 100 }

    private let bits: Int64

    static var empty: Cell { Cell(bits: 0) }

    private init(bits: Int64) { self.bits = bits }

    fileprivate init(textAt offset: Int) { bits = Int64(offset) << UInt8.bitWidth | Self.textTag }

    /// Nil where the number is too long.
    @inline(__always) init?(_ digits: Int64, exponent: Int) {
      let shifted = digits &<< Int64(UInt8.bitWidth)
      guard shifted >> UInt8.bitWidth == digits, abs(exponent) <= Self.widestExponent else { return nil }
      bits = shifted | Int64(exponent &+ Self.exponentBias)
    }

    @inline(__always) init(count: UInt32) { bits = Int64(count) << UInt8.bitWidth | Int64(Self.exponentBias) }

    var isEmpty: Bool { bits == 0 }

    @inline(__always) var short: (digits: Int64, exponent: Int)? {
      tag > Self.textTag ? (bits >> UInt8.bitWidth, Int(tag) &- Self.exponentBias) : nil
    }

    fileprivate var textOffset: Int? { tag == Self.textTag ? Int(bits >> UInt8.bitWidth) : nil }

    private var tag: Int64 { bits & Int64(UInt8.max) }
  }

  let cells: Buffer<Cell> = Buffer()
  /// That of the amounts which name none.
  let currency: Currency
  /// Each follows its length.
  private let texts: Buffer<UInt8> = Buffer()

  init(currency: Currency) { self.currency = currency }

  var byteCount: Int { cells.count * MemoryLayout<Cell>.stride + texts.count }

  /// The values of the rows that count. The others are empty.
  convenience init(_ values: ValueVector, of rows: GroupedBlock) {
    self.init(currency: values.type.unit.currency)
    cells.append(.empty, times: values.count)
    switch values.type.kind {
    case .number:
      hold(numbersOf: values, in: rows)
    case .date:
      let moments = values.moments
      rows.forEachRow { row, _ in cells[row] = cell { moments[row]?.spell(into: $0) } }
    case .boolean:
      let truths = values.truths
      rows.forEachRow { row, _ in cells[row] = cell { $0.append(truths[row].map(String.init) ?? "") } }
    case .text:
      let texts = values.cells
      rows.forEachRow { row, _ in cells[row] = cell { $0.append(texts[row].trimmed) } }
    }
  }

  /// For `cells`. `amount` is a number unless `isNumber` is false.
  func cell(_ amount: Amount, isNumber: Bool = true) -> Cell {
    guard amount.currency.or(currency) == currency else {
      return cell { $0.append(amount.currency.stored(with: amount.text)) }
    }
    let number = isNumber ? amount.text.withBytes { ValueType.number.number($0) } : nil
    let short = number.flatMap { $0.isShort ? Cell($0.signedMantissa, exponent: $0.exponent) : nil }
    return short ?? cell { $0.append(amount.text) }
  }

  /// Empty for a short number. It lives until the next cell is made.
  @inline(__always) func text(of cell: Cell) -> Bytes {
    guard let offset = cell.textOffset else { return .none }
    let length = UnsafeRawPointer(texts.base + offset).loadUnaligned(as: UInt32.self)
    return Bytes(start: texts.base + offset + MemoryLayout<UInt32>.size, count: Int(length))
  }

  /// Takes the cells of `other` as its own from `index` on. Any before that which it lacks are empty.
  func append(_ other: HeldCells, at index: Int) {
    cells.append(.empty, times: index - cells.count)
    cells.append(other.cells.contents)
    guard other.texts.count > 0 else { return }
    for row in index..<cells.count {
      if let offset = cells[row].textOffset { cells[row] = Cell(textAt: offset + texts.count) }
    }
    texts.append(other.texts.contents)
  }

  private func hold(numbersOf values: ValueVector, in rows: GroupedBlock) {
    let numbers = values.numbers
    let currencies = values.currencies()
    rows.forEachRow { row, _ in
      let own = currencies?[row] ?? .none
      let short = numbers.short(at: row)
      if own == .none, let short, let cell = Cell(short.digits, exponent: short.exponent) {
        cells[row] = cell
      } else if let exact = short.map({ BigDecimal(Int128($0), exponent: $1) }) ?? numbers.long(at: row) {
        cells[row] = cell(Amount(text: exact.description, currency: own))
      }
    }
  }

  private func cell(spelledBy spell: (Buffer<UInt8>) -> Void) -> Cell {
    let offset = texts.count
    texts.append(0, times: MemoryLayout<UInt32>.size)
    spell(texts)
    let length = texts.count - offset - MemoryLayout<UInt32>.size
    UnsafeMutableRawPointer(texts.base + offset).storeBytes(of: UInt32(length), as: UInt32.self)
    guard length == 0 else { return Cell(textAt: offset) }
    texts.count = offset
    return .empty
  }
}
