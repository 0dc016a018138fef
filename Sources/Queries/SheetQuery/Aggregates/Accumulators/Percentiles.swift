import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// For `median(x)` and `percentile(x, p)`, interpolated as in a spreadsheet. It puts every number aside, in 16 bytes.
final class Percentiles: Accumulator {
  /// One number in so many is sampled.
  private static var sampleSpacing: Int { 64 }

  /// By group, of the short numbers.
  let counts: Buffer<Int> = Buffer()
  /// Those that are infinite, or of over eighteen digits.
  private(set) var longNumbers: [(group: Int, number: BigDecimal)] = []
  let sample: Buffer<RankedNumber> = Buffer()
  private let latest: Buffer<RankedNumber> = Buffer()
  private lazy var store: SpillStore = SpillStore()
  private var chunks: [SpillStore.Chunk] = []
  private var dice: UInt64 = 0
  private let millionths: [Int]
  /// For each of `millionths`, one for each group. Only once it is joined.
  private var texts: [[String]] = []

  init(millionths: [Int]) { self.millionths = millionths }

  var byteCount: Int {
    let (bytesPerLongNumber, bytesPerGroup) = (128, 128)
    return (latest.capacity + sample.capacity) * MemoryLayout<RankedNumber>.stride
      + longNumbers.count * bytesPerLongNumber + counts.count * bytesPerGroup
  }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    counts.append(0, times: rows.groupCount - counts.count)
    let (latest, counts, numbers) = (latest, counts.base, values.numbers)
    let start = latest.count
    rows.forEachRow { row, group in
      if let (digits, exponent) = numbers.short(at: row) {
        latest.append(RankedNumber(digits, exponent: exponent, group: group))
        counts[group] &+= 1
      } else if let long = numbers.long(at: row) {
        longNumbers.append((group, long))
      }
    }
    // By chance, so that the sample does not fall in step with a pattern in the rows.
    var index = start
    while true {
      dice = dice &* .goldenRatio &+ 1
      index += Int(dice.first) % (2 * Self.sampleSpacing)
      guard index < latest.count else { return }
      sample.append(latest[index])
    }
  }

  func spill(isShortOfMemory: Bool) throws {
    guard latest.count * MemoryLayout<RankedNumber>.stride >= SpillStore.chunkSize else { return }
    chunks.append(try store.keep(UnsafeRawBufferPointer(latest.contents).assumingMemoryBound(to: UInt8.self)))
    latest.count = 0
  }

  func forEachRun(_ body: (UnsafeBufferPointer<RankedNumber>) throws -> Void) throws {
    for chunk in chunks {
      try withExtendedLifetime(store.read(chunk)) {
        try body(UnsafeRawBufferPointer($0.contents).assumingMemoryBound(to: RankedNumber.self))
      }
    }
    try body(latest.contents)
  }

  static func joined(_ parts: [Partial<Percentiles>], groupCount: Int, _ work: WorkHandle) throws -> Percentiles {
    let joined = Percentiles(millionths: parts[0].gathered.millionths)
    let search = RankSearch(in: parts, groupCount: groupCount)
    joined.texts = try joined.millionths.map { try search.texts(at: $0, work) }
    return joined
  }

  func text(of function: Aggregate.Function, group: Int) -> String {
    texts[millionths.firstIndex { $0 == function.millionths } ?? 0][group]
  }
}
