import SheetBase
import SheetQuery
import SheetValues
import SheetWork

/// For `median(x)`. It keeps every number, in 16 bytes.
final class Medians: Accumulator {
  private let reader: NumberReader
  private let numbers: Buffer<OrderedNumber> = Buffer()
  /// Those of over eighteen digits.
  private var longNumbers: [(group: Int, number: BigDecimal)] = []

  init(_ reader: NumberReader) { self.reader = reader }

  var misfits: Misfits { reader.misfits }

  /// The numbers are copied once, to bring each group's together.
  var byteCount: Int {
    let bytesPerLongNumber = 128
    return (numbers.capacity + numbers.count) * MemoryLayout<OrderedNumber>.stride
      + longNumbers.count * bytesPerLongNumber
  }

  func add(_ rows: GroupedBlock) {
    let numbers = numbers
    reader.forEachNumber(in: rows) { group, number in
      numbers.append(OrderedNumber(number, group: group))
    } long: { group, number, text in
      longNumbers.append((group, number.exact(from: text)))
    }
  }

  static func figures(of parts: [Medians], by regrouping: Regrouping, _ work: WorkHandle) throws -> any GroupFigures {
    var longNumbers: [Int: [BigDecimal]] = [:]
    for (part, targets) in zip(parts, regrouping.targets) {
      for (group, number) in part.longNumbers { longNumbers[Int(targets[group]), default: []].append(number) }
    }
    let (numbers, ends) = gather(parts, by: regrouping)
    var start = 0
    let texts = try ends.enumerated().map { group, end in
      defer { start = end }
      try work.check()
      let own = UnsafeMutableBufferPointer(start: numbers.base + start, count: end - start)
      return median(of: own, and: longNumbers[group] ?? [])?.description ?? ""
    }
    return withExtendedLifetime(numbers) { SpelledFigures(texts: texts) }
  }

  /// One group's numbers after another's, and where each group ends.
  private static func gather(_ parts: [Medians], by regrouping: Regrouping) -> (Buffer<OrderedNumber>, ends: [Int]) {
    var places = [Int](repeating: 0, count: regrouping.count)
    for (part, targets) in zip(parts, regrouping.targets) {
      for number in part.numbers.contents { places[Int(targets[Int(number.group)])] &+= 1 }
    }
    var total = 0
    for (group, count) in places.enumerated() {
      places[group] = total
      total += count
    }
    let gathered = Buffer<OrderedNumber>(capacity: total)
    for (part, targets) in zip(parts, regrouping.targets) {
      for number in part.numbers.contents {
        let target = Int(targets[Int(number.group)])
        gathered.base[places[target]] = number
        places[target] &+= 1
      }
    }
    return (gathered, places)
  }

  private static func median(of numbers: UnsafeMutableBufferPointer<OrderedNumber>, and long: [BigDecimal])
    -> BigDecimal?
  {
    let count = numbers.count + long.count
    guard count > 0 else { return nil }
    let middle = [(count - 1) / 2, count / 2]
    // The long numbers can push a short one up by no more ranks than there are of them.
    let candidates = max(0, middle[0] - long.count)..<min(numbers.count, middle[1] + 1)
    numbers.gather(ranks: candidates)
    let sorted = (numbers[candidates].map(\.exact) + long).sorted(by: <)
    return middle.map { sorted[$0 - candidates.lowerBound] }.reduce(.zero, +).divided(by: 2, extraPlaces: 1)
  }
}

/// Figures that were spelled when they were worked out.
struct SpelledFigures: GroupFigures {
  let texts: [String]

  func text(of function: Aggregate.Function, group: Int) -> String { texts[group] }
}
