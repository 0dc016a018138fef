import SheetBase
import SheetPlatform

/// Whole numbers as the differences between neighbours, in blocks whose parts each have their own width.
enum DeltaPacking {
  /// Reads `count` numbers. Sums wrap round, so those of 32 bits are right in their low half.
  static func numbers(from input: inout ByteReader, count: Int) throws -> Buffer<Int64> {
    let blockSize = try input.count()
    let partCount = try input.count()
    let statedCount = try input.count()
    let first = try input.zigzag()
    guard partCount > 0, blockSize >= partCount, blockSize % partCount == 0 else {
      throw Failure("its blocks of differences have no valid size")
    }
    guard statedCount == count else { throw Failure("it has \(statedCount.counted("value")) for \(count.grouped)") }
    let output = Buffer<Int64>(capacity: count)
    output.append(Int64(first))
    while output.count < count {
      let start = output.count
      let leastDifference = Int64(try input.zigzag())
      for width in try input.take(partCount) where output.count < count {
        try readPart(from: &input, size: blockSize / partCount, width: Int(width), upTo: count, to: output)
      }
      let values = output.base
      for index in start..<output.count { values[index] &+= values[index &- 1] &+ leastDifference }
    }
    return output
  }

  private static func readPart(
    from input: inout ByteReader, size: Int, width: Int, upTo total: Int, to output: Buffer<Int64>
  ) throws {
    guard width <= Int64.bitWidth else { throw Failure("its differences are said to have \(width) bits") }
    let count = min(size, total - output.count)
    // The last part is padded to its full size, but not by every writer.
    let paddedSize = min(BitPacking.size(of: size, width: width), input.rest.count)
    let bytes = try input.take(max(paddedSize, BitPacking.size(of: count, width: width)))
    BitPacking.unpack(bytes, width: width, count: count, to: output)
  }
}
