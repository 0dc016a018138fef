import SheetBase
import SheetColumns
import SheetPlatform

/// Whole numbers of a few bits each. The bytes must lie in a `Buffer`, since whole words are read past their end.
enum BitPacking {
  /// Values are packed in groups of so many, which therefore end with a byte.
  private static var groupSize: Int { 8 }

  static func width(of greatest: UInt8) -> Int { UInt8.bitWidth - greatest.leadingZeroBitCount }

  static func size(of count: Int, width: Int) -> Int { (count * width + 7) / 8 }

  /// Appends `count` values, each from its lowest bit up.
  @inline(__always) static func unpack<Value: FixedWidthInteger & BitwiseCopyable>(
    _ bytes: Bytes, width: Int, count: Int, to output: Buffer<Value>
  ) {
    output.reserve(output.count + count)
    let target = output.base + output.count
    output.count += count
    let mask: UInt64 = width < UInt64.bitWidth ? (1 << UInt64(width)) - 1 : .max
    // A value may start at the last bit of its first byte.
    let mayReachNinthByte = width > UInt64.bitWidth - 7
    var bit = 0
    for index in 0..<count {
      let shift = UInt64(truncatingIfNeeded: bit & 7)
      var word = (bytes.load(at: bit &>> 3) as UInt64) &>> shift
      if mayReachNinthByte { word |= UInt64(bytes.load(at: (bit &>> 3) &+ 8) as UInt8) << (64 &- shift) }
      target[index] = Value(truncatingIfNeeded: word & mask)
      bit &+= width
    }
  }

  /// The hybrid that the format calls RLE: runs of one value, and groups of packed ones.
  static func runs<Value: FixedWidthInteger & BitwiseCopyable>(_ bytes: Bytes, width: Int, count: Int) throws -> Buffer<
    Value
  > {
    guard width <= Value.bitWidth else { throw Failure("its values are said to have \(width) bits") }
    let output = Buffer<Value>(capacity: count)
    var input = ByteReader(bytes)
    while output.count < count {
      let header = try input.count()
      let missing = count - output.count
      let isRun = header & 1 == 0
      if isRun {
        let value = try input.take(size(of: 1, width: width)).packed
        output.append(Value(truncatingIfNeeded: value), times: min(header >> 1, missing))
      } else {
        let length = min((header >> 1) * groupSize, missing)
        unpack(try input.take(size(of: length, width: width)), width: width, count: length, to: output)
      }
    }
    return output
  }

  /// Whether `bytes` start with a run of `count` times `value`, as the levels of a page with no null do.
  static func isOneRun(_ bytes: Bytes, of value: UInt8, count: Int) -> Bool {
    var input = ByteReader(bytes)
    guard let header = try? input.count(), header & 1 == 0, header >> 1 >= count else { return false }
    return input.rest.first == value
  }

  /// The oldest way to write levels: with no runs, and each from its highest bit down.
  static func unpackHighestFirst(_ bytes: Bytes, width: Int, count: Int) -> Buffer<UInt8> {
    let output = Buffer<UInt8>(capacity: count)
    for index in 0..<count {
      let bit = index * width
      let pair = (bytes.load(at: bit / 8) as UInt16).byteSwapped
      output.append(UInt8(truncatingIfNeeded: (pair << (bit % 8)) >> (UInt16.bitWidth - width)))
    }
    return output
  }
}
