import SheetBase
import SheetColumns

/// A value to be written in Thrift's compact protocol.
indirect enum ThriftValue: Sendable {
  case boolean(Bool)
  case int32(Int)
  case int64(Int)
  case bytes([UInt8])
  case list([ThriftValue])
  /// By their numbers, which are at most 15 apart.
  case fields([Int: ThriftValue?])

  init(_ text: String) { self = .bytes(Array(text.utf8)) }

  private var type: UInt8 {
    switch self {
    case .boolean(let isTrue): isTrue ? 1 : 2
    case .int32: 5
    case .int64: 6
    case .bytes: 8
    case .list: 9
    case .fields: 12
    }
  }

  func write(to output: Buffer<UInt8>) {
    switch self {
    // Its type says it all.
    case .boolean: break
    case .int32(let number), .int64(let number): output.append(varint: UInt(bitPattern: number << 1 ^ number >> 63))
    case .bytes(let bytes):
      output.append(varint: UInt(bytes.count))
      output.append(bytes)
    case .list(let items):
      let longForm = 15
      output.append(UInt8(min(items.count, longForm)) << 4 | (items.first ?? .fields([:])).type)
      if items.count >= longForm { output.append(varint: UInt(items.count)) }
      for item in items { item.write(to: output) }
    case .fields(let fields):
      var last = 0
      for (number, value) in fields.compactMapValues(\.self).sorted(by: { $0.key < $1.key }) {
        output.append(UInt8(number - last) << 4 | value.type)
        value.write(to: output)
        last = number
      }
      output.append(0)
    }
  }
}

extension Buffer where Element == UInt8 {
  /// Seven bits to a byte, the lowest first.
  func append(varint number: UInt) {
    var rest = number
    while rest >= 0x80 {
      append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    append(UInt8(rest))
  }

  /// As one run of Parquet's hybrid encoding: a repeated value, or else all of them packed.
  func append<Value: FixedWidthInteger>(run values: UnsafeBufferPointer<Value>, width: Int) {
    guard let first = values.first else { return }
    guard values.contains(where: { $0 != first }) else {
      append(varint: UInt(values.count) << 1)
      return append(Array(UInt32(first).bytes.prefix((width + 7) / 8)))
    }
    let groups = (values.count + 7) / 8
    append(varint: UInt(groups) << 1 | 1)
    let end = count + groups * width
    append(packing: values, width: width)
    append(0, times: end - count)
  }
}
