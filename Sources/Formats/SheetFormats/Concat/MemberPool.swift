import SheetBase
import SheetIO
import SheetPlatform

/// The files that stay open after they have been counted. Those used longest ago make room.
struct MemberPool: Sendable {
  private struct Entry {
    let index: Int
    let member: OpenMember
    let isLarge: Bool
  }

  /// A larger file costs more to open again, so small ones never push it out.
  private static let largeSize: Int = 1 << 20
  /// Of each size. A file may take three descriptors, with the spools of its unpacking and its encoding.
  private static let mostOpen: Int = (Machine.descriptorLimit / 16).clamped(2, 16 + 2 * Machine.cores)

  /// The one used last comes last.
  private var entries: [Entry] = []
  /// Pipes cannot be opened again.
  private var pipes: [Int: OpenMember] = [:]

  mutating func member(at index: Int) -> OpenMember? {
    guard let place = entries.lastIndex(where: { $0.index == index }) else { return pipes[index] }
    let entry = entries.remove(at: place)
    entries.append(entry)
    return entry.member
  }

  mutating func keep(_ member: OpenMember, at index: Int) {
    guard member.opened.input.path != nil, let size = member.opened.input.stamp?.size else {
      pipes[index] = member
      return
    }
    let isLarge = size >= Self.largeSize
    entries.append(Entry(index: index, member: member, isLarge: isLarge))
    let alike = entries.indices.filter { entries[$0].isLarge == isLarge }
    if alike.count > Self.mostOpen { entries.remove(at: alike[0]) }
  }
}
