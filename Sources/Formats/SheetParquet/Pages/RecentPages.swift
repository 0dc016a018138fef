import SheetPlatform
import SheetWork

/// Keeps the pages that the screen has used last. A scan needs none of this: its blocks hold the pages that it is in.
///
/// It starts small, and grows each time that a page which it let go is needed again, as under a sort.
struct RecentPages {
  private struct Entry {
    let object: AnyObject
    let memory: Int
    let lastUse: Int
  }

  private static let firstLimit: Int = 12 << 20
  private static let highestLimit: Int = min(256 << 20, MemoryPool.ceiling / 4)
  /// What a page takes beside its data.
  private static let overhead: Int = 512

  /// By their offsets in the file.
  private var entries: [Int: Entry] = [:]
  private var dropped: Set<Int> = []
  private var memory: Int = 0
  private var limit: Int = firstLimit
  private var now: Int = 0

  /// The pages of one row, which are kept whatever they take.
  mutating func keep(_ pages: [Page]) {
    guard !pages.isEmpty else { return }
    now += 1
    for page in pages {
      keep(page, at: page.offset, memory: page.memory)
      if let dictionary = page.dictionary { keep(dictionary, at: dictionary.offset, memory: dictionary.values.memory) }
    }
    if memory > limit { dropOldest() }
  }

  private mutating func keep(_ object: AnyObject, at offset: Int, memory size: Int) {
    let entry = Entry(object: object, memory: size + Self.overhead, lastUse: now)
    memory += entry.memory - (entries.updateValue(entry, forKey: offset)?.memory ?? 0)
    if dropped.remove(offset) != nil { limit = min(Self.highestLimit, limit + 2 * entry.memory) }
  }

  /// It makes more room than is needed, so that the entries are not sorted for every row.
  private mutating func dropOldest() {
    let old = entries.filter { $0.value.lastUse < now }.sorted { $0.value.lastUse < $1.value.lastUse }
    for (offset, entry) in old where memory > limit - limit / 8 {
      entries[offset] = nil
      dropped.insert(offset)
      memory -= entry.memory
    }
  }
}
