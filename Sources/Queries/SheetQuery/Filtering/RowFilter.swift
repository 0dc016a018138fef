import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// Some tests of rows, run together in one pass.
package struct RowFilter: Sendable {
  /// As it was typed.
  package enum Test: Equatable, Sendable {
    case text(String)
    case expression(String)
  }

  struct Result: Sendable {
    var kept: RowSet = RowSet()
    var coveredRows: Int = 0
  }

  /// The rows found so far, and when to show them next.
  struct Progress {
    var result: Result
    var shownCount: Int = 0
    var dueTime: Double = Machine.now + RowFilter.firstShowDelay

    /// Whether to show them now. The last rows of a slow pipe are shown at once, since the next may be long in coming.
    mutating func takeTurnToShow(after span: Range<Int>, of table: any Table) -> Bool {
      guard result.kept.count > shownCount else { return false }
      guard Machine.now >= dueTime || (span.upperBound == table.extent.settledRows && table.extent.isOpenPipe) else {
        return false
      }
      shownCount = result.kept.count
      dueTime = Machine.now + RowFilter.showInterval
      return true
    }
  }

  /// In seconds.
  private static var firstShowDelay: Double { 0.03 }
  private static var showInterval: Double { 0.1 }

  /// Those that its tests have been checked by.
  private(set) var types: ColumnTypes
  private let table: any Table
  private let matching: TextPattern.Options
  private var patterns: [TextPattern] = []
  private var expressions: [Expression] = []

  /// Reads only where the sample's types refuse a test, since a column may have turned to text after the sample.
  package init(_ tests: [Test], matching: TextPattern.Options, over rows: Relation, _ work: WorkHandle) throws {
    table = rows.table
    types = rows.types
    self.matching = matching
    for test in tests {
      switch test {
      case .text(let text): patterns.append(try TextPattern(text, options: matching))
      case .expression(let source): expressions.append(try Expression(source, table: table))
      }
    }
    guard (try? test(by: types)) == nil else { return }
    try types.settle(typedColumns, work)
    _ = try test(by: types)
  }

  var typedColumns: [ColumnID] { expressions.flatMap(\.typedColumns) }

  /// Where the tests may not ask what they seem to.
  func doubts(_ types: ColumnTypes) -> [Notice] {
    expressions.flatMap { Self.doubts(of: $0, types) }
  }

  /// A bare number is read as its column spells it, and beside percents a fraction may be meant otherwise.
  private static func doubts(of test: Expression, _ types: ColumnTypes) -> [Notice] {
    guard case .compare(let subject, let comparison, let other) = test.form else {
      return test.parts.flatMap { doubts(of: $0, types) }
    }
    guard comparison.isTyped, let column = subject.column, types[column].unit == .percent(isSpelled: true),
      let literal = other.literal, let number = Double(literal), number != 0, number.magnitude < 1
    else { return [] }
    let name = types.schema[column].name.abridged
    return [Notice("\(name): \(literal) is taken as \(literal)%", remedy: "write the % sign to be sure")]
  }

  private func test(by types: ColumnTypes) throws -> any RowTest {
    let builder = TestBuilder(types: OperandTypes(types, matching: matching))
    return CombinedTest(try expressions.map(builder.test(for:)), needsAll: true)
  }

  /// `early` is called now and then with the rows found so far.
  func run(
    over input: Relation, types: ColumnTypes, from start: Result?, _ work: WorkHandle, misfits: inout Misfits,
    early: @Sendable (Result) -> Void
  ) throws -> Result {
    var scan = Scan(table, columns: patterns.isEmpty ? expressions.flatMap(\.columns) : nil, work)
    let candidates = input.kept
    let firstRow = start?.coveredRows ?? 0
    let end = candidates?.bounds.upperBound ?? input.order?.count ?? Int.max
    scan.rows = firstRow..<max(firstRow, end)
    if let candidates { scan.wants = { candidates.overlaps($0) } }
    scan.prefilter = patterns.sorted { $0.anchor.count > $1.anchor.count }.lazy.compactMap(\.prefilter).first
    // A table knows its values' keys only by the types in its schema.
    let schema = table.schema
    scan.bounds = try test(by: types).bounds.filter { types[$0.column] == schema[$0.column].type }
    let progress = Locked(Progress(result: start ?? Result()))
    let states = try scan.inOrder {
      (matchers: patterns.map(Matcher.init), test: try test(by: types), misfits: Misfits())
    } make: { state, block in
      var passes = try state.test.evaluate(block, misfits: &state.misfits)
      if let candidates {
        for row in passes.indices where passes[row] { passes[row] = candidates.contains(block.firstRow + row) }
      }
      for matcher in state.matchers {
        for row in passes.indices where passes[row] {
          passes[row] = try matcher.count(in: block, row: row, columns: nil, most: 1) > 0
        }
      }
      return RowSet.Run(passes, firstRow: block.firstRow)
    } take: { span, rows in
      progress.with { progress in
        if let rows { progress.result.kept.append(rows) }
        progress.result.coveredRows = span.upperBound
        if progress.takeTurnToShow(after: span, of: table) { early(progress.result) }
      }
    }
    for state in states { misfits.add(state.misfits) }
    return progress.current.result
  }
}
