import SheetBase
import SheetGuess
import SheetPlatform
import SheetTable

/// Finds where a table ends as its rows are indexed, and what stands under it.
struct TableEnd: Sendable {
  /// Testing an empty line is slow, and a file with more than these uses them for something else.
  private static let mostGapsTried: Int = 500

  var tailFinder: TailFinder
  /// Nil where no other table is looked for.
  var tableBreak: TableBreak?
  var nextTableNumber: Int?
  /// Lines that close the text and are no part of it.
  var closingLines: [String] = []
  /// What was under a drawn table, which is known when its last row has come.
  var remainder: Locked<Remainder>?
  private var searchedRuns: Int = 0
  private var gapsTried: Int = 0

  init(_ shape: Shape) {
    tailFinder = shape.tailFinder
    tableBreak = shape.tableBreak
    nextTableNumber = shape.secondTableNumber
  }

  /// Completes `extent`, whose `rows` are all that were indexed. `isExhausted` says that no more have come.
  mutating func settle(_ extent: inout Extent, of rows: IndexedRows, summary: RowIndex.Summary, isExhausted: Bool) {
    seekBreak(in: rows, summary: summary, isExhausted: isExhausted)
    var isWhole = summary.isDone
    var beyond: [Row] = []
    if let number = nextTableNumber, number < summary.end.number {
      extent.rows = rows.firstRow(fromNumber: number)
      extent.nextTableNumber = number
      isWhole = true
    } else if let lastNumber = tailFinder.lastNumber, lastNumber + 1 < summary.end.number {
      let count = rows.firstRow(fromNumber: lastNumber + 1)
      beyond = (count..<max(count, extent.rows)).prefix(tailFinder.mostRowsBeyond).compactMap(rows.row)
      extent.rows = min(count, extent.rows)
      isWhole = isWhole || beyond.count == tailFinder.mostRowsBeyond
    }
    guard isWhole || isExhausted else {
      // The table may yet turn out to end at a gap that has not been searched.
      let unsearched = tableBreak == nil ? nil : summary.rowsNearGaps[ifPresent: searchedRuns]
      let earliestEnd = min(extent.rows, unsearched?.lowerBound ?? .max)
      extent.settledRows = max(0, earliestEnd - tailFinder.reach - closingLines.count)
      return
    }
    if let last = rows.row(at: extent.rows - 1), last.count == 1, closingLines.contains(last[0].trimmed) {
      extent.rows -= 1
    }
    let tail = tailFinder.tail(ofRows: extent.rows, rows.row)
    extent.settledRows = tail.records
    guard isWhole else { return }
    extent.phase = .done
    extent.rows = tail.records
    extent.footer = tail.footer
    extent.notes = tail.notes + beyond
    extent.notices += tail.notices
    guard let remainder = remainder?.current else { return }
    extent.notes += remainder.notes.enumerated().map { Row(number: summary.end.number + $0, cells: [$1]) }
    extent.notices += remainder.notices
    if remainder.nextOffset != nil { extent.nextTableNumber = summary.end.number + remainder.notes.count }
  }

  private mutating func seekBreak(in rows: IndexedRows, summary: RowIndex.Summary, isExhausted: Bool) {
    guard let tableBreak else { return }
    while nextTableNumber == nil, let run = summary.rowsNearGaps[ifPresent: searchedRuns] {
      guard isExhausted || summary.isDone || run.upperBound + TableBreak.reach <= summary.end.row else { return }
      searchedRuns += 1
      var above = rows.row(at: run.lowerBound - 1)
      for index in run where gapsTried < Self.mostGapsTried {
        guard let row = rows.row(at: index) else { break }
        defer { above = row }
        guard let above, row.number > above.number + 1 else { continue }
        gapsTried += 1
        guard tableBreak.isAt((index..<index + TableBreak.reach).compactMap(rows.row)) else { continue }
        nextTableNumber = row.number
        return
      }
    }
  }
}
