import CPcre2
import SheetBase
import SheetPlatform
import SheetTable
import SheetText

/// Tests cells against a pattern, on one thread.
package final class Matcher {
  private static var firstStackBytes: Int { 32 << 10 }
  private static var mostStackBytes: Int { 16 << 20 }
  /// Stops a pattern that backtracks without end.
  private static var mostSteps: UInt32 { 2_000_000 }
  /// Matches are looked for only this far into a cell, to be marked.
  private static var mostMarkedBytes: Int { 4096 }

  package let pattern: TextPattern
  private let normalizer: TextNormalizer = TextNormalizer()
  private let kernels: Kernels = .best
  private let isPlainASCII: Bool
  private let data: OpaquePointer?
  private let context: OpaquePointer?
  private let stack: OpaquePointer?

  package init(_ pattern: TextPattern) {
    self.pattern = pattern
    isPlainASCII = pattern.code == nil && pattern.needle.allSatisfy(\.isASCII)
    data = pattern.code.flatMap { _ in pcre2_match_data_create_8(1, nil) }
    context = pattern.code.flatMap { _ in pcre2_match_context_create_8(nil) }
    stack = pattern.code.flatMap { _ in pcre2_jit_stack_create_8(Self.firstStackBytes, Self.mostStackBytes, nil) }
    guard context != nil else { return }
    pcre2_set_match_limit_8(context, Self.mostSteps)
    pcre2_jit_stack_assign_8(context, nil, UnsafeMutableRawPointer(stack))
  }

  deinit {
    pcre2_match_data_free_8(data)
    pcre2_match_context_free_8(context)
    pcre2_jit_stack_free_8(stack)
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
    var count = 0
    for index in 0..<(columns?.count ?? block.width(row)) {
      guard try matches(block.cell(row, columns?[index] ?? index)) else { continue }
      count += 1
      if count == most { break }
    }
    return count
  }

  /// Under a comparison, a cell that has changed matches by its old text too.
  package func matches(_ cell: Bytes, oldText: String?) throws -> Bool {
    if try matches(cell) { return true }
    return try oldText?.withBytes { try matches($0) } ?? false
  }

  private func count(in block: Block, row: Int, columns: [Int]?, oldCells: [Int: String]) throws -> Int {
    // A cell that was emptied may lie past the end of the new row.
    let width = max(block.width(row), (oldCells.keys.max() ?? 0) + 1)
    return try (columns ?? Array(0..<width)).count { try matches(block.cell(row, $0), oldText: oldCells[$0]) }
  }

  /// Where the matches lie in `cell`, to mark them. Where accents had to be composed first, all of it is marked.
  package func ranges(in cell: Bytes) -> [Range<Int>] {
    guard let isMatch = try? matches(cell), isMatch else { return [] }
    let needsLowering = pattern.code == nil && pattern.foldsCase
    let text = needsLowering ? normalizer.lowercased(cell) : normalizer.canonical(cell)
    guard text.count == cell.trimmed.count else { return [0..<cell.count] }
    let indent = cell.firstIndex { !$0.isBlank } ?? 0
    var ranges: [Range<Int>] = []
    var start = 0
    while start < min(text.count, Self.mostMarkedBytes), let found = try? search(text, from: start) {
      ranges.append(found.lowerBound + indent..<found.upperBound + indent)
      start = max(found.upperBound, start + 1)
    }
    return ranges
  }

  private func search(_ text: Bytes, from start: Int) throws -> Range<Int>? {
    guard let code = pattern.code else { return text[start...].firstRange(of: pattern.needle) }
    // An empty cell may have no address, which PCRE2 refuses.
    let empty: StaticString = ""
    let result = pcre2_match_8(code, text.baseAddress ?? empty.utf8Start, text.count, start, 0, data, context)
    guard result != PCRE2_ERROR_NOMATCH else { return nil }
    guard result >= 0, let ends = pcre2_get_ovector_pointer_8(data) else {
      let cause = TextPattern.message(for: result)
      throw Failure("the pattern '\(pattern.text.abridged)' failed on one cell (\(cause)); make it simpler")
    }
    return min(ends[0], ends[1])..<ends[1]
  }
}
