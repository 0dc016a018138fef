import SheetPlatform

/// A set of row indexes in Roaring's format, in either of the frames that Delta puts around it.
package struct RoaringBitmap {
  private static let portableMagic: Int = 1_681_511_377
  /// The older frame, whose own numbers have their highest byte first.
  private static let nativeMagic: Int = 1_681_511_376
  private static let cookieWithoutRuns: Int = 12346
  private static let cookieWithRuns: Int = 12347
  /// A container with more values has a bit for each that it could have.
  private static let longestArray: Int = 4096
  private static let containerSize: Int = 1 << 16
  /// With runs, fewer containers have no list of their offsets.
  private static let fewestWithOffsets: Int = 4

  /// In order, and apart.
  package private(set) var runs: [Range<Int>] = []
  private var rest: ArraySlice<UInt8>

  package init(_ bytes: [UInt8]) throws {
    rest = bytes[...]
    let magic = try number(size: 4)
    if magic == Self.portableMagic {
      let count = try number(size: 4)
      _ = try take(4)
      for _ in 0..<count { try addBucket(key: number(size: 4)) }
    } else if UInt32(magic).byteSwapped == Self.nativeMagic {
      for key in 0..<Int(UInt32(try number(size: 4)).byteSwapped) {
        _ = try take(4)
        try addBucket(key: key)
      }
    } else {
      throw DeletionVector.damage
    }
  }

  /// A bucket has the values whose highest 32 bits are `key`, and a container those of them that share the next 16.
  private mutating func addBucket(key: Int) throws {
    let cookie = try number(size: 4)
    let hasRuns = cookie & 0xFFFF == Self.cookieWithRuns
    guard hasRuns || cookie == Self.cookieWithoutRuns, key < 1 << 30 else { throw DeletionVector.damage }
    let count = hasRuns ? cookie >> 16 + 1 : try number(size: 4)
    let runFlags = hasRuns ? Array(try take((count + 7) / 8)) : []
    guard count <= rest.count else { throw DeletionVector.damage }
    let containers = try (0..<count).map { _ in (key: try number(size: 2), count: try number(size: 2) + 1) }
    if !hasRuns || count >= Self.fewestWithOffsets { _ = try take(4 * count) }
    for (index, container) in containers.enumerated() {
      let base = key << 32 | container.key << 16
      if hasRuns, runFlags[index / 8] >> (index % 8) & 1 == 1 {
        for _ in 0..<(try number(size: 2)) { try add(base + number(size: 2), count: number(size: 2) + 1) }
      } else if container.count <= Self.longestArray {
        for _ in 0..<container.count { try add(base + number(size: 2)) }
      } else {
        for (place, byte) in try take(Self.containerSize / 8).enumerated() {
          for bit in 0..<8 where byte >> bit & 1 == 1 { try add(base + 8 * place + bit) }
        }
      }
    }
  }

  private mutating func add(_ start: Int, count: Int = 1) throws {
    guard start >= runs.last?.upperBound ?? 0 else { throw DeletionVector.damage }
    let first = runs.last?.upperBound == start ? runs.removeLast().lowerBound : start
    runs.append(first..<start + count)
  }

  private mutating func number(size: Int) throws -> Int { try take(size).reversed().reduce(0) { $0 << 8 | Int($1) } }

  private mutating func take(_ count: Int) throws -> ArraySlice<UInt8> {
    guard count <= rest.count else { throw DeletionVector.damage }
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }
}
