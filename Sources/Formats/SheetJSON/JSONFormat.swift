import SheetBase
import SheetIO
import SheetTable
import SheetText

/// JSON and JSON Lines.
package struct JSONFormat: FileFormat {
  /// A log may start with so many bytes of other lines.
  private static let glanceSize: Int = 16 << 10
  /// White space, the separator of `application/json-seq`, and the bytes of byte-order marks and of wide characters.
  private static let leadingBytes: [UInt8] = Array(" \t\r\n\u{1E}\0".utf8) + [0xEF, 0xBB, 0xBF, 0xFE, 0xFF]

  package init() {}

  package func claims(_ opening: Opening) throws -> Bool {
    let options = opening.options
    if let format = options.format { return format == .json || format == .jsonl }
    guard options.delimiter == nil, options.quote == nil else { return false }
    var input = JSONInput(opening)
    let head = try input.piece(at: 0, count: Self.glanceSize)
    guard withExtendedLifetime(head, { Self.mayBeJSON(head.contents) }) else { return false }
    var guess = try JSONLayoutGuess(opening)
    return try guess.layout(reach: JSONInput.headSize / 2) != nil
  }

  package func source(for opening: Opening) throws -> any Source { try JSONSource(opening) }

  /// Whether a bracket comes first, or it has a line that starts as an object does.
  private static func mayBeJSON(_ head: Bytes) -> Bool {
    guard let first = head.first(where: { !leadingBytes.contains($0) }) else { return head.count == glanceSize }
    if first.opensContainer || Surroundings.leadingLines(of: head) != nil { return true }
    return Kernels.best.contains(Bytes(literal: "\n{\""), in: head, foldsCase: false)
  }
}
