import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// Gives each value of a key its plainest spelling in the whole pivot. A range knows only its own spellings, and where
/// there are several keys, one value may be in many ranges.
struct Respelling: Sendable {
  /// Gathers one thread's spellings of a key, until there are too many.
  final class Collector {
    private static var mostSpellings: Int { 1 << 17 }

    private(set) var grouper: Grouper?

    init(of column: ColumnID) { grouper = Grouper(keys: [column]) }

    func add(_ block: Block, kept: RowSet?) {
      if grouper?.group(block, kept: kept).groupCount ?? 0 > Self.mostSpellings { grouper = nil }
    }
  }

  /// Only those that change.
  private var plainest: [[UInt8]: [UInt8]] = [:]

  /// It changes nothing where there are no collectors, or one has given up.
  init(_ collectors: [Collector], type: ValueType, nulls: NullSpellings?, _ work: WorkHandle) throws {
    let indexes = collectors.compactMap { $0.grouper?.keys[0].spellings }
    guard indexes.count == collectors.count else { return }
    let key = try SortedKey(KeyValues(spellings: indexes, nulls: nulls), type: type, work)
    key.forEachOtherSpelling { plainest[Self.bytes(of: $0)] = Self.bytes(of: $1) }
  }

  @inline(__always) func append(_ value: SpelledValue, to bytes: Buffer<UInt8>) {
    guard !plainest.isEmpty, let other = plainest[Self.bytes(of: value)] else { return value.appendSpelling(to: bytes) }
    other.withUnsafeBufferPointer { bytes.append($0) }
  }

  private static func bytes(of value: SpelledValue) -> [UInt8] {
    let buffer = Buffer<UInt8>()
    value.appendSpelling(to: buffer)
    return withExtendedLifetime(buffer) { Array(buffer.contents) }
  }
}
