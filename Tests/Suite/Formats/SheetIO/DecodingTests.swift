import CZstd
import SheetIO
import Testing

@testable import TestSupport

private func zstd(_ text: String) -> [UInt8] {
  var packed = [UInt8](repeating: 0, count: ZSTD_compressBound(text.utf8.count))
  let length = ZSTD_compress(&packed, packed.count, text, text.utf8.count, 3)
  return Array(packed[..<length])
}

@Test func severalMembersAreOneStream() {
  #expect(run(zstd("a,b\n1,") + zstd("2\n3,4\n"), ["--to=csv"]).output == "a,b\n1,2\n3,4\n")
  let gzip = contents(of: projectRoot + "/Tests/Cases/stock.csv.gz")
  #expect(run(gzip + gzip, ["--to=csv"]).lines.count == 2 * run(gzip, ["--to=csv"]).lines.count)
}

@Test func damagedDataShowsWhatCouldBeReadAndFails() {
  let outcome = run(zstd("a,b\n1,2\n") + zstd("3,4\n").dropLast(2), ["--to=csv"])
  #expect(outcome.status == 2 && outcome.output.hasPrefix("a,b\n1,2\n") && outcome.errors.contains("truncated"))
}

@Test(arguments: [true, false]) func utf16NeedsNoMark(isBigEndian: Bool) {
  let bytes = "a\tb\n東京\t2\n".utf16.map { isBigEndian ? $0.bigEndian : $0.littleEndian }.withUnsafeBytes { [UInt8]($0) }
  #expect(run(bytes, ["--to=csv"]).output == "a,b\n東京,2\n")
}

@Test func aCharacterCutBetweenReadsIsKeptWhole() throws {
  let transcoder = try Transcoder(from: "UTF-16LE")
  var text: [UInt8] = []
  for byte in [0x61, 0, 0x3D, 0xD8, 0, 0xDE, 0x41] as [UInt8] {
    try [byte].withUnsafeBufferPointer { try transcoder.convert($0) { text += $0 } }
  }
  try transcoder.finish { text += $0 }
  #expect(String(decoding: text, as: UTF8.self) == "a😀\u{FFFD}")
}

@Test func binaryFilesAreRefusedByWhatTheyAre() {
  #expect(run("%PDF-1.7\n").errors == "sheetview: t.csv: not a table: this is a PDF document\n")
  #expect(run("a,b\n", "--encoding nope").errors.contains("unknown encoding 'nope'"))
}

@Test func aSpoolReadsAcrossItsMoveToDisk() throws {
  let (spool, piece) = (Spool(signal: testSignal), (0..<251).map(UInt8.init))
  for _ in 0..<9000 { try piece.withUnsafeBufferPointer(spool.append) }
  let range = (2 << 20) - 300..<(2 << 20) + 300
  #expect(try spool.read(range) == range.map { UInt8($0 % 251) })
}

@Test(
  arguments: [
    ("cp949", [0x61, 0xA2, 0xE8, 0x2C, 0x62]), ("cp1252", [0x61, 0x81, 0x2C, 0x62]),
    ("unicodelittle", [0x61, 0, 0, 0xDC, 0x2C, 0, 0x62, 0]),
  ] as [(String, [UInt8])])
func aBadCharacterTakesNoGoodOneWithIt(encoding: String, bytes: [UInt8]) {
  #expect(run(bytes, ["--encoding", encoding, "-d,", "--to=csv"]).output == "a\u{FFFD},b\n")
}

@Test func junkAfterGzipDataIsLeftOutWithANotice() {
  let gzip = contents(of: projectRoot + "/Tests/Cases/stock.csv.gz")
  let outcome = run(gzip + "junk\n".utf8, ["--count"])
  #expect(outcome.status == 0 && outcome.output == run(gzip, ["--count"]).output && outcome.errors.contains("left out"))
}
