import SheetBase
import SheetPlatform
import SheetText

/// The encoding of a sample, by its byte-order mark, its zeros, its being valid UTF-8, or else uchardet.
package struct EncodingGuess: Sendable {
  package var name: String
  /// The length of the byte-order mark.
  package var markLength: Int = 0
  /// Whether the name rests on letter frequencies, and so may be wrong.
  package private(set) var isStatistical: Bool = false

  package static let utf8: String = "utf-8"
  package static let western: String = "windows-1252"

  private static let marks: [(bytes: [UInt8], name: String)] = [
    ([0xEF, 0xBB, 0xBF], utf8), ([0xFF, 0xFE, 0, 0], "utf-32le"), ([0, 0, 0xFE, 0xFF], "utf-32be"),
    ([0xFF, 0xFE], "utf-16le"), ([0xFE, 0xFF], "utf-16be"),
  ]

  /// The lowest byte that starts a UTF-8 character of several bytes.
  private static let lowestLeadByte: UInt8 = 0xC2
  private static let longestCharacter: Int = 4

  /// A `given` name wins, but a mark that belongs to it is still skipped.
  package init(_ sample: Bytes, given: String?) {
    if let mark = Self.mark(atStartOf: sample, given: given) {
      name = mark.name
      markLength = mark.bytes.count
    } else if let given {
      name = Self.simplified(given) == "utf8" ? Self.utf8 : given
    } else if let wide = WideEncodingGuess.name(for: sample) {
      name = wide
    } else if Self.isMostlyUTF8(sample) {
      name = Self.utf8
    } else {
      name = Self.codePage(of: sample)
      isStatistical = true
    }
  }

  /// None where the bytes or the user have proved it.
  package var notices: [Notice] {
    isStatistical ? [Notice.routine("not UTF-8: read as \(name)", remedy: "--encoding changes that")] : []
  }

  /// The text of `source` as UTF-8, without its mark.
  package func transcoding(_ source: any ByteSource, signal: ProgressSignal) throws -> Spool {
    // An unknown name is refused here, not on the thread that converts.
    _ = try Transcoder(from: name)
    return Spool.converting(source, from: markLength, isRepeatable: true, signal: signal) { try Transcoder(from: name) }
  }

  /// Whether zero bytes are part of its ordinary text.
  package var isWide: Bool { name.hasPrefix("utf-16") || name.hasPrefix("utf-32") }

  /// True too where a few foreign bytes have strayed into UTF-8, or the sample cuts a character.
  package static func isMostlyUTF8(_ sample: Bytes) -> Bool {
    if Kernels.best.isUTF8(sample) { return true }
    var index = 0
    var multibyteCharacters = 0
    var strayBytes = 0
    while index < sample.count {
      if let length = sample.scalar(at: index)?.length {
        if length > 1 { multibyteCharacters += 1 }
        index += length
      } else if isCutCharacter(sample.part(from: index)) {
        break
      } else {
        strayBytes += 1
        index += 1
      }
    }
    return strayBytes * 2 <= multibyteCharacters
  }

  private static func isCutCharacter(_ tail: Bytes) -> Bool {
    guard tail.count < longestCharacter, tail[0] >= lowestLeadByte else { return false }
    return tail.dropFirst().allSatisfy(UTF8.isContinuation)
  }

  /// A name such as `utf-16` takes the mark of either byte order.
  private static func mark(atStartOf sample: Bytes, given: String?) -> (bytes: [UInt8], name: String)? {
    let wanted = simplified(given ?? "")
    return marks.first { sample.starts(with: $0.bytes) && simplified($0.name).hasPrefix(wanted) }
  }

  private static func simplified(_ name: String) -> String { name.lowercased().filter { $0 != "-" && $0 != "_" } }
}
