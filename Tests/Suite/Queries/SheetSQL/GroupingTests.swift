import SheetBase
import SheetWork
import Testing

@testable import SheetSQL
@testable import TestSupport

/// Groups of equal values, in SQLite's order.
private func orderedValues(in batch: Batch) -> [[SQLValue]] {
  func text(_ text: String) -> [SQLValue] { [text.withBytes(batch.keep(_:))] }
  let numbers: [[SQLValue]] = [
    [.null, .float(.nan)], [.float(-.infinity)], [.integer(.min), .float(-0x1p63)], [.integer(.min + 1)],
    [.float(-1.5)],
    [.integer(0), .float(-0.0), .float(0)], [.float(0.25)], [.integer(7), .float(7)],
    [.integer(1 << 60), .float(0x1p60)],
    [.integer(1 << 60 + 1)], [.integer(.max)], [.float(0x1p63)],
  ]
  let texts = ["", "\0", "\0a", "B", "a", "a\0", "a\u{1}", "ab", String(repeating: "z", count: 40_000)].map(text)
  return numbers + texts + ["", "\0", "a"].map { [$0.withBytes(batch.keep(blob:))] }
}

@Test(arguments: [1, 2000, Int.max], [false, true])
func groupedRowsAreInTheOrderOfAStableSort(runSize: Int, isDescending: Bool) throws {
  var dice = Dice(seed: runSize % 7)
  let pool = Batch()
  let groups = orderedValues(in: pool)
  let rows = (0..<1500).map { _ in (first: dice.roll(0...groups.count - 1), second: dice.roll(0...2)) }
  var batches = stride(from: 0, to: rows.count, by: 100).map { start in
    let values = (start..<start + 100).flatMap { index in
      [.integer(Int64(rows[index].second)), .integer(Int64(-index)), dice.pick(groups[rows[index].first])] as [SQLValue]
    }
    return values.withUnsafeBufferPointer { Batch(rows: $0, at: Array(start..<start + 100), textsOf: pool) }
  }[...]
  let keys = [
    Grouping.Key(
      place: 2, isDescending: isDescending, trait: isDescending ? .text : .number(isSeconds: false, hasMisfits: true)),
    Grouping.Key(place: 0, isDescending: false, trait: .text),
  ]
  let grouping = Grouping(keys: keys, columnCount: 3, dates: InstantOrder(zone: nil))
  let grouped = try GroupedRows(grouping, runSize: runSize, budget: MemoryBudget(), WorkHandle()) { batches.popFirst() }
  var found: [Int] = []
  try grouped.merge(WorkHandle()) { batch in
    for row in 0..<batch.rowCount {
      let index = batch.index(ofRow: row)
      found.append(index)
      let numbers = [0, 1].map { batch.cells.value(row: row, place: $0).asFloat }
      #expect(numbers == [Double(rows[index].second), Double(-index)])
    }
  }
  func rank(_ index: Int) -> (Int, Int, Int) {
    (rows[index].first * (isDescending ? -1 : 1), rows[index].second, index)
  }
  #expect(found == rows.indices.sorted { rank($0) < rank($1) })
}

@Test func oneInstantIsOneGroupInAnySpelling() {
  let table = "at\n2025-03-01T12:00:00+02:00\n2025-02-28T23:00:00Z\nsoon\n2025-03-01T10:00:00Z\n1969-01-01T00:00:00Z\n"
  #expect(csv(table, "--sql", "select count(*) n from t group by at") == ["n", "1", "1", "2", "1"])
}

@Test func aTextKeepsItsZerosInAQuery() {
  let records = ["a\\u0000b", "a", "a\\u0000b", ""].map { #"{"s":"\#($0)"}"# + "\n" }.joined()
  let lines = csv(records, "--sql", "select 'x' || hex(s) h, count(*) n from t group by s")
  #expect(lines == ["h,n", "x,1", "x61,1", "x610062,2"])
}

/// The inner table is too large for the cache, so its rows are asked for ahead.
@Test func aJoinToManyRowsFindsEachPartner() {
  let folder = Scratch()
  let parts = folder.write("code,n\n" + (0..<7000).map { "p\($0),\($0)\n" }.joined(), to: "parts.csv")
  let codes = (0..<9000).map { $0 * 7919 % 8000 }
  let orders = folder.write("id,code\n" + codes.map { "\($0),\($0 % 50 == 49 ? "" : "p\($0)")\n" }.joined())
  let outcome = sheetview([orders, parts, "--to=csv", "--sql", "select sum(n) from t join parts using (code)"])
  #expect(outcome.lines.last == "\(codes.filter { $0 < 7000 && $0 % 50 != 49 }.reduce(0, +))")
}

@Test func eachRowOfAGroupKeepsItsOwnSpelling() {
  let table = "at,n\n2025-03-01T12:00:00+02:00,1\n2025-03-01T10:00:00Z,1.0\n"
  #expect(csv(table, "--sql", "select count(*) n from t where at like '%Z' group by at") == ["n", "1"])
  #expect(csv(table, "--sql", "select group_concat(typeof(n), ' ') k from t group by n") == ["k", "integer real"])
}

/// The rows are so long that SQLite sorts them in many runs.
@Test func rowsThatTieInALargeSortKeepTheirOrder() {
  let query = """
    with recursive n(i) as (values (1) union all select i + 1 from n where i < 400)
    select group_concat(i, ' ') ids, sum(length(long)) size
    from (select i, zeroblob(50000 + i) long from n limit 400) group by i % 1
    """
  #expect(
    csv("a\n1\n", "--sql", query).last?.split(separator: ",")[0]
      == (1...400).map(String.init).joined(separator: " ")[...])
}
