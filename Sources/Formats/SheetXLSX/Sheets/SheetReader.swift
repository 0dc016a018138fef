import SheetBase
import SheetPlatform
import SheetWork
import SheetWorkbook
import SheetXML
import SheetZip

/// Reads a sheet's XML into batches of rows, in order.
///
/// One parser follows the whole document. Other cores each parse a piece on its own, and where that parser stands
/// between two rows and the piece proved to be whole rows, it is spared the piece. So the result is always what
/// the one parser alone would have made.
final class SheetReader: BatchReader {
  private struct Sequence {
    let parser: SheetParser
    var nextOrder: Int = 0
    var hasEnded: Bool = false
  }

  private let part: String
  private let context: CellContext
  private let styles: Styles
  private let cutter: Locked<PieceCutter>
  private let sequence: Locked<Sequence>

  /// Beyond this, unpacking is what the others wait for.
  private static let mostThreads: Int = 6

  init(
    _ reader: PartReader, context: CellContext, styles: Styles, surroundings: OutlineReader, pieceSize: Int,
    work: WorkHandle
  ) {
    part = reader.name
    self.context = context
    self.styles = styles
    cutter = Locked(PieceCutter(reader, pieceSize: pieceSize))
    sequence = Locked(
      Sequence(
        parser: SheetParser(part: reader.name, context: context, styles: styles, surroundings: surroundings, work: work)
      ))
  }

  var outline: SheetOutline { sequence.with { $0.parser.surroundings?.outline ?? SheetOutline() } }
  var hasEnded: Bool { sequence.with { $0.hasEnded } }
  var rowNumber: Int { sequence.with { $0.parser.rowNumber } }

  func readPiece(_ take: Take) throws {
    guard let piece = cutter.with({ $0.next(into: Buffer()) }) else { return }
    try accept(piece, parsedAlone: nil, take)
  }

  func readRest(_ work: WorkHandle, _ take: @Sendable (RowBatch, _ progress: Double) throws -> Void) throws {
    try Threads.onEachCore(work, most: Self.mostThreads) { team in
      let bytes = Buffer<UInt8>()
      while let piece = cutter.with({ $0.next(into: bytes) }) {
        let parser = parseAlone(piece, work: team)
        try team.wait { sequence.with { $0.nextOrder == piece.order } }
        try accept(piece, parsedAlone: parser, take)
        team.signal.send()
      }
    }
  }

  /// Nil unless the piece proves to be whole rows. Any error is left for the parser of the whole document to meet.
  private func parseAlone(_ piece: SheetPiece, work: WorkHandle) -> SheetParser? {
    guard piece.seemsWhole else { return nil }
    func makeParser() -> SheetParser {
      SheetParser(part: part, context: context, styles: styles, surroundings: nil, work: work)
    }
    do {
      let quick = makeParser()
      if try quick.readPlain(piece.bytes) { return quick }
      let thorough = makeParser()
      try thorough.readAlone(piece.bytes)
      return thorough
    } catch {
      return nil
    }
  }

  private func accept(_ piece: SheetPiece, parsedAlone: SheetParser?, _ take: Take) throws {
    try sequence.with { sequence in
      let parser = sequence.parser
      if let parsedAlone, parser.isBetweenRows, parser.xml.isUTF8 {
        if parsedAlone.rowNumber > 0 { parser.rowNumber = parsedAlone.rowNumber }
        try take(parsedAlone.packer.takeBatch(), piece.progress)
      } else {
        parser.isBetweenRows = false
        let outcome = Result { try parser.feed(piece.bytes.contents, isLast: piece.isLast) }
        try take(parser.packer.takeBatch(), piece.progress)
        if let failure = piece.failure { throw failure }
        try outcome.get()
      }
      sequence.nextOrder = piece.order + 1
      sequence.hasEnded = piece.isLast
    }
  }
}
