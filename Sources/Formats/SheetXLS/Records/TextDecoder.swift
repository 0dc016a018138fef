import SheetBase
import SheetIO

/// Reads the strings of records: UTF-16 or Latin-1 in BIFF8, and a code page before it.
final class TextDecoder {
  /// How the number of a string's characters is stated.
  enum Length { case byte, word }

  private enum Bit {
    static let isWide: Int = 0
    static let hasPhonetics: Int = 2
    static let hasRuns: Int = 3
  }

  private static let runSize: Int = 4

  /// Nil for BIFF8.
  private let transcoder: Transcoder?
  private let units: Buffer<UInt16> = Buffer()
  private let scratch: Buffer<UInt8> = Buffer()

  /// `encoding` is nil for BIFF8.
  init(encoding: String?) throws { transcoder = try encoding.map(Transcoder.init) }

  var notices: [Notice] { transcoder?.notices ?? [] }

  func string(_ length: Length, from fields: inout Fields) throws -> String {
    try text(length, from: &fields).string
  }

  /// It is good until the next string is read.
  func text(_ length: Length, from fields: inout Fields) throws -> Bytes {
    try text(count: length == .byte ? fields.byte() : fields.word(), from: &fields)
  }

  func text(count: Int, from fields: inout Fields) throws -> Bytes {
    scratch.count = 0
    guard transcoder == nil else {
      var left = count
      while left > 0 {
        let piece = try fields.take(upTo: left)
        try convert(piece)
        left -= piece.count
      }
      return try finishConversion()
    }
    // Some writers leave out the flags of an empty string at the end of a record.
    if count > 0 || !fields.rest.isEmpty { try readUnicode(count: count, from: &fields) }
    return scratch.contents
  }

  /// For bytes in the code page.
  func string(of bytes: Bytes) throws -> String {
    var fields = Fields(bytes)
    return try text(count: bytes.count, from: &fields).string
  }

  private func convert(_ bytes: Bytes) throws { try transcoder?.convert(bytes) { scratch.append($0) } }

  private func finishConversion() throws -> Bytes {
    try transcoder?.finish { scratch.append($0) }
    return scratch.contents
  }

  private func readUnicode(count: Int, from fields: inout Fields) throws {
    let flags = try fields.byte()
    let runs = flags.bit(Bit.hasRuns) ? try fields.word() : 0
    let phoneticSize = flags.bit(Bit.hasPhonetics) ? try fields.long() : 0
    var isWide = flags.bit(Bit.isWide)
    units.count = 0
    while units.count < count {
      // Each continuation says anew how wide its characters are.
      if fields.rest.isEmpty { isWide = try fields.byte().bit(Bit.isWide) }
      let width = isWide ? 2 : 1
      let piece = try fields.take(min((count - units.count) * width, fields.rest.count))
      for index in 0..<piece.count / width {
        units.append(isWide ? piece.integer(UInt16.self, at: index * width) : UInt16(piece[index]))
      }
    }
    encodeUnits()
    try fields.skip(runs * Self.runSize + phoneticSize)
  }

  private func encodeUnits() {
    if units.contents.allSatisfy(UTF16.isASCII) {
      for unit in units.contents { scratch.append(UInt8(unit)) }
    } else {
      scratch.append(String(decoding: units.contents, as: UTF16.self))
    }
  }
}
