import SheetBase

/// Without a mark, UTF-16 and UTF-32 show by a zero beside each delimiter and line end, always on the same side.
enum WideEncodingGuess {
  private enum ByteOrder: String, CaseIterable {
    case littleEndian = "le"
    case bigEndian = "be"
  }

  /// Two bytes of the sample.
  private struct Unit {
    let low: UInt8
    let high: UInt8

    var isASCIIText: Bool { high == 0 && low >= .tab && low <= UInt8(ascii: "~") }
    var isZero: Bool { high == 0 && low == 0 }
  }

  private static let sampleSize: Int = 4096

  static func name(for sample: Bytes) -> String? {
    let unitCount = min(sample.count, sampleSize) / 2
    guard unitCount >= 2, sample.position(of: 0) != nil else { return nil }
    for order in ByteOrder.allCases {
      let units = (0..<unitCount).map { unit(at: $0, of: sample, order: order) }
      if looksLikeUTF16(units) { return "utf-16" + order.rawValue }
      if looksLikeUTF32(units) { return "utf-32" + order.rawValue }
    }
    return nil
  }

  private static func unit(at index: Int, of sample: Bytes, order: ByteOrder) -> Unit {
    let first = sample[index * 2]
    let second = sample[index * 2 + 1]
    return order == .littleEndian ? Unit(low: first, high: second) : Unit(low: second, high: first)
  }

  private static func looksLikeUTF16(_ units: [Unit]) -> Bool {
    let ascii = units.count(where: \.isASCIIText)
    let zerosOnWrongSide = units.count { $0.low == 0 }
    let isOneSixthASCII = ascii * 6 >= units.count
    let isOneSided = zerosOnWrongSide * 8 <= ascii
    return isOneSixthASCII && isOneSided
  }

  private static func looksLikeUTF32(_ units: [Unit]) -> Bool {
    let isOneQuarterASCII = units.count(where: \.isASCIIText) * 4 >= units.count
    let isHalfZero = abs(units.count(where: \.isZero) * 2 - units.count) <= 1
    return isOneQuarterASCII && isHalfZero
  }
}
