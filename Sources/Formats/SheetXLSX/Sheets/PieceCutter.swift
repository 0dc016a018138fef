import SheetBase

/// A stretch of a sheet's XML.
struct SheetPiece {
  let bytes: Buffer<UInt8>
  var order: Int
  /// Whether it ends with what looks like a row's closing tag. Only parsing can tell: it might lie in a comment.
  var seemsWhole: Bool = false
  var isLast: Bool = false
  var progress: Double = 0
  /// What stopped the unpacking after these bytes.
  var failure: (any Error)?
}

/// Unpacks a sheet and cuts it after rows, so that several cores can parse it.
final class PieceCutter {
  private let reader: PartReader
  private let pieceSize: Int
  /// What followed the last cut.
  private let rest: Buffer<UInt8> = Buffer()
  private var order: Int = 0
  private var hasEnded: Bool = false

  init(_ reader: PartReader, pieceSize: Int) {
    self.reader = reader
    self.pieceSize = pieceSize
  }

  /// Fills `bytes` with the next piece; nil after the last.
  func next(into bytes: Buffer<UInt8>) -> SheetPiece? {
    guard !hasEnded else { return nil }
    var piece = SheetPiece(bytes: bytes, order: order)
    order += 1
    bytes.count = 0
    bytes.append(rest.contents)
    rest.count = 0
    do { try reader.read(pieceSize, into: bytes) } catch { piece.failure = error }
    hasEnded = reader.isAtEnd || piece.failure != nil
    piece.isLast = hasEnded && piece.failure == nil
    piece.progress = reader.progress
    if !hasEnded, let cut = Self.endOfLastRow(in: bytes.contents) {
      rest.append(bytes.contents.part(from: cut))
      bytes.count = cut
      piece.seemsWhole = true
    }
    return piece
  }

  /// After the last `/row>`, or `:row>` where the name has a prefix.
  private static func endOfLastRow(in bytes: Bytes) -> Int? {
    let nameSize = "row>".utf8.count
    return stride(from: bytes.count, to: nameSize + 1, by: -1).first { end in
      let nameStart = end - nameSize
      guard "row>" ~= bytes.part(nameStart, end) else { return false }
      return bytes[nameStart - 1] == "/" || bytes[nameStart - 1] == ":"
    }
  }
}
