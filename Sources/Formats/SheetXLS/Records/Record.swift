import SheetBase

/// One record of a BIFF stream: its kind, its size, and then that many bytes of fields.
struct Record {
  static let headerSize: Int = 4

  /// Nil for a kind that is not read.
  let kind: RecordKind?
  let offset: Int
  /// Where the next record starts.
  let end: Int
  private let stream: Bytes

  /// Nil unless the stream has a whole record there.
  init?(at offset: Int, in stream: Bytes) {
    guard offset + Self.headerSize <= stream.count else { return nil }
    end = offset + Self.headerSize + Int(stream.integer(UInt16.self, at: offset + 2))
    guard end <= stream.count else { return nil }
    kind = RecordKind(rawValue: stream.integer(UInt16.self, at: offset))
    self.offset = offset
    self.stream = stream
  }

  var next: Record? { Record(at: end, in: stream) }

  var body: Bytes { stream.part(offset + Self.headerSize, end) }

  var fields: Fields { Fields(body, followedBy: stream.part(from: end)) }
}
