import SheetBase
import SheetValues
import SheetWork

/// Finds a percentile of each group without holding all their numbers.
///
/// For a large group, its sample gives two bounds between which the answer almost surely lies. One pass counts the
/// numbers outside those and collects the rest. Small groups are collected whole, as many in a pass as there is room for.
struct RankSearch {
  private struct Bounds: BitwiseCopyable {
    var low: RankedNumber?
    var high: RankedNumber?
  }

  private struct Tally: BitwiseCopyable {
    let low: Int128
    let high: Int128
    var below: Int = 0
    var atLow: Int = 0
    var atHigh: Int = 0
  }

  /// Numbers by their groups.
  private struct Gathered {
    private let numbers: Buffer<RankedNumber>
    private var ends: [Int]

    init(_ mixed: Buffer<RankedNumber>, groupCount: Int) {
      ends = [Int](repeating: 0, count: groupCount + 1)
      for number in mixed.contents { ends[Int(number.group) + 1] &+= 1 }
      for group in 0..<groupCount { ends[group + 1] += ends[group] }
      numbers = Buffer(capacity: mixed.count)
      for index in 0..<mixed.count {
        numbers.base[ends[Int(mixed[index].group)]] = mixed[index]
        ends[Int(mixed[index].group)] &+= 1
      }
    }

    func with<Result>(group: Int, _ body: (UnsafeMutableBufferPointer<RankedNumber>) -> Result) -> Result {
      let start = group == 0 ? 0 : ends[group - 1]
      return withExtendedLifetime(numbers) {
        body(UnsafeMutableBufferPointer(start: $0.base + start, count: ends[group] - start))
      }
    }
  }

  private static var leastSample: Int { 100 }

  private let parts: [Partial<Percentiles>]
  private var counts: [Int]
  private var longNumbers: [Int: [BigDecimal]] = [:]
  private let samples: Gathered

  init(in parts: [Partial<Percentiles>], groupCount: Int) {
    self.parts = parts
    counts = [Int](repeating: 0, count: groupCount)
    let sample = Buffer<RankedNumber>()
    for part in parts {
      let own = part.gathered
      for group in 0..<own.counts.count where own.counts[group] > 0 {
        counts[Int(part.targets[group])] += own.counts[group]
      }
      for (group, number) in own.longNumbers { longNumbers[Int(part.targets[group]), default: []].append(number) }
      for var number in own.sample.contents {
        number.group = part.targets[Int(number.group)]
        sample.append(number)
      }
    }
    samples = Gathered(sample, groupCount: groupCount)
  }

  /// By group.
  func texts(at millionths: Int, _ work: WorkHandle) throws -> [String] {
    let room = MemoryPool.limit / 8 / MemoryLayout<RankedNumber>.stride
    var texts: [String] = []
    var batch: [Bounds] = []
    var expected = 0
    for group in counts.indices {
      let (bounds, between) = bounds(ofGroup: group, at: millionths)
      batch.append(bounds)
      expected += between
      guard expected >= room || group == counts.count - 1 else { continue }
      texts += try self.texts(at: millionths, from: texts.count, within: batch, work)
      (batch, expected) = ([], 0)
    }
    return texts
  }

  /// Also gives about how many numbers lie between them.
  private func bounds(ofGroup group: Int, at millionths: Int) -> (Bounds, between: Int) {
    samples.with(group: group) { sample in
      guard sample.count >= Self.leastSample, longNumbers[group] == nil else { return (Bounds(), counts[group]) }
      // Six standard deviations of a rank in the sample.
      let margin = 3 * Int(Double(sample.count).squareRoot()) + 1
      let middle = sample.count * millionths / Aggregate.Function.million
      let ends = [middle - margin, middle + margin].map { rank -> RankedNumber? in
        guard sample.indices.contains(rank) else { return nil }
        sample.gather(ranks: rank..<rank + 1)
        return sample[rank]
      }
      return (Bounds(low: ends[0], high: ends[1]), 2 * margin * counts[group] / sample.count)
    }
  }

  /// For the groups from `first` on.
  private func texts(at millionths: Int, from first: Int, within bounds: [Bounds], _ work: WorkHandle) throws
    -> [String]
  {
    var tallies = bounds.map { Tally(low: $0.low?.key ?? .min, high: $0.high?.key ?? .max) }
    let between = Gathered(try collect(from: first, tallies: &tallies, work), groupCount: bounds.count)
    return try bounds.indices.map { index in
      let long = longNumbers[first + index] ?? []
      let count = counts[first + index] + long.count
      guard count > 0 else { return "" }
      let (rank, beyond) = ((count - 1) * millionths).quotientAndRemainder(dividingBy: Aggregate.Function.million)
      let ends = between.with(group: index) { numbers in
        (rank...rank + beyond.signum()).compactMap { rank in
          long.isEmpty
            ? Self.number(at: rank, among: numbers, bounds[index], tallies[index])
            : Self.number(at: rank, among: numbers, and: long)
        }
      }
      // The sample has misled.
      guard ends.count > beyond.signum() else {
        return try texts(at: millionths, from: first + index, within: [Bounds()], work)[0]
      }
      return ends[0].interpolated(to: ends[ends.count - 1], part: beyond, of: Aggregate.Function.million)?.description
        ?? ""
    }
  }

  private func collect(from first: Int, tallies: inout [Tally], _ work: WorkHandle) throws -> Buffer<RankedNumber> {
    let between = Buffer<RankedNumber>()
    try tallies.withUnsafeMutableBufferPointer { [parts] tallies in
      for part in parts {
        try part.gathered.forEachRun { numbers in
          try work.check()
          for var number in numbers {
            let index = Int(part.targets[Int(number.group)]) &- first
            guard index >= 0, index < tallies.count else { continue }
            let (key, low, high) = (number.key, tallies[index].low, tallies[index].high)
            // One test that seldom holds, in place of two that cannot be predicted.
            tallies[index].below &+= key < low ? 1 : 0
            guard UInt128(truncatingIfNeeded: key &- low) <= UInt128(truncatingIfNeeded: high &- low) else { continue }
            number.group = UInt32(truncatingIfNeeded: index)
            if key == low {
              tallies[index].atLow &+= 1
            } else if key == high {
              tallies[index].atHigh &+= 1
            } else {
              between.append(number)
            }
          }
        }
      }
    }
    return between
  }

  /// Nil where it lies outside the bounds.
  private static func number(
    at rank: Int, among between: UnsafeMutableBufferPointer<RankedNumber>, _ bounds: Bounds, _ tally: Tally
  ) -> BigDecimal? {
    let index = rank - tally.below - tally.atLow
    if index < 0 { return rank >= tally.below ? bounds.low?.exact : nil }
    if index >= between.count { return index < between.count + tally.atHigh ? bounds.high?.exact : nil }
    between.gather(ranks: index..<index + 1)
    return between[index].exact
  }

  private static func number(
    at rank: Int, among short: UnsafeMutableBufferPointer<RankedNumber>, and long: [BigDecimal]
  ) -> BigDecimal {
    // The long numbers can push a short one up by no more ranks than there are of them.
    let candidates = max(0, rank - long.count)..<min(short.count, rank + 1)
    short.gather(ranks: candidates)
    return (short[candidates].map(\.exact) + long).sorted(by: <)[rank - candidates.lowerBound]
  }
}
