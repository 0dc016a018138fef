import SheetBase
import SheetValues

/// The labels that runs of rows have in one column, though each stands only once in the file.
package struct LabelRuns: Sendable {
  package struct Run: Sendable {
    package let numbers: ClosedRange<Int>
    package let text: String
    package let stored: String?

    package init(_ numbers: ClosedRange<Int>, column: Int, of row: Row) {
      self.numbers = numbers
      text = row[column].trimmed
      stored = row.details[column]?.stored
    }
  }

  private let runs: [Run]

  /// They do not overlap.
  package init(_ runs: [Run]) { self.runs = runs.sorted { $0.numbers.lowerBound < $1.numbers.lowerBound } }

  package var texts: [String] { runs.map(\.text) }

  package func run(at number: Int) -> Run? {
    let next = runs[ifPresent: runs.indices.firstIndex { runs[$0].numbers.upperBound >= number }]
    return next?.numbers.contains(number) == true ? next : nil
  }

  /// With a cell for each of the rows that have `numbers`. `own` gives that of one which is in no run, by its offset.
  package func fill(_ vector: ColumnVector, numbers: [Int], own: (Int) -> BorrowedCell) {
    var appender = CellAppender(filling: vector, keepsForms: false)
    for (offset, number) in numbers.enumerated() {
      guard let run = run(at: number) else {
        appender.append(own(offset))
        continue
      }
      run.text.withBytes { text in
        (run.stored ?? "").withBytes { appender.append(BorrowedCell(text, stored: $0, form: CellForm(.text))) }
      }
    }
    appender.finish()
  }
}

extension Table {
  /// By column index, what the merges that reach down over several rows give each of those. An amount is no label, since
  /// it would be summed once for each row.
  func mergedLabels() -> [Int: LabelRuns] {
    let schema = schema
    let tall = design?.merges.filter { $0.numbers.count > 1 && $0.first.number > schema.report?.headEnd ?? 0 } ?? []
    let firstColumn = schema.columnIDs.first { schema[$0].guess.basis != .nothing }
    var runs: [Int: [LabelRuns.Run]] = [:]
    for merge in tall {
      let column = merge.first.column
      guard let row = row(at: index(ofNumber: merge.first.number)), row.number == merge.first.number else { continue }
      let isYear = Int(row.value(column.index)).map(Moment.likelyYears.contains) ?? false
      guard schema[column].type.kind != .number || column == firstColumn || isYear else { continue }
      runs[column.index, default: []].append(LabelRuns.Run(merge.numbers, column: column.index, of: row))
    }
    return runs.mapValues(LabelRuns.init)
  }
}
