import SheetBase
import SheetIO
import SheetPlatform
import SheetWorkbook
import SheetXML
import SheetZip

/// Feeds the XML that has the sheets to a handler, and spares it the rows that it has no use for.
final class ContentReader {
  /// As messages give it.
  let name: String
  private(set) var isAtEnd: Bool = false

  private let bytes: any ByteSource
  /// Nil for a flat document.
  private let part: PartReader?
  private let piece: Buffer<UInt8> = Buffer()
  private var offset: Int = 0

  private static let pieceSize: Int = 256 << 10
  private static let rowEnd: [UInt8] = Array("</table:table-row>".utf8)
  /// Between two rows' ends with none of these, nothing opens or closes that outlasts a row.
  private static let structureMarks: [String] = [
    "table:table ", "table:table>", "table:table\n", "table:table\r", "table:table\t", "table-rows", "header-rows",
    "row-group", "<!", "-->", "]]>", "?>",
  ]

  init(_ bytes: any ByteSource, archive: ZipArchive?) throws {
    self.bytes = bytes
    part = try archive?.open("content.xml")
    if archive != nil, part == nil { throw Refusal.damaged("content.xml is missing from it") }
    name = part?.name ?? "the document"
  }

  /// From 0 to 1.
  var progress: Double { part?.progress ?? Double(offset) / Double(max(1, bytes.status.size)) }

  /// Feeds one piece. What was unpacked before any damage is fed before that is thrown.
  func feed(_ handler: some XMLHandler, skipsRows: () -> Bool) throws {
    let outcome = Result { try readPiece() }
    do {
      try feedPiece(to: handler, skipsRows: skipsRows)
    } catch {
      // Bad XML is only a symptom of bad packing.
      try outcome.get()
      throw error
    }
    try outcome.get()
  }

  private func feedPiece(to handler: some XMLHandler, skipsRows: () -> Bool) throws {
    var rest = piece.contents
    if let first = Self.endOfRow(in: rest, among: rest.indices) {
      try handler.feed(rest.part(0, first), isLast: false)
      rest = rest.part(from: first)
      if skipsRows(), let last = Self.endOfRow(in: rest, among: rest.indices.reversed()),
        !Self.structureMarks.contains(where: rest.part(0, last).holds)
      {
        rest = rest.part(from: last)
      }
    }
    try handler.feed(rest, isLast: isAtEnd)
  }

  private func readPiece() throws {
    piece.count = 0
    if let part {
      try part.read(Self.pieceSize, into: piece)
      isAtEnd = part.isAtEnd
    } else {
      try bytes.read(offset..<offset + Self.pieceSize, into: piece)
      offset += piece.count
      isAtEnd = piece.count < Self.pieceSize
    }
  }

  /// After the first closing tag of a row that starts at one of `starts`.
  private static func endOfRow(in bytes: Bytes, among starts: some Sequence<Int>) -> Int? {
    starts.first { bytes[$0] == "<" && bytes[$0...].starts(with: rowEnd) }.map { $0 + rowEnd.count }
  }
}
