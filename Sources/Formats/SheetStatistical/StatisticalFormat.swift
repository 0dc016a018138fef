import SheetArrow
import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// The data files of Stata, SPSS and SAS. ReadStat reads one from start to end, and its rows go into an Arrow stream.
package struct StatisticalFormat: FileFormat {
  package init() {}

  package func claims(_ opening: Opening) throws -> Bool {
    try opening.options.format == nil && FileKind(of: opening) != nil
  }

  package func source(for opening: Opening) throws -> any Source {
    guard let kind = try FileKind(of: opening) else { throw Failure.inputChanged }
    try opening.waitForEnd(of: "a \(kind.program) file")
    guard try kind.hasItsEnd(opening.bytes) else { throw Failure("the \(kind.program) file is cut short") }
    let parser = try Parser(kind, of: opening.bytes, encoding: opening.options.encoding)
    let codebook = try Codebook(by: parser, showsLabels: opening.options.values != .stored, opening.work)
    let spool = Spool(signal: opening.work.signal)
    let writer = RowWriter(codebook, to: spool)
    NativeThread.detach { writer.write(by: parser) }
    var stream = opening
    stream.bytes = spool
    stream.deadline = nil
    var origin = Origin(format: kind.program.lowercased())
    origin.compression = opening.compression
    origin.labels = [kind.program]
    return try ArrowFormat.source(ofStream: stream, origin: origin, facts: codebook.facts)
  }
}

enum FileKind: Sendable {
  case dta, sav, por, sas7bdat, xpt

  /// Where a portable file has its signature, not counting the ends of its lines.
  private static let portableOffset: Int = 456
  private static let sasSignature: [UInt8] = Array(repeating: 0, count: 12) + [0xC2, 0xEA, 0x81, 0x60]

  init?(of opening: Opening) throws {
    let head = try opening.head(512)
    // Before Stata 13 there is only a version, a byte order and a type.
    let isOldStata = head.count > 8 && (104...115).contains(head[0]) && (1...2).contains(head[1]) && head[2] == 1
    if isOldStata || head.starts(with: "<stata_dta>".utf8) {
      self = .dta
    } else if head.starts(with: "$FL2@".utf8) || head.starts(with: "$FL3@".utf8) {
      self = .sav
    } else if head.starts(with: Self.sasSignature) {
      self = .sas7bdat
    } else if head.starts(with: "HEADER RECORD*******LIB".utf8) {
      self = .xpt
    } else if head.filter({ !$0.isLineEnd }).dropFirst(Self.portableOffset).starts(with: "SPSSPORT".utf8) {
      self = .por
    } else {
      return nil
    }
  }

  /// ReadStat takes the labels or the rows that a cut has left for all. Older files of Stata have no mark at their end.
  func hasItsEnd(_ bytes: any ByteSource) throws -> Bool {
    let size = bytes.status.size
    let cardLength = 80
    if self == .xpt { return size % cardLength == 0 }
    guard self == .dta, try bytes.read(0..<1) == Array("<".utf8) else { return true }
    return try bytes.read(max(0, size - cardLength)..<size).contains("</stata_dta>".utf8)
  }

  var program: String {
    switch self {
    case .dta: "Stata"
    case .sav, .por: "SPSS"
    case .sas7bdat, .xpt: "SAS"
    }
  }
}
