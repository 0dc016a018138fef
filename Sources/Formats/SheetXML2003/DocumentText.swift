import SheetBase
import SheetIO
import SheetPlatform
import SheetWork
import SheetXML

/// A document as UTF-8 and without its declaration, since expat knows few encodings, and refuses the empty lines
/// that templates leave before a declaration.
struct DocumentText {
  private static let pieceSize: Int = 64 << 10

  let encoding: MarkupEncoding
  private let source: any ByteSource
  private let transcoder: Transcoder

  init(_ opening: Opening) throws {
    source = opening.bytes
    encoding = try source.read(0..<Self.pieceSize).withUnsafeBufferPointer { head in
      let declared = Self.declaration(in: head).flatMap { MarkupEncoding.label(after: "encoding", in: $0) }
      return MarkupEncoding(head, given: opening.options.encoding, declared: declared)
    }
    transcoder = try Transcoder(from: encoding.name)
  }

  var notices: [Notice] { encoding.notices + transcoder.notices }

  func feed(_ parser: WorkbookParser, work: WorkHandle) throws {
    let piece = Buffer<UInt8>()
    let size = source.status.size
    var isAtStart = true
    for offset in stride(from: encoding.markLength, to: size, by: Self.pieceSize) {
      try work.check()
      work.report(Double(offset) / Double(size))
      try source.read(offset..<offset + Self.pieceSize, into: piece)
      try transcoder.convert(piece.contents) { text in
        let skipped = isAtStart ? Self.declaration(in: text)?.count ?? 0 : 0
        isAtStart = false
        try parser.feed(text.part(from: skipped), isLast: false)
      }
    }
    work.report(nil)
    try parser.feed(.none, isLast: true)
  }

  /// With all that precedes it.
  private static func declaration(in text: Bytes) -> Bytes? {
    guard let start = text.position(of: UInt8(ascii: "<")), text.has(caseless: "<?xml ", at: start) else { return nil }
    return text.position(of: UInt8(ascii: ">"), from: start).map { text.part(0, $0 + 1) }
  }
}
