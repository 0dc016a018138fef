import SheetBase

/// The sums of some groups of numbers, without rounding. Every sum in the program is one of these.
///
/// A group takes 32 bytes, unless its total is over 38 digits. One thread at a time may add to it.
@usableFromInline package final class ExactSums: @unchecked Sendable {
  /// The sum of `count` numbers: `digits` times ten to the power of `exponent`, which is the lowest among them.
  @usableFromInline package struct Total: BitwiseCopyable {
    @usableFromInline var digits: Int128 = 0
    @usableFromInline var exponent: Int = 0
    @usableFromInline var count: Int = 0
  }

  /// What did not fit in a group's total. Like is added to like, so that a huge number slows no others.
  private struct Overflow {
    struct Length: Hashable {
      let exponent: Int
      let bitsOfDigitCount: Int
    }

    var short: [Int: Int128] = [:]
    var long: [Length: BigDecimal] = [:]
    /// How many there are of each sign.
    var infinities: (negative: Int, positive: Int) = (0, 0)
  }

  @usableFromInline let totals: Buffer<Total> = Buffer(capacity: 1)
  private var overflows: [Int: Overflow] = [:]

  package init(groupCount: Int = 1) { grow(to: groupCount) }

  package var groupCount: Int { totals.count }
  package var byteCount: Int { totals.capacity * MemoryLayout<Total>.stride }

  package func grow(to groupCount: Int) { totals.append(Total(), times: groupCount - totals.count) }

  /// With `times` of -1, the number is taken out again.
  @inlinable @inline(__always) package func add(_ digits: Int64, exponent: Int, times: Int = 1, to group: Int = 0) {
    let total = totals.base + group
    total.pointee.count &+= times
    add(Int128(digits) &* Int128(times), exponent: exponent, to: total, of: group)
  }

  /// `text` is what `number` was read from.
  @inlinable @inline(__always) package func add(_ number: Numeral, from text: Bytes, times: Int = 1, to group: Int = 0)
  {
    guard number.isShort else { return add(number.exact(from: text), times: times, to: group) }
    add(number.signedMantissa, exponent: number.exponent, times: times, to: group)
  }

  @usableFromInline package func add(_ number: BigDecimal, times: Int = 1, to group: Int = 0) {
    totals[group].count += times
    guard !number.isInfinite else {
      if number.isNegative {
        overflows[group, default: Overflow()].infinities.negative += times
      } else {
        overflows[group, default: Overflow()].infinities.positive += times
      }
      return
    }
    let bits = Int.bitWidth - number.digits.count.leadingZeroBitCount
    let length = Overflow.Length(exponent: number.exponent, bitsOfDigitCount: bits)
    let known = overflows[group]?.long[length] ?? .zero
    let product = number.multiplied(by: abs(times))
    overflows[group, default: Overflow()].long[length] = times < 0 ? known - product : known + product
  }

  /// Takes in all that `other` has in `otherGroup`.
  package func add(group otherGroup: Int, of other: ExactSums, to group: Int) {
    let added = other.totals[otherGroup]
    totals[group].count += added.count
    add(added.digits, exponent: added.exponent, to: totals.base + group, of: group)
    guard !other.overflows.isEmpty, let overflow = other.overflows[otherGroup] else { return }
    var joined = overflows[group] ?? Overflow()
    joined.short.merge(overflow.short, uniquingKeysWith: &+)
    joined.long.merge(overflow.long, uniquingKeysWith: +)
    joined.infinities.negative += overflow.infinities.negative
    joined.infinities.positive += overflow.infinities.positive
    overflows[group] = joined
  }

  /// How many numbers were added.
  package func count(of group: Int = 0) -> Int { totals[group].count }

  /// Nil where there are no numbers, or infinities of both signs.
  package func sum(of group: Int = 0) -> BigDecimal? {
    let total = totals[group]
    guard total.count > 0 else { return nil }
    let sum = BigDecimal(total.digits, exponent: total.exponent)
    guard !overflows.isEmpty, let overflow = overflows[group] else { return sum }
    let (negative, positive) = overflow.infinities
    guard negative == 0 || positive == 0 else { return nil }
    guard negative == 0, positive == 0 else { return .infinity(isNegative: negative > 0) }
    return (overflow.short.map { BigDecimal($1, exponent: $0) } + overflow.long.values).reduce(sum, +)
  }

  /// Nil unless the group has numbers, and their sum fits in 64 bits.
  package func shortSum(of group: Int) -> (digits: Int64, exponent: Int)? {
    let total = totals[group]
    guard total.count > 0, overflows[group] == nil else { return nil }
    return Int64(exactly: total.digits).map { ($0, total.exponent) }
  }

  /// The `description` of the sum, or nothing. Most are spelled without making a `BigDecimal`.
  package func plainSum(of group: Int) -> String {
    let total = totals[group]
    guard total.count > 0, overflows.isEmpty, total.exponent <= 0, let digits = Int64(exactly: total.digits) else {
      return sum(of: group)?.description ?? ""
    }
    guard total.exponent < 0 else { return String(digits) }
    let text = Buffer<UInt8>()
    text.append(plainDecimal: digits, places: -total.exponent)
    return text.string
  }

  /// To 15 significant digits.
  package func mean(of group: Int = 0) -> BigDecimal? {
    guard let sum = sum(of: group) else { return nil }
    return sum.isInfinite ? sum : sum.divided(by: count(of: group)).rounded(significantDigits: Number.quotientDigits)
  }

  @inlinable @inline(__always) func add(
    _ digits: Int128, exponent: Int, to total: UnsafeMutablePointer<Total>, of group: Int
  ) {
    let (sum, overflows) = total.pointee.digits.addingReportingOverflow(digits)
    guard _fastPath(exponent == total.pointee.exponent && !overflows) else {
      return addAligned(digits, exponent: exponent, to: group)
    }
    total.pointee.digits = sum
  }

  @usableFromInline @inline(never) func addAligned(_ digits: Int128, exponent: Int, to group: Int) {
    guard digits != 0 else { return }
    let total = totals[group]
    let own = Number(total.digits, exponent: total.digits == 0 ? exponent : total.exponent)
    if let sum = own.adding(Number(digits, exponent: exponent)) {
      totals[group].digits = sum.digits
      totals[group].exponent = Int(sum.exponent)
    } else if Int64(exactly: digits) != nil {
      // Under 2 to the 63rd each, more of them fit than there can be rows.
      overflows[group, default: Overflow()].short[exponent, default: 0] &+= digits
    } else {
      totals[group].count -= 1
      add(BigDecimal(digits, exponent: exponent), to: group)
    }
  }
}
