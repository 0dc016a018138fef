import FuzzTargets
import SheetBase
import SheetIO
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetText
import SheetWork
import Testing

@testable import SheetCSV
@testable import TestSupport

private let tidy = ["ab", "7", "é", ",", ",", "\n", "\r\n", ",\"x,\"\"y\n\",", " ", "\n,,\n", "東京"]
private let messy = tidy + ["\"", "\r", "\"\"", "'", "\t"]

@Test(arguments: 0..<4) func vectorLoopsAgreeWithThePlainParser(seed: Int) {
  var dice = Dice(seed: seed)
  for _ in 0..<60 {
    let padding = [String(repeating: ",", count: dice.roll(1...150)), String(repeating: "z", count: 61)]
    let text = dice.text(of: (dice.oneIn(2) ? messy : tidy) + padding, count: 0...dice.pick([8, 60, 500]))
    var bytes = [UInt8(dice.oneIn(2) ? 0 : seed)] + text.utf8
    if dice.oneIn(3) { bytes[dice.roll(0...bytes.count - 1)] = UInt8(dice.roll(0...255)) }
    #expect(ParserTwins.disagreement(on: bytes) == nil)
  }
}

@Test func everyKernelKnowsUTF8AtAnyOffset() {
  let sequences: [[UInt8]] = [
    [0xC3, 0xA9], [0xC0, 0x80], [0xC1, 0xBF], [0xE0, 0x9F, 0x80], [0xE0, 0xA0, 0x80], [0xED, 0xA0, 0x80], [0xE6, 0x9D],
    [0xF0, 0x9F, 0x98, 0x80], [0xF0, 0x8F, 0x80, 0x80], [0xF4, 0x90, 0x80, 0x80], [0x80], [0xFF], [0xF0, 0x9F, 0x98],
  ]
  for sequence in sequences {
    let isValid = String(validating: sequence, as: UTF8.self) != nil
    for (before, after) in (0...130).flatMap({ [($0, 0), ($0, 70)] }) {
      let bytes = [UInt8](repeating: 97, count: before) + sequence + [UInt8](repeating: 97, count: after)
      #expect(
        Kernels.all.allSatisfy { bytes.withUnsafeBufferPointer($0.isUTF8) == isValid }, "\(sequence) at \(before)")
    }
  }
}

/// Small blocks put a boundary inside every kind of thing, and the sample is passed long before the end.
@Test(arguments: 0..<6) func rowsAreTheSameWhereverBlocksAndPipeReadsEnd(seed: Int) throws {
  var dice = Dice(seed: seed)
  let start = "a,b,c\n" + String(repeating: "1,2," + String(repeating: "x", count: 700) + "\n", count: 100)
  let bytes = Array((start + dice.text(of: seed % 2 == 0 ? tidy : messy, count: 3000...3000)).utf8)
  func lines(_ source: any ByteSource, blockSize: Int, _ kernels: Kernels) throws -> [String] {
    // Random text must not pass for a second table.
    var options = ReadingOptions()
    options.footerRows = 0
    var opener = try TextOpener(Opening(bytes: source, options: options, work: WorkHandle()))
    (opener.blockSize, opener.kernels) = (blockSize, kernels)
    let table = try opener.openFirst()
    // The scan builds the index as it goes, and must find what a later reading through that index does.
    let scanned = Locked([String]())
    try Scan(table, columns: nil, WorkHandle()).inOrder(
      {}, make: { $1.lines }, take: { _, lines in scanned.with { $0 += lines ?? [] } })
    #expect(try scanned.current == table.lines())
    return try scanned.current + table.finish(WorkHandle()).notices.texts
  }
  let whole = try lines(MemorySource(bytes), blockSize: 1 << 20, Kernels.all[Kernels.all.count - 1])
  #expect(whole.count > 200)
  #expect(try lines(MemorySource(bytes), blockSize: dice.roll(16...300), dice.pick(Kernels.all)) == whole)

  let (pipe, step) = (Spool(signal: testSignal), dice.roll(1...97))
  NativeThread.detach {
    for start in stride(from: 0, to: bytes.count, by: step) {
      try? bytes[start..<min(bytes.count, start + step)].withUnsafeBufferPointer(pipe.append)
    }
    pipe.finish()
  }
  #expect(try lines(pipe, blockSize: dice.roll(16...300), .best) == whole)
}

private final class CountingSource: ByteSource {
  let inner: MemorySource
  let bytesRead = Locked(0)

  init(_ text: String) { inner = MemorySource(Array(text.utf8)) }

  var status: SourceStatus { inner.status }

  func read(at offset: Int, count: Int, into target: UnsafeMutablePointer<UInt8>) -> Int {
    bytesRead.with { $0 += count }
    return inner.read(at: offset, count: count, into: target)
  }
}

@Test func theFirstRowsNeedOnlyTheStartOfAFile() throws {
  let source = CountingSource(
    "a,b\n" + String(repeating: "1," + String(repeating: "x", count: 97) + "\n", count: 100_000))
  let opener = try TextOpener(Opening(bytes: source, options: ReadingOptions(), work: WorkHandle()))
  #expect(try opener.openFirst().row(at: 40)?.number == 42)
  #expect(source.bytesRead.current < 1 << 20)
}

@Test func aSlowPipeIsGuessedFromWhatHasCome() throws {
  let pipe = Spool(signal: testSignal)
  try "a;b\n1;2\n3;".withBytes(pipe.append)
  let opener = try TextOpener(Opening(bytes: pipe, options: ReadingOptions(), work: WorkHandle(), deadline: 0))
  let table = try opener.openFirst()
  #expect(table.schema.isProvisional && table.names == ["a", "b"])
  #expect(table.row(at: 0)?.cells == ["1", "2"])
  #expect(table.row(at: 1) == nil)
}

@Test func limitsAreRefusedByNameAndValue() {
  let wide = run(String(repeating: "a,", count: 100_001) + "\n", "--count")
  #expect(wide.status == 2 && wide.errors == "sheetview: t.csv: row 1 is over the limit of 100,000 columns\n")
  let deep = run(stock, "--where", String(repeating: "(", count: 300) + "qty > 1")
  #expect(deep.status == 2 && deep.errors.contains("limit of 200 levels"))
}

@Test(arguments: [["--where", "a > 5"], ["--filter", "y"], ["--sort", "a"]])
func aFirstQueryReadsTheFileOnce(arguments: [String]) throws {
  let source = CountingSource(
    "a,b\n" + String(repeating: "1," + String(repeating: "x", count: 997) + "\n", count: 8000))
  let opener = try TextOpener(Opening(bytes: source, options: ReadingOptions(), work: WorkHandle()))
  let table = try opener.openFirst()
  _ = try table.applying(arguments)
  #expect(table.extent.rows == 8000 && source.bytesRead.current < source.status.size * 7 / 4)
}

/// Rows of any length and width, with no blank one, so that the column is found by the vector loops.
@Test(arguments: 0..<4) func oneColumnIsFoundAsSplittingFindsIt(seed: Int) {
  var dice = Dice(seed: seed)
  let cells = ["", "7", "東京", "\"a,\"\"b\n\"", "\"\"", String(repeating: "z", count: 20 * seed + 9)]
  for _ in 0..<20 {
    let width = dice.pick([3, 9, 70])
    let rows = (0..<dice.roll(1...150)).map { _ in
      "x" + (0..<(dice.oneIn(9) ? dice.roll(0...width) : width)).map { _ in "," + dice.pick(cells) }.joined()
    }
    let end = dice.pick(["\n", "\r\n"])
    #expect(ParserTwins.disagreement(on: [0] + (rows.joined(separator: end) + end).utf8) == nil)
  }
  var splitter = BlockSplitter(PlainParser(Dialect(delimiter: [44])))
  splitter.usualWidth = 3
  let block = Block()
  block.bytes.append("a,\"b\",c\nd\n")
  #expect(splitter.pick([ColumnID(1)], from: block) == (Kernels.all.count > 1))
}

extension TextOpener {
  fileprivate func openFirst() throws -> any Table { try open(at: text.start).table }
}
