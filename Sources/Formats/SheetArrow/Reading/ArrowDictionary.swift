import SheetBase
import SheetColumns
import SheetPlatform
import SheetTable

/// The values that a column's indexes stand for, as far as the stream had come. Later batches may add to them.
struct ArrowDictionary: Sendable {
  /// All that are known of it, and perhaps more than `count`.
  final class Entries: Sendable {
    private let parts: [ArrayValues]
    /// Of each part, the index after its last.
    private let ends: [Int]
    private let known: Locked<TextDictionary?> = Locked(nil)

    fileprivate init(_ parts: [ArrayValues]) {
      self.parts = parts
      ends = parts.reduce(into: []) { $0.append(($0.last ?? 0) + $1.rows.count) }
    }

    fileprivate var count: Int { ends.last ?? 0 }

    func value(at index: Int) -> ArrayValues.Value? {
      let part = ends.indices.firstIndex { ends[$0] > index }
      return parts[part].value(at: index - ends[part] + parts[part].rows.count)
    }

    /// Nil unless they are texts, and none is null.
    var texts: TextDictionary? {
      guard parts.allSatisfy({ $0.array.layout?.storedType == .text && !$0.hasNulls }) else { return nil }
      return known.with { known in
        if let known { return known }
        let vector = ColumnVector()
        for part in parts {
          for row in part.rows {
            vector.storage.append(textOrHex: part.bytes(at: row))
            vector.endText()
          }
        }
        vector.pointTextsIntoStorage()
        known = TextDictionary(vector)
        return known
      }
    }
  }

  private struct Store {
    var batches: [Batch] = []
    var parts: [ArrayValues] = []
    var entries: Entries = Entries([])
  }

  private(set) var count: Int = 0
  /// It is shared with the earlier and the later states of this dictionary.
  private let store: Locked<Store> = Locked(Store())

  mutating func append(_ batch: Batch) {
    count = min(count + batch.arrays[0].length, Message.farthest)
    store.with { $0.batches.append(batch) }
  }

  func entries() throws -> Entries {
    try store.with { store in
      guard store.entries.count < count else { return store.entries }
      for batch in store.batches[store.parts.count...] {
        store.parts.append(try ArrayValues(batch.arrays[0], rows: 0..<batch.arrays[0].length, in: batch))
      }
      store.entries = Entries(store.parts)
      return store.entries
    }
  }
}
