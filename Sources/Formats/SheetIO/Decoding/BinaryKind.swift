import SheetBase
import SheetPlatform

/// Names what a file is, where it is not text.
package enum BinaryKind {
  private static let signatures: [(offset: Int, latin1: String, name: String)] = [
    (0, "\u{89}PNG", "a PNG image"),
    (0, "\u{FF}\u{D8}\u{FF}", "a JPEG image"),
    (0, "GIF87a", "a GIF image"),
    (0, "GIF89a", "a GIF image"),
    (8, "WEBPVP8", "a WebP image"),
    (0, "II*\0", "a TIFF image"),
    (0, "MM\0*", "a TIFF image"),
    (0, "%PDF-", "a PDF document"),
    (0, "\u{7F}ELF", "a program (ELF)"),
    (0, "MZ\u{90}\0", "a Windows program"),
    (0, "FEA1\0", "a Feather file of version 1; write it again with a newer Arrow"),
    (0, "\u{4}\"M\u{18}", "LZ4 data; try lz4 -dc FILE | sheetview"),
    (0, "7z\u{BC}\u{AF}", "a 7-Zip archive"),
    (0, "Rar!\u{1A}", "a RAR archive"),
    (257, "ustar\0", "a tar archive; unpack it, and open its folder"),
    (257, "ustar  \0", "a tar archive; unpack it, and open its folder"),
    (0, "\u{89}HDF", "an HDF5 file"),
    (3, "\u{18}ftyp", "a video or an image (ISO media)"),
  ]

  private static let sampleSize: Int = 8192
  private static let leastControls: Int = 4
  /// Text has at most one odd control character in this many bytes.
  private static let bytesPerControl: Int = 50

  /// By its first bytes.
  package static func named(_ sample: Bytes) -> Failure? {
    for signature in signatures {
      let bytes = signature.latin1.unicodeScalars.map { UInt8($0.value) }
      if sample.dropFirst(signature.offset).starts(with: bytes) {
        return .notATable("this is \(signature.name)")
      }
    }
    return nil
  }

  /// By its control characters.
  package static func unnamed(_ sample: Bytes) -> Failure? {
    let sample = sample.part(0, min(sample.count, sampleSize))
    guard isNoise(sample) || isMostlyZeros(sample) else { return nil }
    return .notATable("this is binary data, not text; --encoding NAME reads it anyway")
  }

  private static func isNoise(_ sample: Bytes) -> Bool {
    let controls = sample.count(where: isOddControl)
    guard controls >= leastControls, controls * bytesPerControl > sample.count else { return false }
    return sample.contains(0) || !EncodingGuess.isMostlyUTF8(sample)
  }

  private static func isMostlyZeros(_ sample: Bytes) -> Bool {
    let zeros = sample.count { $0 == 0 }
    return zeros * 2 > sample.count && !sample.contains(where: \.isLineEnd)
  }

  /// The others are found in text too: zeros that pad cells, white space, colour codes and separator characters.
  private static func isOddControl(_ byte: UInt8) -> Bool {
    let startOfTextToAcknowledge: ClosedRange<UInt8> = 0x02...0x06
    let shiftOutToEndOfMedium: ClosedRange<UInt8> = 0x0E...0x19
    return startOfTextToAcknowledge.contains(byte) || shiftOutToEndOfMedium.contains(byte)
  }
}

extension Failure {
  private static var notATablePrefix: String { "not a table: " }

  /// For a file that is sound, but of another kind.
  package static func notATable(_ cause: String) -> Failure { Failure(notATablePrefix + cause) }

  package var isNotATable: Bool { description.hasPrefix(Self.notATablePrefix) }
}
