import SheetBase
import SheetColumns
import SheetIO
import SheetPlatform
import SheetTable

/// Some bytes of a buffer, by their offsets in that.
struct Window: Sendable {
  let owner: Buffer<UInt8>
  let start: Int

  @inline(__always) subscript(from: Int, to: Int) -> Bytes {
    Bytes(start: owner.base + (from &- start), count: to &- from)
  }
}

/// Where the arrays of a batch lie. Their bytes are read when they are asked for, and only those.
final class Batch: Sendable {
  struct Array: Sendable {
    let field: ArrowField
    /// Nil where it has the indexes of a dictionary.
    let layout: ArrowLayout?
    let length: Int
    let hasNulls: Bool
    /// The indexes of its buffers, without the one that tells which values are there.
    let buffers: Range<Int>
    var children: [Array]
  }

  private static var largestBuffer: Int { Machine.memory / 4 }

  let arrays: [Array]
  /// By their IDs, as they stand for this batch.
  let dictionaries: [Int: ArrowDictionary]
  private let source: any ByteSource
  private let codec: Codec?
  private let buffers: [Range<Int>]
  /// A compressed buffer can only be read whole.
  private let unpacked: [Locked<Buffer<UInt8>?>]

  /// With `isDictionary`, the one field's own values are in it.
  init(
    _ header: FlatTable, body: Range<Int>, fields: [ArrowField], isDictionary: Bool = false,
    dictionaries: [Int: ArrowDictionary],
    in source: any ByteSource
  ) throws {
    self.source = source
    self.dictionaries = dictionaries
    codec = try header.table(3).map { try $0.integer(0, as: Int8.self) == 1 ? .zstd : .lz4 }
    let places = try header.integers(2, as: Int64.self, inStructsOf: 2)
    buffers = try stride(from: 0, to: places.count, by: 2).map { index in
      let (offset, length) = (places[index], places[index + 1])
      guard (0...body.count).contains(offset), (0...body.count - offset).contains(length) else {
        throw Failure.arrowDamage("a buffer lies outside its batch")
      }
      return body.lowerBound + offset..<body.lowerBound + offset + length
    }
    unpacked = codec == nil ? [] : buffers.map { _ in Locked(nil) }
    var lister = Lister(
      nodes: try header.integers(1, as: Int64.self, inStructsOf: 2)[...],
      viewBuffers: try header.integers(4, as: Int64.self)[...])
    arrays = try fields.map { try lister.array(of: $0, isDictionary: isDictionary) }
    guard lister.nextBuffer == buffers.count, lister.nodes.isEmpty else { throw Lister.disagreement }
  }

  func window(_ wanted: Range<Int>, ofBuffer index: Int) throws -> Window {
    guard wanted.count <= Self.largestBuffer else { throw Self.tooLarge }
    let place = buffers[index]
    guard let codec, !wanted.isEmpty else {
      guard wanted.isEmpty || (wanted.lowerBound >= 0 && wanted.upperBound <= place.count) else { throw Self.short }
      return Window(
        owner: try read(wanted.count, at: wanted.isEmpty ? 0 : place.lowerBound + wanted.lowerBound),
        start: wanted.lowerBound)
    }
    let whole = try unpacked[index].with { known in
      let whole = try known ?? unpack(place, by: codec)
      known = whole
      return whole
    }
    guard wanted.lowerBound >= 0, wanted.upperBound <= whole.count else { throw Self.short }
    return Window(owner: whole, start: 0)
  }

  /// Its size comes first, or -1 where it was not worth packing.
  private func unpack(_ place: Range<Int>, by codec: Codec) throws -> Buffer<UInt8> {
    let prefix = MemoryLayout<Int64>.size
    guard place.count >= prefix else { throw Self.short }
    let size: Int = withExtendedLifetime(try read(prefix, at: place.lowerBound)) { $0.contents.load() }
    guard size <= Self.largestBuffer, place.count <= Self.largestBuffer else { throw Self.tooLarge }
    let packed = try read(place.count - prefix, at: place.lowerBound + prefix)
    guard size >= 0 else { return packed }
    do {
      return try withExtendedLifetime(packed) { try codec.unpack(packed.contents, size: size) }
    } catch {
      throw Failure.arrowDamage("\(error)")
    }
  }

  private func read(_ count: Int, at offset: Int) throws -> Buffer<UInt8> {
    let bytes = Buffer<UInt8>()
    try source.read(offset..<offset + count, into: bytes)
    guard bytes.count == count else { throw Failure.inputChanged }
    return bytes
  }

  private static var short: Failure { .arrowDamage("a buffer is too short for its values") }
  private static var tooLarge: Failure {
    Failure("a buffer of the Arrow data is over the limit of a quarter of the memory")
  }
}

/// Shares a batch's nodes and buffers out among its fields, depth first.
private struct Lister {
  static var disagreement: Failure { .arrowDamage("a batch does not fit the schema") }

  /// A length and a count of nulls for each array.
  var nodes: ArraySlice<Int>
  var viewBuffers: ArraySlice<Int>
  var nextBuffer: Int = 0

  mutating func array(of field: ArrowField, isDictionary: Bool = false) throws -> Batch.Array {
    guard let length = nodes.popFirst(), let nulls = nodes.popFirst(), (0...Message.farthest).contains(length) else {
      throw Self.disagreement
    }
    let layout = field.dictionary == nil || isDictionary ? field.layout : nil
    var (hasValidity, count) = (true, 1)
    switch layout {
    case nil, .bits, .fixed, .list, .map: break
    case .nulls, .runs: (hasValidity, count) = (false, 0)
    case .texts, .listViews: count = 2
    case .fixedList, .object: count = 0
    case .union(_, let isDense): (hasValidity, count) = (false, isDense ? 2 : 1)
    case .views:
      guard let more = viewBuffers.popFirst(), (0...Int(Int32.max)).contains(more) else { throw Self.disagreement }
      count += more
    }
    let first = nextBuffer + (hasValidity ? 1 : 0)
    nextBuffer = first + count
    let children = layout == nil ? [] : try field.children.map { try array(of: $0) }
    return Batch.Array(
      field: field, layout: layout, length: length, hasNulls: hasValidity && nulls != 0, buffers: first..<first + count,
      children: children)
  }
}
