import SheetBase
import SheetPlatform
import SheetText

/// Gathers a statement's rows as a *page*: bytes that need no connection to be read, and can be put in a file.
///
/// Each cell is its `StorageClass`, and then eight bytes of a number, or four of length and a text. A blob is spelled.
final class PageWriter {
  typealias Length = UInt32

  private static let mostRows: Int = 1024
  private static let mostBytes: Int = 512 << 10
  private static let uuidSize: Int = 16
  /// The bytes of a UUID that a hyphen comes before.
  private static let uuidBreaks: [Int] = [4, 6, 8, 10]

  let bytes: Buffer<UInt8>
  private(set) var rowCount: Int = 0
  private let holdsUUIDs: [Bool]

  /// It empties `bytes`.
  init(columns: [DeclaredColumn], into bytes: Buffer<UInt8> = Buffer()) {
    holdsUUIDs = columns.map(\.holdsUUIDs)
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
    for column in holdsUUIDs.indices {
      append(statement.value(at: column), mayBeUUID: holdsUUIDs[column])
      guard bytes.count - start > Limit.rowBytes else { continue }
      bytes.count = start
      throw Limit.rowTooLong(row: number)
    }
    rowCount += 1
  }

  private func append(_ value: ValueReference, mayBeUUID: Bool) {
    let storageClass = value.storageClass
    bytes.append(storageClass.rawValue)
    switch storageClass {
    case .null: break
    case .integer: bytes.appendBits(of: value.integer)
    case .float: bytes.appendBits(of: value.float)
    case .text: appendWithLength { bytes.append(textOrHex: value.text) }
    case .blob where mayBeUUID && value.blob.count == Self.uuidSize: appendWithLength { append(uuid: value.blob) }
    case .blob: appendWithLength { bytes.append(textOrHex: value.blob) }
    }
  }

  private func appendWithLength(_ spell: () -> Void) {
    let place = bytes.count
    bytes.appendBits(of: Length(0))
    let start = bytes.count
    spell()
    UnsafeMutableRawPointer(bytes.base + place).storeBytes(of: Length(bytes.count - start), as: Length.self)
  }

  private func append(uuid: Bytes) {
    for (index, byte) in uuid.enumerated() {
      if Self.uuidBreaks.contains(index) { bytes.append("-") }
      bytes.appendHex(of: byte)
    }
  }
}

extension Buffer where Element == UInt8 {
  /// As it lies in memory.
  @inlinable @inline(__always) package func appendBits<Value: BitwiseCopyable>(of value: Value) {
    reserve(count + MemoryLayout<Value>.size)
    UnsafeMutableRawPointer(base + count).storeBytes(of: value, as: Value.self)
    count += MemoryLayout<Value>.size
  }
}
