import SheetBase
import SheetPlatform

/// Brings the values of a page, in any encoding but a dictionary's codes, to a form in which each can be reached.
struct ValueDecoder {
  let leaf: Leaf
  /// The encoded values, which lie in `buffer`.
  let bytes: Bytes
  let buffer: Buffer<UInt8>
  let count: Int

  func values(in encoding: Encoding) throws -> StoredValues {
    guard count > 0 else { return StoredValues(.none, in: buffer, count: 0, width: 0) }
    switch (encoding, leaf.storage, leaf.width) {
    case (.plain, .boolean, _): return try plainBooleans()
    case (.plain, _, let width?): return StoredValues(try first(count * width), in: buffer, count: count, width: width)
    case (.plain, _, nil): return try plainTexts()
    case (.runs, .boolean, _): return try runsOfBooleans()
    case (.delta, .int32, _): return try differences(as: Int32.self)
    case (.delta, .int64, _): return try differences(as: Int64.self)
    case (.deltaLengths, .binary, _), (.deltaLengths, .fixed, _): return try checkingWidth(textsAfterLengths(in: bytes))
    case (.deltaPrefixes, .binary, _), (.deltaPrefixes, .fixed, _): return try checkingWidth(textsWithPrefixes())
    case (.byteStreams, _, let width?) where leaf.storage != .boolean: return try joinedStreams(width: width)
    default: throw Failure("values of the type \(leaf.storage) cannot have the encoding \(encoding.name)")
    }
  }

  private func first(_ size: Int) throws -> Bytes {
    var input = ByteReader(bytes)
    return try input.take(size)
  }

  private func whole(_ output: Buffer<UInt8>, width: Int) -> StoredValues {
    StoredValues(output.contents, in: output, count: count, width: width)
  }

  private func plainBooleans() throws -> StoredValues {
    let output = Buffer<UInt8>()
    BitPacking.unpack(try first(BitPacking.size(of: count, width: 1)), width: 1, count: count, to: output)
    return whole(output, width: 1)
  }

  private func runsOfBooleans() throws -> StoredValues {
    var input = ByteReader(bytes)
    return whole(try BitPacking.runs(input.takeCounted(), width: 1, count: count), width: 1)
  }

  /// Each follows its length.
  private func plainTexts() throws -> StoredValues {
    let gap = MemoryLayout<UInt32>.size
    guard count * gap <= bytes.count else { throw ByteReader.EndOfData() }
    let starts = Buffer<UInt32>(capacity: count + 1)
    let target = starts.base
    var input = ByteReader(bytes)
    for index in 0..<count {
      target[index] = UInt32(truncatingIfNeeded: input.position &+ gap)
      _ = try input.takeCounted()
    }
    target[count] = UInt32(input.position + gap)
    starts.count = count + 1
    return StoredValues(bytes.part(0, input.position), in: buffer, starts: starts, gap: gap)
  }

  private func differences<Value: FixedWidthInteger & BitwiseCopyable>(as _: Value.Type) throws -> StoredValues {
    var input = ByteReader(bytes)
    let numbers = try DeltaPacking.numbers(from: &input, count: count)
    let width = MemoryLayout<Value>.size
    let output = Buffer<UInt8>(capacity: count * width)
    let target = UnsafeMutableRawPointer(output.base)
    for index in 0..<count {
      target.storeBytes(of: Value(truncatingIfNeeded: numbers[index]), toByteOffset: index &* width, as: Value.self)
    }
    output.count = count * width
    return whole(output, width: width)
  }

  /// All the lengths, and then all the texts.
  private func textsAfterLengths(in bytes: Bytes) throws -> StoredValues {
    var input = ByteReader(bytes)
    let lengths = try DeltaPacking.numbers(from: &input, count: count)
    var texts = ByteReader(input.rest)
    let starts = Buffer<UInt32>(capacity: count + 1)
    starts.append(0)
    for index in 0..<count {
      _ = try texts.take(Self.length(lengths[index]))
      starts.append(UInt32(truncatingIfNeeded: texts.position))
    }
    return StoredValues(texts.bytes.part(0, texts.position), in: buffer, starts: starts, gap: 0)
  }

  /// How much each shares with the one before it, and then the rest of each.
  private func textsWithPrefixes() throws -> StoredValues {
    var input = ByteReader(bytes)
    let prefixes = try DeltaPacking.numbers(from: &input, count: count)
    let suffixes = try textsAfterLengths(in: input.rest)
    let output = Buffer<UInt8>(capacity: try totalSize(prefixes: prefixes, suffixes: suffixes))
    let starts = Buffer<UInt32>(capacity: count + 1)
    var previous = 0
    for index in 0..<count {
      let start = output.count
      starts.append(UInt32(truncatingIfNeeded: start))
      output.append(Bytes(start: output.base + previous, count: Self.length(prefixes[index])))
      output.append(suffixes[index])
      previous = start
    }
    starts.append(UInt32(output.count))
    return StoredValues(output.contents, in: output, starts: starts, gap: 0)
  }

  private func totalSize(prefixes: Buffer<Int64>, suffixes: StoredValues) throws -> Int {
    var total = 0
    var previous = 0
    for index in 0..<count {
      let shared = Self.length(prefixes[index])
      guard shared >= 0, shared <= previous else { throw Failure("a value shares more than the one before it has") }
      previous = shared + suffixes[index].count
      total += previous
    }
    try ParquetLimit.check(total, against: ParquetLimit.pageBytes, of: "a page")
    return total
  }

  private static func length(_ number: Int64) -> Int { Int(Int32(truncatingIfNeeded: number)) }

  private func checkingWidth(_ values: StoredValues) throws -> StoredValues {
    guard let width = leaf.width, (0..<count).contains(where: { values[$0].count != width }) else { return values }
    throw Failure("a value does not have the \(width.counted("byte")) of its type")
  }

  /// The first byte of every value, then the second, and so on.
  private func joinedStreams(width: Int) throws -> StoredValues {
    guard bytes.count == count * width else { throw Failure("its streams of bytes do not fit its count of values") }
    let output = Buffer<UInt8>(capacity: bytes.count)
    let target = output.base
    for stream in 0..<width {
      let source = bytes.part(from: stream * count)
      for index in 0..<count { target[index &* width &+ stream] = source[index] }
    }
    output.count = bytes.count
    return whole(output, width: width)
  }
}
