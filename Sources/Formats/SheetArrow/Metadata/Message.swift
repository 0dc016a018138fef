import SheetBase
import SheetColumns
import SheetIO
import SheetPlatform

/// One message of Arrow's stream: its metadata, and where its body lies.
struct Message: Sendable {
  enum Kind: Int {
    case schema = 1
    case dictionary, batch
  }

  /// What comes before the size of the metadata.
  static let mark: [UInt8] = [0xFF, 0xFF, 0xFF, 0xFF]
  static let mostMetadata: Int = 256 << 20
  /// No file is this long, and no sum of two offsets overflows.
  static let farthest: Int = 1 << 50

  let kind: Kind
  let header: FlatTable
  let metadataSize: Int
  let body: Range<Int>

  enum Reading {
    case whole(Message)
    case endOfStream
    /// Not all of it is there, or not yet.
    case short
  }

  static func read(at offset: Int, in source: any ByteSource) throws -> Reading {
    let available = source.status.size
    let prefix = try source.read(offset..<offset + 8)
    // Before version 0.15 there was no mark.
    let start = prefix.starts(with: mark) ? 8 : 4
    guard prefix.count >= start else { return .short }
    let size = prefix.withUnsafeBufferPointer { Int($0.load(at: start - 4) as Int32) }
    guard size != 0 else { return .endOfStream }
    guard (0...mostMetadata).contains(size) else { throw FlatTable.damage }
    let end = offset + start + size
    guard end <= available else { return .short }
    let root = try FlatTable(source.read(offset + start..<end))
    let length = try root.integer(3, as: Int64.self) ?? 0
    guard let kind = try root.integer(1, as: UInt8.self).flatMap(Kind.init), let header = try root.table(2),
      (0...farthest).contains(length)
    else { throw FlatTable.damage }
    guard end + length <= available else { return .short }
    return .whole(Message(kind: kind, header: header, metadataSize: size, body: end..<end + length))
  }
}

extension Failure {
  static func arrowDamage(_ cause: String) -> Failure { Failure("the Arrow data is damaged: \(cause)") }
}
