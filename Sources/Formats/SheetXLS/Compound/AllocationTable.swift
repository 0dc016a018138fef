import SheetBase
import SheetWorkbook

/// Says of each sector of a compound file which one follows it in its stream.
struct AllocationTable {
  static let entrySize: Int = 4

  private let successors: [Int]

  init(_ bytes: Bytes) { successors = Self.entries(in: bytes) }

  /// The marks for a free sector and for the end of a chain read as negative numbers.
  static func entries(in bytes: Bytes) -> [Int] {
    (0..<bytes.count / entrySize).map { Int(bytes.integer(Int32.self, at: $0 * entrySize)) }
  }

  /// The sectors of a stream, in order. Where the table is cut short, so is the chain.
  func chain(from first: Int, longest: Int = .max) throws -> [Int] {
    var sectors: [Int] = []
    var seen: Set<Int> = []
    var sector = first
    while sector >= 0, sectors.count < longest {
      guard seen.insert(sector).inserted else { throw Refusal.damaged("a chain of its sectors has a loop") }
      sectors.append(sector)
      guard let next = successors[ifPresent: sector] else { break }
      sector = next
    }
    return sectors
  }
}
