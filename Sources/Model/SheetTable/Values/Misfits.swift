import SheetBase
import SheetValues

/// The filled cells that a column's type could not read, so that none is dropped silently.
package struct Misfits: Sendable {
  private struct Tally {
    var count: Int = 0
    /// The one that sorts first, so that the same is quoted however the threads ran.
    var example: [UInt8]?

    mutating func add(_ text: some Collection<UInt8>, times: Int) {
      count += times
      if let example, !text.lexicographicallyPrecedes(example) { return }
      example = Array(text)
    }

    var quotedExample: String { "'\(String(decoding: example ?? [], as: UTF8.self).abridged)'" }
  }

  private static var longestExample: Int { 200 }

  private var unreadable: [ColumnID: Tally] = [:]
  private var missing: [ColumnID: Tally] = [:]

  /// By the expression that has made them.
  private var ofComputedTexts: [String: Notice] = [:]

  package init() {}

  package var isEmpty: Bool { unreadable.isEmpty && missing.isEmpty && ofComputedTexts.isEmpty }

  package var doubtedColumns: [ColumnID] { Array(unreadable.keys) }

  /// With those that had only words for missing.
  package var columns: [ColumnID] {
    unreadable.isEmpty && missing.isEmpty ? [] : Set(unreadable.keys).union(missing.keys).sorted()
  }

  /// `text` is trimmed.
  @inline(__always) package mutating func note(_ text: Bytes, in column: ColumnID, times: Int = 1) {
    if !text.isEmpty { noteFilled(text, in: column, times: times) }
  }

  /// For a text that `expression` has made, which is in no column. Only the first is kept.
  package mutating func note(_ text: Bytes, madeBy expression: String, as kind: ValueType.Kind) {
    guard ofComputedTexts[expression] == nil, !Word.isMissing(text) else { return }
    let example = text.string.abridged
    ofComputedTexts[expression] = Notice("\(expression): values such as '\(example)' are unreadable as a \(kind)")
  }

  package var noticesOfComputedTexts: [Notice] { ofComputedTexts.sorted { $0.key < $1.key }.map(\.value) }

  package mutating func addComputedTexts(of other: Misfits) {
    ofComputedTexts.merge(other.ofComputedTexts) { first, _ in first }
  }

  package mutating func add(_ other: Misfits) {
    addComputedTexts(of: other)
    for (column, tally) in other.unreadable {
      unreadable[column, default: Tally()].add(tally.example ?? [], times: tally.count)
    }
    for (column, tally) in other.missing {
      missing[column, default: Tally()].add(tally.example ?? [], times: tally.count)
    }
  }

  /// As in "2 unreadable, such as 'tbd'", over all columns.
  package var summary: String? {
    guard let first = unreadable.min(by: { $0.key < $1.key })?.value else { return nil }
    return "\(unreadable.values.map(\.count).reduce(0, +).grouped) unreadable, such as \(first.quotedExample)"
  }

  package func notices(_ column: ColumnID, name: String, kind: ValueType.Kind) -> [Notice] {
    let bad = unreadable[column].map {
      "\(name.abridged): \($0.count.counted("value")) unreadable as a \(kind == .text ? .number : kind), such as \($0.quotedExample)"
    }
    let absent = missing[column].map {
      "\(name.abridged): \($0.count.counted("value")) such as \($0.quotedExample) taken as empty"
    }
    return [bad.map { Notice($0) }, absent.map { Notice.routine($0) }].compactMap(\.self)
  }

  @inline(never) private mutating func noteFilled(_ text: Bytes, in column: ColumnID, times: Int) {
    if Word.isMissing(text) {
      missing[column, default: Tally()].add(text, times: times)
    } else {
      unreadable[column, default: Tally()].add(text.prefix(Self.longestExample), times: times)
    }
  }
}
