import SheetBase
import SheetPlatform

/// Names what a file is, where it is not text.
package enum BinaryKind {
  private static let signatures: [(offset: Int, latin1: String, name: String)] = [
    (0, "\u{89}PNG", "a PNG image"), (0, "\u{FF}\u{D8}\u{FF}", "a JPEG image"), (0, "GIF87a", "a GIF image"),
    (0, "GIF89a", "a GIF image"), (8, "WEBPVP8", "a WebP image"), (0, "II*\0", "a TIFF image"),
    (0, "MM\0*", "a TIFF image"),
    (0, "%PDF-", "a PDF document"), (0, "\u{7F}ELF", "a program (ELF)"), (0, "MZ\u{90}\0", "a Windows program"),
    (0, "SQLite format 3\0", "an SQLite database; try sqlite3 -csv -header FILE QUERY | sheetview"),
    (0, "PAR1\u{15}", "a Parquet file; export it as CSV first"),
    (0, "ARROW1\0", "an Arrow file; export it as CSV first"),
    (0, "\u{FD}7zXZ\0", "xz data; try xz -dc FILE | sheetview"),
    (4, "1AY&SY", "bzip2 data; try bzip2 -dc FILE | sheetview"),
    (0, "\u{4}\"M\u{18}", "LZ4 data; try lz4 -dc FILE | sheetview"), (0, "7z\u{BC}\u{AF}", "a 7-Zip archive"),
    (0, "Rar!\u{1A}", "a RAR archive"), (257, "ustar\0", "a tar archive"), (257, "ustar  \0", "a tar archive"),
    (0, "\u{89}HDF", "an HDF5 file"), (3, "\u{18}ftyp", "a video or an image (ISO media)"),
  ]

  /// By its first bytes.
  package static func named(_ sample: Bytes) -> Failure? {
    let found = signatures.first {
      sample.dropFirst($0.offset).starts(with: $0.latin1.unicodeScalars.map { UInt8($0.value) })
    }
    return found.map { Failure("not a table: this is \($0.name)") }
  }

  /// By its control characters. Zeros that pad cells, colour codes and separator characters are found in text too.
  package static func unnamed(_ sample: Bytes) -> Failure? {
    let sample = sample.part(0, min(sample.count, 8192))
    let controls = sample.count { (2...6).contains($0) || (14...25).contains($0) }
    let zeros = sample.count { $0 == 0 }
    let isNoise = controls >= 4 && controls * 50 > sample.count && (zeros > 0 || !EncodingGuess.isMostlyUTF8(sample))
    let isVoid = zeros * 2 > sample.count && !sample.contains(where: \.isLineEnd)
    return isNoise || isVoid
      ? Failure("not a table: this is binary data, not text; --encoding NAME reads it anyway") : nil
  }
}
