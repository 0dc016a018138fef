import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// For `median(x)` and `percentile(x, p)`, interpolated as in a spreadsheet. It keeps every number, in 16 bytes.
final class Percentiles: Accumulator {
  private let entries: Buffer<Entry> = Buffer()
  /// Those that are infinite, or of over eighteen digits.
  private var longNumbers: [(group: Int, number: BigDecimal)] = []
  private let millionths: [Int]
  /// For each group, one for each of `millionths`. Only once it is joined.
  private var texts: [String] = []

  init(millionths: [Int]) { self.millionths = millionths }

  /// The numbers are copied once, to bring each group's together.
  var byteCount: Int {
    let bytesPerLongNumber = 128
    return (entries.capacity + entries.count) * MemoryLayout<Entry>.stride + longNumbers.count * bytesPerLongNumber
  }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    let entries = entries
    let numbers = values.numbers
    rows.forEachRow { row, group in
      if let (digits, exponent) = numbers.short(at: row) {
        entries.append(Entry(digits, exponent: exponent, group: group))
      } else if let long = numbers.long(at: row) {
        longNumbers.append((group, long))
      }
    }
  }

  static func joined(_ parts: [Partial<Percentiles>], groupCount: Int, _ work: WorkHandle) throws -> Percentiles {
    var longNumbers: [Int: [BigDecimal]] = [:]
    for part in parts {
      for (group, number) in part.gathered.longNumbers {
        longNumbers[Int(part.targets[group]), default: []].append(number)
      }
    }
    let (entries, ends) = gather(parts, groupCount: groupCount)
    let joined = Percentiles(millionths: parts[0].gathered.millionths)
    var start = 0
    joined.texts = try ends.enumerated().flatMap { group, end in
      defer { start = end }
      try work.check()
      let own = UnsafeMutableBufferPointer(start: entries.base + start, count: end - start)
      return joined.millionths.map { value(at: $0, among: own, and: longNumbers[group] ?? [])?.description ?? "" }
    }
    return withExtendedLifetime(entries) { joined }
  }

  func text(of function: Aggregate.Function, group: Int) -> String {
    texts[group * millionths.count + (millionths.firstIndex { $0 == function.millionths } ?? 0)]
  }

  /// One group's numbers after another's, and where each group ends.
  private static func gather(_ parts: [Partial<Percentiles>], groupCount: Int) -> (Buffer<Entry>, ends: [Int]) {
    var places = [Int](repeating: 0, count: groupCount)
    for part in parts {
      for entry in part.gathered.entries.contents { places[Int(part.targets[Int(entry.group)])] &+= 1 }
    }
    var total = 0
    for (group, count) in places.enumerated() {
      places[group] = total
      total += count
    }
    let gathered = Buffer<Entry>(capacity: total)
    for part in parts {
      for entry in part.gathered.entries.contents {
        let target = Int(part.targets[Int(entry.group)])
        gathered.base[places[target]] = entry
        places[target] &+= 1
      }
    }
    return (gathered, places)
  }

  private static func value(
    at millionths: Int, among entries: UnsafeMutableBufferPointer<Entry>, and long: [BigDecimal]
  ) -> BigDecimal? {
    let count = entries.count + long.count
    guard count > 0 else { return nil }
    let (rank, beyond) = ((count - 1) * millionths).quotientAndRemainder(dividingBy: Aggregate.Function.million)
    let middle = [rank, beyond > 0 ? rank + 1 : rank]
    // The long numbers can push a short one up by no more ranks than there are of them.
    let candidates = max(0, middle[0] - long.count)..<min(entries.count, middle[1] + 1)
    entries.gather(ranks: candidates)
    let sorted = (entries[candidates].map(\.exact) + long).sorted(by: <)
    let ends = middle.map { sorted[$0 - candidates.lowerBound] }
    return ends[0].interpolated(to: ends[1], part: beyond, of: Aggregate.Function.million)
  }
}

/// A short number in a form that compares in two steps, and the group that it counts in.
private struct Entry: BitwiseCopyable {
  /// Added to an exponent, so that it is positive.
  private static var bias: Int { 1 << 30 }
  private static var mostDigits: Int { 18 }

  /// Exactly eighteen of them, with the number's sign; or 0.
  private let digits: Int64
  /// The biased exponent of `digits`, with the number's sign; or 0.
  private let scale: Int32
  let group: UInt32

  @inline(__always) init(_ given: Int64, exponent: Int, group: Int) {
    let addedZeros = Self.mostDigits &- Numeral(digits: given, exponent: 0).digitCount
    digits = given &* Int64(Numeral.powersOfTen[addedZeros])
    scale = Int32(truncatingIfNeeded: (exponent &- addedZeros &+ Self.bias) &* Int(given.signum()))
    self.group = UInt32(truncatingIfNeeded: group)
  }

  var exact: BigDecimal { digits == 0 ? .zero : BigDecimal(Int128(digits), exponent: Int(scale.magnitude) - Self.bias) }

  @inline(__always) static func < (left: Entry, right: Entry) -> Bool {
    left.scale != right.scale ? left.scale < right.scale : left.digits < right.digits
  }
}

extension UnsafeMutableBufferPointer<Entry> {
  /// Moves the numbers that have these ranks to those indexes, in no order among themselves.
  fileprivate func gather(ranks: Range<Int>) {
    guard let last = ranks.last else { return }
    select(rank: ranks.lowerBound, within: indices)
    select(rank: last, within: ranks.lowerBound..<count)
  }

  /// Quickselect. The pivots are scattered, so that rows in any usual order are quick.
  private func select(rank: Int, within range: Range<Int>) {
    var range = range
    var dice = UInt64(count)
    while range.count > 1 {
      dice = dice &* .goldenRatio &+ 1
      let pivot = self[range.lowerBound + Int(dice.multipliedFullWidth(by: UInt64(range.count)).high)]
      var left = range.lowerBound
      var right = range.upperBound - 1
      while left <= right {
        while self[left] < pivot { left &+= 1 }
        while pivot < self[right] { right &-= 1 }
        guard left <= right else { break }
        swapAt(left, right)
        left &+= 1
        right &-= 1
      }
      guard rank <= right || rank >= left else { return }
      range = rank <= right ? range.lowerBound..<right + 1 : left..<range.upperBound
    }
  }
}
