import SheetBase

/// A stream or a folder of a compound file. Those of one folder form a binary tree.
struct DirectoryEntry {
  private enum Offset {
    static let nameSize: Int = 64
    static let kind: Int = 66
    static let left: Int = 68
    static let right: Int = 72
    static let child: Int = 76
    static let firstSector: Int = 116
    static let size: Int = 120
  }

  private static let recordSize: Int = 128
  private static let streamKind: UInt8 = 2

  let name: String
  let isStream: Bool
  let firstSector: Int
  let size: Int
  private let siblings: [Int]
  private let child: Int

  private init(_ bytes: Bytes) {
    let units = stride(from: 0, to: Offset.nameSize, by: 2).map { bytes.integer(UInt16.self, at: $0) }
    name = String(decoding: units.prefix { $0 != 0 }, as: UTF16.self)
    isStream = bytes[Offset.kind] == Self.streamKind
    firstSector = Int(bytes.integer(Int32.self, at: Offset.firstSector))
    // Old writers leave rubbish in the upper half of the size, and no workbook needs that half.
    size = Int(bytes.integer(UInt32.self, at: Offset.size))
    siblings = [Offset.left, Offset.right].map { Int(bytes.integer(Int32.self, at: $0)) }
    child = Int(bytes.integer(Int32.self, at: Offset.child))
  }

  static func all(in bytes: Bytes) -> [DirectoryEntry] {
    (0..<bytes.count / recordSize).map { DirectoryEntry(bytes.part($0 * recordSize, ($0 + 1) * recordSize)) }
  }

  /// What lies directly in this folder. Nil where some of it is missing from `directory`.
  func members(in directory: [DirectoryEntry]) -> [DirectoryEntry]? {
    var members: [DirectoryEntry] = []
    var seen: Set<Int> = []
    var waiting = [child]
    while let index = waiting.popLast() {
      guard index >= 0, seen.insert(index).inserted else { continue }
      guard let member = directory[ifPresent: index] else { return nil }
      members.append(member)
      waiting += member.siblings
    }
    return members
  }
}
