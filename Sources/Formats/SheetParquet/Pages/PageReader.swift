import CZlib
import SheetBase
import SheetColumns
import SheetIO
import SheetPlatform
import SheetTable

/// Reads and decodes the pages of one chunk, each by its offset in the file.
struct PageReader {
  /// Enough for a header, unless it has long statistics.
  private static let usualHeaderSize: Int = 512

  let source: any ByteSource
  /// The part of the file in which pages may lie.
  let area: Range<Int>
  let leaf: Leaf
  let codec: Codec

  /// Nil where that is not all within the file's data.
  func bytes(at start: Int, size: Int) throws -> Buffer<UInt8>? {
    guard area.contains(start), (0...area.upperBound - start).contains(size) else { return nil }
    let buffer = Buffer<UInt8>()
    try source.read(start..<start + size, into: buffer)
    guard buffer.count == size else { throw Failure.inputChanged }
    return buffer
  }

  /// With the place of the page's body.
  func header(at offset: Int) throws -> (header: PageHeader, body: Range<Int>) {
    var size = Self.usualHeaderSize
    while let buffer = try bytes(at: offset, size: min(size, area.upperBound - offset)) {
      defer { withExtendedLifetime(buffer) {} }
      var reader = ThriftReader(buffer.contents)
      do {
        let header = try PageHeader(&reader)
        let start = offset + reader.position
        return (header, start..<start + header.packedSize)
      } catch is ByteReader.EndOfData where buffer.count == size && size < ParquetLimit.pageHeaderBytes {
        size *= 8
      }
    }
    throw Self.outOfBounds
  }

  func dictionary(at offset: Int) throws -> DictionaryPage {
    let (header, body) = try header(at: offset)
    let buffer = try unpacked(packedBody(header, at: body), from: 0, header: header)
    let decoder = ValueDecoder(leaf: leaf, bytes: buffer.bytes, buffer: buffer.owner, count: header.valueCount)
    let values = try decoder.values(in: header.encoding == .plainDictionary ? .plain : header.encoding)
    return DictionaryPage(offset: offset, values: values, type: leaf.type)
  }

  /// `dictionary` is called only for a page that needs it.
  func page(at offset: Int, dictionary: () throws -> DictionaryPage) throws -> Page {
    let (header, body) = try header(at: offset)
    guard header.holdsRows else { throw Failure("no page of rows starts here") }
    let packed = try packedBody(header, at: body)
    let (levels, rest) = try levelsAndRest(of: packed, header: header)
    let data = try rest ?? unpacked(packed, from: header.repetitionSize + header.definitionSize, header: header)
    let count = levels.valueCount
    guard header.encoding == .dictionary || header.encoding == .plainDictionary, count > 0 else {
      let values = try ValueDecoder(leaf: leaf, bytes: data.bytes, buffer: data.owner, count: count)
        .values(in: header.encoding)
      return Page(offset: offset, levels: levels, values: values, type: leaf.type)
    }
    let dictionary = try dictionary()
    let codes = try withExtendedLifetime(data.owner) {
      try Self.codes(in: data.bytes, count: count, below: dictionary.values.count)
    }
    return Page(offset: offset, levels: levels, codes: codes, in: dictionary)
  }

  /// For counting the rows of a list, which a header does not say, or not reliably.
  func levels(_ header: PageHeader, at body: Range<Int>) throws -> PageLevels {
    try levelsAndRest(of: packedBody(header, at: body), header: header).levels
  }

  private typealias Unpacked = (bytes: Bytes, owner: Buffer<UInt8>)

  private static var outOfBounds: Failure { Failure("the page lies outside the file's data") }

  private func packedBody(_ header: PageHeader, at body: Range<Int>) throws -> Buffer<UInt8> {
    guard !body.isEmpty else { return Buffer() }
    guard let packed = try bytes(at: body.lowerBound, size: body.count) else { throw Self.outOfBounds }
    if let checksum = header.checksum, crc32(0, packed.base, UInt32(packed.count)) != checksum {
      throw Failure("its checksum is wrong")
    }
    return packed
  }

  private func unpacked(_ packed: Buffer<UInt8>, from start: Int, header: PageHeader) throws -> Unpacked {
    guard start <= min(packed.count, header.unpackedSize) else { throw ByteReader.EndOfData() }
    let bytes = packed.contents.part(from: start)
    // Early Arrow called its compressed pages uncompressed.
    let isStored = !header.isCompressed && header.packedSize == header.unpackedSize
    guard codec != .uncompressed, !isStored else { return (bytes, packed) }
    let output = try withExtendedLifetime(packed) { try codec.unpack(bytes, size: header.unpackedSize - start) }
    return (output.contents, output)
  }

  /// The first version compresses its levels with its values, which are then the rest.
  private func levelsAndRest(of packed: Buffer<UInt8>, header: PageHeader) throws -> (
    levels: PageLevels, rest: Unpacked?
  ) {
    let decoder = LevelDecoder(greatest: leaf.levels, header: header)
    guard header.kind == .data else {
      var input = ByteReader(packed.contents)
      return (try withExtendedLifetime(packed) { try decoder.levels(from: &input) }, nil)
    }
    let data = try unpacked(packed, from: 0, header: header)
    var input = ByteReader(data.bytes)
    let levels = try decoder.levels(from: &input)
    return (levels, (input.rest, data.owner))
  }

  private static func codes(in bytes: Bytes, count: Int, below limit: Int) throws -> Buffer<UInt32> {
    var input = ByteReader(bytes)
    let width = Int(try input.byte())
    let codes: Buffer<UInt32> = try BitPacking.runs(input.rest, width: width, count: count)
    guard codes.contents.reduce(0, max) < limit else { throw Failure("it names a value that its dictionary lacks") }
    return codes
  }
}
