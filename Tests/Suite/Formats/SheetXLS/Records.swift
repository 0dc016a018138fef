@testable import FuzzTargets
@testable import TestSupport

/// Records of BIFF8, for tests to build workbooks of.
enum Records {
  static func words(_ values: Int...) -> [UInt8] { values.flatMap { BIFFWriter.words($0) } }

  static func record(_ kind: Int, _ parts: [UInt8]...) -> [UInt8] { BIFFWriter.record(kind, parts.flatMap(\.self)) }

  static func join(_ parts: [UInt8]...) -> [UInt8] { parts.flatMap(\.self) }

  static func text(_ text: String, isBIFF8: Bool = true) -> [UInt8] {
    words(text.utf16.count) + BIFFWriter.characters(text, isBIFF8: isBIFF8)
  }

  static func double(_ value: Double) -> [UInt8] { withUnsafeBytes(of: value.bitPattern.littleEndian) { Array($0) } }

  static func label(_ row: Int, _ column: Int, _ string: String, style: Int = 0, isBIFF8: Bool = true) -> [UInt8] {
    record(0x0204, words(row, column, style), text(string, isBIFF8: isBIFF8))
  }

  static func number(_ row: Int, _ column: Int, _ value: Double, style: Int = 0) -> [UInt8] {
    record(0x0203, words(row, column, style), double(value))
  }

  static func formula(_ row: Int, _ column: Int, _ tokens: [UInt8], result: [UInt8] = double(1), extras: [UInt8] = [])
    -> [UInt8]
  {
    record(0x0006, words(row, column, 0), result, words(0, 0, 0, tokens.count), tokens, extras)
  }

  static func style(
    font: Int = 0, format: Int = 0, alignment: Int = 0x20, indent: Int = 0, lines: Int = 0, fill: Int? = nil
  )
    -> [UInt8]
  {
    record(0x00E0, words(font, format, 0, alignment, indent, lines, 0, 0, fill == nil ? 0 : 0x0400, fill ?? 0))
  }

  static func font(flags: Int = 0, colour: Int = 0x7FFF, weight: Int = 400, underline: Int = 0) -> [UInt8] {
    record(0x0031, words(200, flags, colour, weight, 0, underline))
  }

  /// Each line is a row, with commas between its cells.
  static func table(_ lines: String...) -> [UInt8] {
    lines.enumerated().flatMap { row, line in
      line.split(separator: ",").enumerated().flatMap { column, cell in
        Double(cell).map { number(row, column, $0) } ?? label(row, column, String(cell))
      }
    }
  }

  static func book(_ records: [UInt8]..., globals: [UInt8] = [], isBIFF8: Bool = true) -> [UInt8] {
    let sheet = BIFFWriter.Sheet(records: records.flatMap(\.self))
    return CompoundWriter().file(BIFFWriter.stream(globals: globals, sheets: [sheet], isBIFF8: isBIFF8))
  }
}
