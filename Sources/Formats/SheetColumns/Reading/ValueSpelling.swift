import SheetBase
import SheetTable
import SheetText
import SheetValues

extension StoredType {
  /// The time that a decimal's digits take grows with the square of their number.
  private static var longestDecimal: Int { 1024 }

  /// `value` has the size that its type calls for.
  package func spell(_ value: Bytes, to output: Buffer<UInt8>) {
    switch self {
    case .boolean: output.append(value[0] == 0 ? Bytes(literal: "false") : Bytes(literal: "true"))
    case .signed(let places): output.append(decimal: Int64(value.signed), places: places)
    case .unsigned: output.append(digits: value.packed)
    case .longDecimal(let places): Self.spell(longDecimal: value, places: places, to: output)
    case .wideDecimal(let places):
      Array(value.reversed()).withUnsafeBufferPointer {
        Self.spell(longDecimal: $0, places: max(0, places), to: output)
      }
      output.append(UInt8(ascii: "0"), times: value.contains { $0 != 0 } ? max(0, -places) : 0)
    case .halfFloat: output.append(float: Float16(bitPattern: value.load()))
    case .float: output.append(float: value.load() as Float)
    case .double: output.append(float: value.load() as Double)
    case .date where value.signed.magnitude >= Int32.max: output.append(infinityWithSignOf: value.signed)
    case .timestamp where value.signed.magnitude >= Int64.max: output.append(infinityWithSignOf: value.signed)
    case .date: output.append(day: value.signed)
    case .dateInMilliseconds: output.append(day: value.signed.dividedRoundingDown(by: Moment.secondsPerDay * 1000))
    case .time(let clock): output.append(time: value.signed, by: clock)
    case .timestamp(let clock): output.append(timestamp: value.signed, by: clock)
    case .julianTimestamp: output.append(julianTimestamp: value)
    case .interval: output.append(interval: value)
    case .signedInterval: output.append(signedInterval: value)
    case .uuid: output.append(uuid: value)
    case .text, .bytes: output.append(textOrHex: value)
    case .duration(let places): output.append(plainDecimal: Int64(value.signed), places: places)
    case .period(let period): output.append(period.text(ofNumber: value.signed))
    case .zonedTimestamp(let clock, let zone):
      guard !zone.spell(Moment(ticks: value.signed, by: clock), into: output) else { return }
      StoredType.timestamp(clock).spell(value, to: output)
    }
  }

  private static func spell(longDecimal value: Bytes, places: Int, to output: Buffer<UInt8>) {
    if let short = value.shortDecimal { return output.append(decimal: short, places: places) }
    guard value.count <= longestDecimal else { return output.append(textOrHex: value) }
    let isNegative = Int8(bitPattern: value[0]) < 0
    let digits = digits(ofMagnitude: isNegative ? negated(value) : Array(value))
    if isNegative { output.append(UInt8(ascii: "-")) }
    for place in (0..<max(digits.count, places + 1)).reversed() {
      output.append(UInt8(digit: digits[ifPresent: place] ?? 0))
      if place == places, places > 0 { output.append(UInt8(ascii: ".")) }
    }
  }

  /// In two's complement.
  private static func negated(_ value: Bytes) -> [UInt8] {
    var bytes = value.map(~)
    for index in bytes.indices.reversed() {
      bytes[index] &+= 1
      if bytes[index] != 0 { break }
    }
    return bytes
  }

  /// The lowest first, of a number whose highest byte is first. Each long division gives nine of them.
  private static func digits(ofMagnitude magnitude: [UInt8]) -> [UInt8] {
    let digitsPerDivision = 9
    let divisor = 1_000_000_000
    var rest = magnitude[...]
    var digits: [UInt8] = []
    while !rest.isEmpty {
      var remainder = 0
      for index in rest.indices {
        let dividend = remainder << UInt8.bitWidth | Int(rest[index])
        rest[index] = UInt8(dividend / divisor)
        remainder = dividend % divisor
      }
      for _ in 0..<digitsPerDivision {
        digits.append(UInt8(remainder % 10))
        remainder /= 10
      }
      while rest.first == 0 { rest.removeFirst() }
    }
    while digits.last == 0 { digits.removeLast() }
    return digits
  }
}

extension Bytes {
  /// Of one, two, four or eight bytes.
  @inlinable @inline(__always) package var signed: Int {
    switch count {
    case 1: Int(load() as Int8)
    case 2: Int(load() as Int16)
    case 4: Int(load() as Int32)
    default: load()
    }
  }

  /// The bytes are there.
  @inlinable @inline(__always) package func load<Value: BitwiseCopyable>(at offset: Int = 0) -> Value {
    UnsafeRawPointer(baseAddress.unsafelyUnwrapped).loadUnaligned(fromByteOffset: offset, as: Value.self)
  }

  /// The signed number whose highest byte is first; nil where it needs more than 64 bits.
  @inlinable @inline(__always) package var shortDecimal: Int64? {
    var value = Int64(Int8(bitPattern: first ?? 0))
    for byte in dropFirst() {
      let shifted = value &<< 8
      guard shifted &>> 8 == value else { return nil }
      value = shifted | Int64(byte)
    }
    return value
  }
}
