import SheetBase
import SheetWorkbook
import SheetZip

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
    if !hasEnded, let cut = Self.cut(in: bytes.contents) {
      rest.append(bytes.contents.part(from: cut))
      bytes.count = cut
      piece.seemsWhole = true
    }
    return piece
  }

  /// The last row stays with the next piece, with any elements before it that have its number, since more may follow.
  private static func cut(in bytes: Bytes) -> Int? {
    guard let last = endOfLastRow(in: bytes) else { return nil }
    var end = last
    var number: Bytes?
    while let start = endOfLastRow(in: bytes.part(0, end - 1)) {
      let own = statedNumber(ofRow: bytes.part(start, end))
      guard let own, number?.equals(own) ?? true else { return end }
      number = own
      end = start
    }
    return last
  }

  private static func statedNumber(ofRow row: Bytes) -> Bytes? {
    let mark = Array(" r=\"".utf8)
    let tag = row.part(0, row.position(of: UInt8(ascii: ">")) ?? 0)
    guard let start = tag.indices.first(where: { tag[$0...].starts(with: mark) }) else { return nil }
    let digits = tag.part(from: start + mark.count)
    return digits.part(0, digits.prefix(while: \.isDigit).count)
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
