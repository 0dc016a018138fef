import SheetBase
import SheetTable

/// A part of an expression, made ready for one thread.
///
/// It answers for a whole block at a time, so that each test is one tight loop over one column.
protocol RowTest: AnyObject {
  /// For each row of `block`, whether it passes.
  func evaluate(_ block: Block, misfits: inout Misfits) throws -> [Bool]

  /// What every row that passes lies within.
  var bounds: [ScanRequest.Bounds] { get }
}

extension RowTest {
  var bounds: [ScanRequest.Bounds] { [] }
}

/// `and`, or `or`.
final class CombinedTest: RowTest {
  private let parts: [any RowTest]
  private let needsAll: Bool

  init(_ parts: [any RowTest], needsAll: Bool) {
    self.parts = parts
    self.needsAll = needsAll
  }

  var bounds: [ScanRequest.Bounds] {
    guard !needsAll else { return parts.flatMap(\.bounds) }
    // Of alternatives, only a column that each of them bounds is bounded.
    return parts.dropFirst().reduce(parts.first?.bounds ?? []) { shared, part in
      let others = part.bounds
      return shared.compactMap { own in others.first { $0.column == own.column }?.union(own.keys) }
    }
  }

  func evaluate(_ block: Block, misfits: inout Misfits) throws -> [Bool] {
    guard let first = parts.first else { return [Bool](repeating: needsAll, count: block.count) }
    var results = try first.evaluate(block, misfits: &misfits)
    for part in parts.dropFirst() {
      let partResults = try part.evaluate(block, misfits: &misfits)
      for (row, result) in partResults.enumerated() where result != needsAll { results[row] = result }
    }
    return results
  }
}

final class NegatedTest: RowTest {
  private let part: any RowTest

  init(_ part: any RowTest) { self.part = part }

  func evaluate(_ block: Block, misfits: inout Misfits) throws -> [Bool] {
    try part.evaluate(block, misfits: &misfits).map(!)
  }
}

/// A test of one column's text alone. On a dictionary it runs once for each entry.
final class TextTest: RowTest {
  private let column: ColumnID
  /// Whether a cell that spells the empty value is tested as an empty one.
  private let emptiesNulls: Bool
  private let passes: (Bytes) throws -> Bool
  private var testedDictionary: TextDictionary?
  private var entryResults: [Bool] = []

  init(_ column: ColumnID, emptiesNulls: Bool = false, passes: @escaping (Bytes) throws -> Bool) {
    self.column = column
    self.emptiesNulls = emptiesNulls
    self.passes = passes
  }

  func evaluate(_ block: Block, misfits: inout Misfits) throws -> [Bool] {
    var results = try evaluateTexts(block)
    guard emptiesNulls, block.nullSpellings != nil else { return results }
    let emptyResult = try passes(.none)
    block.forEachCell(in: column.index, usesValues: true) { row, value in
      if value.isEmpty { results[row] = emptyResult }
    }
    return results
  }

  private func evaluateTexts(_ block: Block) throws -> [Bool] {
    guard let vector = block.vector(column.index), case .dictionary(let dictionary) = vector.encoding else {
      var results = [Bool](repeating: false, count: block.count)
      try block.forEachCell(in: column.index) { row, cell in results[row] = try passes(cell) }
      return results
    }
    if testedDictionary !== dictionary {
      entryResults = try dictionary.entries.map(passes)
      testedDictionary = dictionary
    }
    let nullResult = try vector.nulls.count > 0 && passes(.none)
    return (0..<block.count).map { vector.isNull($0) ? nullResult : entryResults[Int(vector.codes[$0])] }
  }
}

extension ScanRequest.Bounds {
  /// With all that lies between.
  func union(_ other: ClosedRange<UInt64>) -> ScanRequest.Bounds {
    let lowest = min(keys.lowerBound, other.lowerBound)
    let highest = max(keys.upperBound, other.upperBound)
    return ScanRequest.Bounds(column: column, keys: lowest...highest)
  }
}
