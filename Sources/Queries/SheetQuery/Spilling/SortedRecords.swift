import SheetBase
import SheetWork

/// The records of a pile in the order of their keys, of which none is a prefix of another. A part is sorted when it is read.
final class SortedRecords: Sendable {
  /// It never changes.
  final class Part: @unchecked Sendable {
    /// The places of its records among all.
    let places: Range<Int>
    private let bytes: Buffer<UInt8>
    private let records: Buffer<(key: Bytes, payload: Bytes)> = Buffer()
    private let order: Buffer<UInt32>

    fileprivate init(_ bytes: Buffer<UInt8>, places: Range<Int>, _ work: WorkHandle) throws {
      self.bytes = bytes
      self.places = places
      let records = records
      bytes.forEachRecord { records.append(($0.key, $0.payload)) }
      let keys = try ByteKeys(count: records.count, budget: MemoryBudget(), work) { index, _, key in
        key.append(records[index].key)
      }
      order = try keys.order(work)
    }

    subscript(place: Int) -> (key: Bytes, payload: Bytes) { records[Int(order[place - places.lowerBound])] }
  }

  private let partitions: Partitions
  private let starts: [Int]
  private let recent: RecentParts<Part> = RecentParts()

  init(_ pile: RecordPile, _ work: WorkHandle) throws {
    partitions = try pile.ranges(keepingKeys: true, work)
    starts = partitions.starts
  }

  var count: Int { starts[partitions.count] }

  func part(_ index: Int, _ work: WorkHandle) throws -> Part {
    try Part(partitions.read(index), places: starts[index]..<starts[index + 1], work)
  }

  /// Runs `body` for each part, on all cores, and returns the results in order.
  func map<Result>(_ work: WorkHandle, _ body: @Sendable (Part) throws -> Result) throws -> [Result] {
    try partitions.map(work) { index in try withExtendedLifetime(part(index, work), body) }
  }

  func withPayload<Result>(at place: Int, _ body: (Bytes) -> Result) throws -> Result {
    let index = starts.indices.firstIndex { starts[$0] > place } - 1
    return withExtendedLifetime(try recent.part(index) { try part(index, .unstoppable) }) { body($0[place].payload) }
  }
}
