import SheetBase
import SheetIO
import SheetText

/// A whole HTML input, as UTF-8.
struct PageText {
  /// How far into a page its `meta` element is sought.
  private static let headSize: Int = 64 << 10

  let bytes: Buffer<UInt8> = Buffer()
  let encoding: String
  private(set) var notices: [Notice]

  init(_ opening: Opening) throws {
    let raw = Buffer<UInt8>()
    defer { withExtendedLifetime(raw) {} }
    try opening.bytes.read(0..<opening.bytes.status.size, into: raw)
    let head = raw.contents.part(0, min(raw.count, Self.headSize))
    let found = MarkupEncoding(raw.contents, given: opening.options.encoding, declared: Self.label(in: head))
    encoding = found.name
    notices = found.notices
    raw.removeFirst(found.markLength)
    if encoding == EncodingGuess.utf8, Kernels.best.isUTF8(raw.contents) {
      bytes.exchange(with: raw)
      return
    }
    let transcoder = try Transcoder(from: encoding)
    try transcoder.convert(raw.contents) { [bytes] in bytes.append($0) }
    try transcoder.finish { [bytes] in bytes.append($0) }
    notices += transcoder.notices
  }

  private static func label(in head: Bytes) -> String? {
    var scanner = TagScanner(head)
    var label: String?
    while let piece = scanner.next() {
      switch piece {
      case .tag(let tag) where tag.name == "meta":
        if let stated = MarkupEncoding.label(after: "charset", in: tag.attributes) { return stated }
      case .comment(let comment) where comment.has(caseless: "<?xml", at: 0):
        label = MarkupEncoding.label(after: "encoding", in: comment)
      default: break
      }
    }
    return label
  }
}
