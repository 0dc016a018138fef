import SheetBase
import SheetJSON
import SheetPlatform
import SheetText

/// The first byte of a cell in a page, which says what follows.
enum CellTag: UInt8 {
  case null
  /// Eight bytes.
  case integer, float
  /// Four bytes of length, and the text.
  case text, longNumber, boolean, bytes, nested
}

/// Gathers a statement's rows as a *page*: bytes that need no connection to be read, and can be put in a file.
final class RowPageWriter {
  typealias Length = UInt32

  private static let mostRows: Int = 1024
  private static let mostBytes: Int = 512 << 10
  private static let uuidSize: Int = 16

  let bytes: Buffer<UInt8>
  private(set) var rowCount: Int = 0
  private let meanings: [DeclaredColumn.Meaning]
  private let longNumbers: LongNumbers?

  /// It empties `bytes`.
  init(columns: [DeclaredColumn], longNumbers: LongNumbers? = nil, into bytes: Buffer<UInt8> = Buffer()) {
    meanings = columns.map(\.meaning)
    self.longNumbers = longNumbers
    self.bytes = bytes
    bytes.count = 0
  }

  var isFull: Bool { rowCount >= Self.mostRows || bytes.count >= Self.mostBytes }

  func clear() {
    bytes.count = 0
    rowCount = 0
  }

  /// `number` is for the message about a row that is too long.
  func appendRow(of statement: Statement, number: Int) throws {
    let start = bytes.count
    for column in meanings.indices {
      append(statement.value(at: column), meaning: meanings[column])
      guard bytes.count - start > Limit.rowBytes else { continue }
      bytes.count = start
      throw Limit.rowTooLong(row: number)
    }
    rowCount += 1
  }

  private func append(_ value: ValueReference, meaning: DeclaredColumn.Meaning) {
    switch value.storageClass {
    case .null: bytes.append(CellTag.null.rawValue)
    case .integer: append(integer: value.integer, meaning: meaning)
    case .float: append(float: value.float)
    case .text where meaning == .nested && JSONText.isNested(value.text):
      appendText(.nested) { bytes.append(value.text) }
    case .text: appendText(.text) { bytes.append(textOrHex: value.text) }
    case .blob where meaning == .uuid && value.blob.count == Self.uuidSize:
      appendText(.text) { bytes.append(uuid: value.blob) }
    case .blob: appendText(.bytes) { bytes.append(textOrHex: value.blob) }
    }
  }

  private func append(integer: Int64, meaning: DeclaredColumn.Meaning) {
    let isTruth = meaning == .truth && (integer == 0 || integer == 1)
    guard !isTruth else { return appendText(.boolean) { bytes.append(integer == 1 ? "true" : "false") } }
    bytes.append(CellTag.integer.rawValue)
    bytes.append(bitsOf: integer)
  }

  private func append(float: Double) {
    if let spelling = longNumbers?.spelling(of: float) { return appendText(.longNumber) { bytes.append(spelling) } }
    bytes.append(CellTag.float.rawValue)
    bytes.append(bitsOf: float)
  }

  private func appendText(_ tag: CellTag, _ spell: () -> Void) {
    bytes.append(tag.rawValue)
    let place = bytes.count
    bytes.append(bitsOf: Length(0))
    let start = bytes.count
    spell()
    UnsafeMutableRawPointer(bytes.base + place).storeBytes(of: Length(bytes.count - start), as: Length.self)
  }
}
