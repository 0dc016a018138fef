import SheetBase
import SheetTable
import SheetText

/// Tests cells against a pattern, on one thread.
package final class Matcher {
  /// Matches are looked for only this far into a cell, to be marked.
  private static var mostMarkedBytes: Int { 4096 }

  package let pattern: TextPattern
  private let normalizer: TextNormalizer = TextNormalizer()
  private let kernels: Kernels = .best
  private let isPlainASCII: Bool
  private let regex: RegexSearch?
  private var matchesEmptyCell: Bool = false

  package init(_ pattern: TextPattern) {
    self.pattern = pattern
    isPlainASCII = pattern.code == nil && pattern.needle.allSatisfy(\.isASCII)
    regex = RegexSearch(pattern)
    matchesEmptyCell = (try? matches(.none)) ?? true
  }

  @inline(__always) package func matches(_ cell: Bytes) throws -> Bool {
    guard pattern.code == nil else { return try search(normalizer.canonical(cell), from: 0) != nil }
    guard cell.count >= pattern.needle.count else { return false }
    // The search itself folds the case of ASCII.
    let needsLowering = pattern.foldsCase && !isPlainASCII && !cell.isASCII
    let text = needsLowering ? normalizer.lowercased(cell) : normalizer.canonical(cell)
    return pattern.needle.withUnsafeBufferPointer { kernels.contains($0, in: text, foldsCase: pattern.foldsCase) }
  }

  /// How many of a row's cells match, among `columns` or else all, counting no further than `most`.
  @inline(__always) func count(in block: Block, row: Int, columns: [Int]?, most: Int = .max) throws -> Int {
    if !block.updates.isEmpty, let update = block.updates[block.firstRow + row] {
      return min(most, try count(in: block, row: row, columns: columns, oldCells: update.oldCells))
    }
    if let record = block.rawRecord(row), !pattern.mayMatch(record) { return 0 }
    let columns = columns ?? (matchesEmptyCell ? nil : block.sparseColumns)
    var count = 0
    for index in 0..<(columns?.count ?? block.width(row)) {
      guard try matches(block.cell(row, columns?[index] ?? index)) else { continue }
      count += 1
      if count == most { break }
    }
    return count
  }

  /// A cell also matches by what is `behind` it, such as its old text under a comparison.
  package func matches(_ cell: Bytes, orAnyOf behind: [String]) throws -> Bool {
    try matches(cell) || behind.contains { text in try text.withBytes { try matches($0) } }
  }

  /// As `count`, for a row of a workbook, whose cells also match by their stored values and their notes.
  func count(in block: Block, row: Int, columns: [Int]?, notes: [Int: String]) throws -> Int {
    let oldCells = block.updates[block.firstRow + row]?.oldCells ?? [:]
    let width = max(block.width(row), (notes.keys.max() ?? 0) + 1, (oldCells.keys.max() ?? 0) + 1)
    return try (columns ?? Array(0..<width)).count { column in
      let behind = notes.isEmpty && oldCells.isEmpty ? [] : [notes[column], oldCells[column]].compactMap(\.self)
      return try matches(block.cell(row, column), orAnyOf: behind) || matches(block.value(row, column))
    }
  }

  private func count(in block: Block, row: Int, columns: [Int]?, oldCells: [Int: String]) throws -> Int {
    // A cell that was emptied may lie past the end of the new row.
    let width = max(block.width(row), (oldCells.keys.max() ?? 0) + 1)
    return try (columns ?? Array(0..<width)).count {
      try matches(block.cell(row, $0), orAnyOf: [oldCells[$0]].compactMap(\.self))
    }
  }

  /// Where the matches lie in `cell`, to mark them. Where accents had to be composed first, or colour codes taken out
  /// of its middle, all of it is marked.
  package func ranges(in cell: Bytes) -> [Range<Int>] {
    guard let isMatch = try? matches(cell), isMatch else { return [] }
    let value = cell.trimmed
    guard normalizer.canonical(cell).equals(value) else { return [0..<cell.count] }
    guard let cellStart = cell.baseAddress, let valueStart = value.baseAddress else { return [] }
    let indent = valueStart - cellStart
    let needsLowering = pattern.code == nil && pattern.foldsCase
    let text = needsLowering ? normalizer.lowercased(cell) : value
    var offsets = OffsetMap(from: text, to: value)
    var ranges: [Range<Int>] = []
    var start = 0
    while start < min(text.count, Self.mostMarkedBytes), let found = try? search(text, from: start) {
      let lowerBound = indent + offsets.advance(to: found.lowerBound)
      let upperBound = indent + offsets.advance(to: found.upperBound)
      ranges.append(lowerBound..<upperBound)
      start = max(found.upperBound, start + 1)
    }
    return ranges
  }

  private func search(_ text: Bytes, from start: Int) throws -> Range<Int>? {
    guard let regex else { return text[start...].firstRange(of: pattern.needle) }
    return try regex.firstMatch(in: text, from: start)
  }
}
