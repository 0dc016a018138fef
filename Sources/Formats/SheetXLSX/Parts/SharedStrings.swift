import SheetBase
import SheetPlatform
import SheetWork
import SheetWorkbook
import SheetXML
import SheetZip

/// The workbook's table of texts. It is read only as far as cells ask for, so a huge one does not delay the first rows.
final class SharedStrings: SharedTexts {
  private struct Progress {
    let reader: PartReader
    let parser: SharedStringsParser
    var failure: (any Error)?
  }

  private let progress: Locked<Progress?>
  private let published: Locked<TextPages> = Locked(TextPages())

  init(_ reader: PartReader?) {
    progress = Locked(reader.map { Progress(reader: $0, parser: SharedStringsParser(part: $0.name)) })
  }

  var snapshot: TextPages { published.current }

  /// Reads on until the string at `index` is known, or the table ends.
  func snapshot(including index: Int, work: WorkHandle) throws -> TextPages {
    try progress.with { progress in
      guard let reader = progress?.reader, let parser = progress?.parser else { return TextPages() }
      let piece = Buffer<UInt8>()
      while parser.strings.count <= index {
        if let failure = progress?.failure { throw failure }
        if reader.isAtEnd { break }
        try work.check()
        do {
          piece.count = 0
          try reader.read(PartReader.pieceSize, into: piece)
          try withExtendedLifetime(piece) { try parser.feed(piece.contents, isLast: reader.isAtEnd) }
          if reader.isAtEnd { parser.closePage() }
        } catch {
          progress?.failure = error
        }
      }
      published.with { $0 = parser.strings }
      return parser.strings
    }
  }

  /// Unpacks the rest, since only the checksum at its end shows that the strings which were used are sound.
  func verify(_ work: WorkHandle) throws {
    try progress.with { progress in
      if let failure = progress?.failure { throw failure }
      try progress?.reader.readToEnd(work) { _ in }
    }
  }
}

private final class SharedStringsParser: XMLHandler {
  let xml: XMLReader
  private(set) var strings: TextPages = TextPages()
  private let bytes: Buffer<UInt8> = Buffer()
  private let starts: Buffer<UInt32> = Buffer(repeating: 0, count: 1)
  private var runs: TextRuns = TextRuns()
  private var memory: Int = 0

  init(part: String) { xml = XMLReader(part: part) }

  private var currentStart: Int { Int(starts[starts.count - 1]) }

  func start(_ name: Bytes, _ attributes: XMLAttributes) {
    if "t" ~= name { xml.wantsText = !runs.isPhonetic } else { runs.start(name, attributes, after: bytes) }
  }

  func text(_ text: Bytes) throws {
    guard bytes.count + text.count - currentStart <= Limit.rowBytes else {
      throw Failure("a text in \(xml.part) is over the limit of 64 MiB in one row")
    }
    bytes.append(text)
  }

  func end(_ name: Bytes) throws {
    xml.wantsText = false
    switch name {
    case "si":
      bytes.decodeEscapes(from: currentStart)
      starts.append(UInt32(clamping: bytes.count))
      try checkMemory()
      if starts.count > TextPages.pageLength { closePage() }
    default: runs.end(name, in: bytes)
    }
  }

  /// Copies the strings since the last page into buffers of just their size.
  func closePage() {
    strings.addPage(bytes: bytes, starts: starts)
    memory += bytes.count + starts.count * MemoryLayout<UInt32>.size
    bytes.count = 0
    starts.count = 1
  }

  private func checkMemory() throws {
    // The open page is about to be copied.
    let needed = memory + 2 * bytes.count
    let alwaysAllowed = 64 << 20
    guard needed > alwaysAllowed, needed > Machine.memory / 2 else { return }
    throw Failure("the workbook's texts need more than half of this machine's memory; save the sheet as CSV")
  }
}
