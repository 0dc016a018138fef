import Glibc
import SheetBase
import SheetCSV
import SheetPlatform
import SheetTable
import SheetValues
import Testing

@testable import TestSupport

/// `make test-neon` builds Tests/Kernels/report.c for ARM, and names here the command that runs it.
private let runner = Machine.environment("SHEETVIEW_NEON_REPORT")

private struct Sample {
  let dialect: Dialect
  let bytes: [UInt8]

  init(_ dice: inout Dice) {
    let delimiter = dice.pick([",", "\t"])
    dialect = Dialect(delimiter: Array(delimiter.utf8))
    var pieces = ["ab", "Ab", "7", "é", "東京", "😀", " ", "\n", "\r\n", "\r", String(repeating: "z", count: 61)]
    pieces += [delimiter, delimiter, delimiter + "\"x,\t\"\"y\n\"" + delimiter] + (dice.oneIn(5) ? ["\""] : [])
    pieces += [" -", " 0", ".", "0425", " 12.5 "]
    var text = Array(dice.text(of: pieces, count: 1...dice.pick([9, 90, 900])).utf8)
    if dice.oneIn(5) { text[dice.roll(0...text.count - 1)] = UInt8(dice.roll(128...255)) }
    bytes = text + [.lineFeed]
  }

  var searches: String {
    let answers = [
      String(validating: bytes, as: UTF8.self) != nil, bytes.contains("ab7".utf8),
      bytes.map(\.lowercased).contains("ab7".utf8),
      bytes.split { !"abAB".utf8.contains($0) }.contains { $0.count >= 5 },
    ]
    return answers.map { $0 ? "1" : "0" }.joined(separator: " ")
  }

  var numbers: String {
    let padded = Buffer<UInt8>()
    bytes.withUnsafeBufferPointer { padded.append($0) }
    let words = padded.contents.split(omittingEmptySubsequences: false) { $0 == .space || $0 == .lineFeed }
    let mark = DecimalMark.point.byte
    let reports: [String] = words.dropLast().map { word in
      let text = Bytes(rebasing: word)
      let short = Numeral.short(text, mark: mark).map { "=\($0.digits)e\($0.exponent)" } ?? ""
      return " \(Numeral.plainKey(text, mark: mark))\(short)"
    }
    return withExtendedLifetime(padded) { reports.joined() }
  }

  var plainReading: (report: String, hasBlanks: Bool) {
    let block = Block()
    let consumed = bytes.withUnsafeBufferPointer { PlainParser(dialect).parse($0, isEnd: true, into: block).consumed }
    func cell(_ row: Int, _ column: Int) -> String {
      (block.isNull(row, column) ? "-" : "")
        + block.cell(row, column).map { String(256 + Int($0), radix: 16).dropFirst() }.joined() + ","
    }
    let rows = 0..<block.count
    let columns = (0..<8).map { column in rows.map { cell($0, column) }.joined() }
    let records = rows.map { row in (0..<block.width(row)).map { cell(row, $0) }.joined() + ";" }.joined()
    return (
      (["\(block.count) \(consumed)"] + columns + [records]).joined(separator: " "), rows.contains(where: block.isBlank)
    )
  }
}

@Test(.enabled(if: runner != nil)) func neonLoopsAgreeWithThePlainParser() throws {
  var dice = Dice(seed: 1)
  let samples = (0..<1000).map { _ in Sample(&dice) }
  let folder = Scratch()
  folder.write(samples.flatMap { Array("\($0.bytes.count) \($0.dialect.delimiter[0]) 34\n".utf8) + $0.bytes }, to: "in")
  try Pty("\(runner ?? "") <\(folder.path)/in >\(folder.path)/out").expect("status 0")
  let reports = folder.read("out").split(separator: "\n").map { $0.split(separator: "|").map(String.init) }
  try #require(reports.count == samples.count)
  #expect(reports.count { $0.count == 3 } > 700, "the loops vouch for most")
  for (sample, report) in zip(samples, reports) {
    #expect(report[0] == sample.searches + sample.numbers)
    guard report.count == 3 else { continue }
    let plain = sample.plainReading
    #expect(report[2] == plain.report)
    #expect(report[1] == "1" || !plain.hasBlanks)
  }
}
