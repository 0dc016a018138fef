import SheetBase
import SheetPlatform

/// Reads the repetition levels and then the definition levels that stand before a page's values.
struct LevelDecoder {
  /// Those of the leaf. Levels that can only be 0 are not written.
  let greatest: Levels
  let header: PageHeader

  func levels(from input: inout ByteReader) throws -> PageLevels {
    let repetitions = try read(
      from: &input, upTo: greatest.repetition, in: header.repetitionEncoding, size: header.repetitionSize, usual: 0)
    let definitions = try read(
      from: &input, upTo: greatest.definition, in: header.definitionEncoding, size: header.definitionSize,
      usual: greatest.definition)
    return PageLevels(
      count: header.valueCount, full: greatest.definition, definitions: definitions, repetitions: repetitions)
  }

  /// Nil where all are `usual`. Only the second version of a page states their `size` in its header.
  private func read(from input: inout ByteReader, upTo greatest: UInt8, in encoding: Encoding, size: Int, usual: UInt8)
    throws -> Buffer<UInt8>?
  {
    let stated = header.kind == .dataVersion2 ? try input.take(size) : nil
    let count = header.valueCount
    guard greatest > 0, count > 0 else { return nil }
    let width = BitPacking.width(of: greatest)
    let levels: Buffer<UInt8>
    switch encoding {
    case .runs:
      let bytes = try stated ?? input.takeCounted()
      if BitPacking.isOneRun(bytes, of: usual, count: count) { return nil }
      levels = try BitPacking.runs(bytes, width: width, count: count)
    case .bitPacked:
      let bytes = try input.take(BitPacking.size(of: count, width: width))
      levels = BitPacking.unpackHighestFirst(bytes, width: width, count: count)
    default:
      throw Failure("levels cannot have the encoding \(encoding.name)")
    }
    guard levels.contents.reduce(0, max) <= greatest else { throw Failure("a value lies deeper than its field") }
    return levels
  }
}
