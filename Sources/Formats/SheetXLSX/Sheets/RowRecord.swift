import SheetBase

/// A row in the compact form that is kept: a fixed header, and then its filled cells.
struct RowRecord {
  struct Header: BitwiseCopyable {
    var number: UInt32
    /// Above 1 for a run of empty rows.
    var rows: UInt32 = 1
    /// The bytes of its cells.
    var size: UInt32 = 0
    /// Up to the last cell that has a value.
    var width: UInt32 = 0
    /// About the bytes that it takes in a `Block`, where shared strings and empty cells are spelled out.
    var weight: UInt32 = 0
    var isHidden: Bool = false
    /// Whether it has nothing but white space.
    var isBlank: Bool = true
  }

  static let headerSize: Int = MemoryLayout<Header>.size

  var header: Header
  let cells: Bytes

  var number: Int { Int(header.number) }

  /// Visits records that lie one after another, for as long as `visit` returns true.
  @inline(__always) static func forEach(in bytes: Bytes, _ visit: (RowRecord) throws -> Bool) rethrows {
    guard let base = UnsafeRawPointer(bytes.baseAddress) else { return }
    var offset = 0
    while offset < bytes.count {
      let header = base.loadUnaligned(fromByteOffset: offset, as: Header.self)
      let start = offset + headerSize
      offset = start + Int(header.size)
      guard try visit(RowRecord(header: header, cells: bytes.part(start, offset))) else { return }
    }
  }

  func write(to out: Buffer<UInt8>) {
    withUnsafeBytes(of: header) { out.append($0.assumingMemoryBound(to: UInt8.self)) }
    out.append(cells)
  }

  @inline(__always) func forEachCell(_ visit: (CellRecord) -> Void) {
    var rest = cells
    while !rest.isEmpty { visit(CellRecord(taking: &rest)) }
  }
}

/// One cell of a `RowRecord`. Numbers are kept as they are shown, so that no later pass formats them again.
struct CellRecord {
  enum Kind: UInt8 {
    case text, sharedText, number
    /// A boolean or an error.
    case word
  }

  var column: Int
  var style: Int
  var kind: Kind = .text
  var text: Bytes = .none
  var stringIndex: Int = 0
  /// Of a number, where it differs from the text.
  var stored: Bytes = .none
  var formula: Bytes = .none
  /// Names the formula that a block of cells shares.
  var sharedFormula: Int?

  init(column: Int, style: Int) {
    self.column = column
    self.style = style
  }

  @inline(__always) fileprivate init(taking rest: inout Bytes) {
    column = rest.takeNumber()
    let tag = rest.takeNumber()
    style = tag >> 3
    kind = Kind(rawValue: UInt8(tag & 3)) ?? .text
    if kind == .sharedText { stringIndex = rest.takeNumber() } else { text = rest.takeText() }
    if kind == .number { stored = rest.takeText() }
    guard tag & 4 != 0 else { return }
    formula = rest.takeText()
    let shared = rest.takeNumber()
    sharedFormula = shared > 0 ? shared - 1 : nil
  }

  var hasFormula: Bool { !formula.isEmpty || sharedFormula != nil }

  @inline(__always) func write(to out: Buffer<UInt8>) {
    out.put(column)
    out.put(style << 3 | (hasFormula ? 4 : 0) | Int(kind.rawValue))
    if kind == .sharedText { out.put(stringIndex) } else { out.put(text) }
    if kind == .number { out.put(stored) }
    guard hasFormula else { return }
    out.put(formula)
    out.put((sharedFormula ?? -1) + 1)
  }
}

// Numbers take seven bits to a byte, lowest first, and a text follows its length.

extension Buffer where Element == UInt8 {
  @inline(__always) fileprivate func put(_ number: Int) {
    var rest = number
    while rest >= 128 {
      append(UInt8(truncatingIfNeeded: rest) | 128)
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
    var (number, length) = (0, 0)
    repeat {
      number |= Int(self[length] & 127) &<< (7 &* length)
      length &+= 1
    } while self[length &- 1] >= 128
    self = part(from: length)
    return number
  }

  @inline(__always) fileprivate mutating func takeText() -> Bytes {
    let length = takeNumber()
    defer { self = part(from: length) }
    return part(0, length)
  }
}
