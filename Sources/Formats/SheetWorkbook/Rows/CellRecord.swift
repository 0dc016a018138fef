import SheetBase

/// One cell of a `RowRecord`. Numbers are kept as they are shown, so that no later pass formats them again.
struct CellRecord {
  enum Kind: UInt8 {
    case text, sharedText, number
    /// A boolean or an error.
    case word
    /// It only has a look. Such cells may lie anywhere in the record, while the others are in order.
    case blank
    /// A formula whose result the file lacks.
    case uncalculated
    /// A `Double` as it lies in memory.
    case bits
  }

  var column: Int
  var style: Int
  var kind: Kind = .text
  /// How many equal cells it stands for.
  var repeats: Int = 1
  var text: Bytes = .none
  var stringIndex: Int = 0
  /// Of a number, where it differs from the text.
  var stored: Bytes = .none
  /// Whether the text lacks a digit or the sign of `stored`. It is known only while the cell is packed.
  var isRounded: Bool = false
  var formula: Bytes = .none
  /// Names the formula that a block of cells shares.
  var sharedFormula: Int?

  /// One number holds the kind in its lowest bits, then whether a formula and a count of repeats follow, then the style.
  private enum Tag {
    static var kindMask: Int { 0b00111 }
    static var hasFormula: Int { 0b01000 }
    static var isRun: Int { 0b10000 }
    static var styleShift: Int { 5 }
  }

  init(column: Int, style: Int) {
    self.column = column
    self.style = style
  }

  @inline(__always) init(taking rest: inout Bytes) {
    column = rest.takeNumber()
    let tag = rest.takeNumber()
    style = tag >> Tag.styleShift
    kind = Kind(rawValue: UInt8(tag & Tag.kindMask)) ?? .text
    if tag & Tag.isRun != 0 { repeats = rest.takeNumber() }
    if kind == .sharedText { stringIndex = rest.takeNumber() } else { text = rest.takeText() }
    if kind == .number { stored = rest.takeText() }
    guard tag & Tag.hasFormula != 0 else { return }
    formula = rest.takeText()
    let shared = rest.takeNumber()
    sharedFormula = shared > 0 ? shared - 1 : nil
  }

  var columns: Range<Int> { column..<column + repeats }

  var isText: Bool { kind == .text || kind == .sharedText }

  var hasFormula: Bool { !formula.isEmpty || sharedFormula != nil }

  @inline(__always) func write(to out: Buffer<UInt8>) {
    out.put(column)
    let formulaBit = hasFormula ? Tag.hasFormula : 0
    let runBit = repeats > 1 ? Tag.isRun : 0
    out.put((style << Tag.styleShift) | runBit | formulaBit | Int(kind.rawValue))
    if repeats > 1 { out.put(repeats) }
    if kind == .sharedText { out.put(stringIndex) } else { out.put(text) }
    if kind == .number { out.put(stored) }
    guard hasFormula else { return }
    out.put(formula)
    out.put((sharedFormula ?? -1) + 1)
  }
}

// Numbers take seven bits to a byte, lowest first, and a text follows its length.

/// Set in every byte of a number but its last.
private var continuationBit: UInt8 { 0x80 }

extension Buffer where Element == UInt8 {
  @inline(__always) fileprivate func put(_ number: Int) {
    var rest = number
    while rest >= Int(continuationBit) {
      append(UInt8(truncatingIfNeeded: rest) | continuationBit)
      rest >>= 7
    }
    append(UInt8(truncatingIfNeeded: rest))
  }

  @inline(__always) fileprivate func put(_ text: Bytes) {
    put(text.count)
    append(text)
  }
}

extension Bytes {
  @inline(__always) fileprivate mutating func takeNumber() -> Int {
    var number = 0
    var length = 0
    repeat {
      number |= Int(self[length] & ~continuationBit) &<< (7 &* length)
      length &+= 1
    } while self[length &- 1] >= continuationBit
    self = part(from: length)
    return number
  }

  @inline(__always) fileprivate mutating func takeText() -> Bytes {
    let length = takeNumber()
    defer { self = part(from: length) }
    return part(0, length)
  }
}
