import SheetDocument
import SheetOptions
import SheetQuery
import SheetTable
import SheetValues
import Testing

@testable import TestSupport

private func rows(_ range: Range<Int>) -> [[String]] { range.map { ["k\($0 % 7)", "\($0)", "\($0 % 10)"] } }

private func counted(phase: Extent.Phase = .done) -> CountingTable {
  let schema = Schema(derived: [("k", .text), ("a", .number), ("b", .number)])
  return CountingTable(schema: schema, rows: rows(0..<2000), phase: phase)
}

extension CountingTable {
  /// How many rows `body` reads.
  fileprivate func rowsRead(by body: () throws -> Void) rethrows -> Int {
    reads.with { $0 = 0 }
    try body()
    return reads.current
  }
}

private func indexes(of relation: Relation) -> [Int] { (0..<relation.count).map(relation.rowIndex) }

@Suite struct PipelineTests {
  @Test func changingAStepAfterAPivotDoesNotReadTheSourceAgain() throws {
    let table = counted()
    let pivot = words("--where a>=100 --pivot k --aggregate x=sum(a),y=sum(b) --then")
    var result = try table.unasked.applying(pivot)
    let endings = [
      (["--add", "r = x / y"], 7), (["--add", "r = x / y", "--where", "k = k3"], 1), (["--sort", "x:desc"], 7),
      (["--sql", "select k from t limit 2"], 2), (["--aggregate", "max(x)"], 1),
    ]
    for (ending, count) in endings {
      let read = try table.rowsRead {
        result = try result.applying(pivot + ending)
        #expect(try cells(of: result.relation.asTable()).count == count)
      }
      #expect(read == 0, "\(ending)")
    }
    #expect(try table.rowsRead { _ = try result.applying(words("--where a>=200 --pivot k")) } > 2000)
  }

  @Test func neighbouringFiltersRunInOneScan() throws {
    let table = counted()
    let one = try table.rowsRead { _ = try table.applying(words("--filter 1")) }
    #expect(try table.rowsRead { _ = try table.applying(words("--filter 1 --filter k --then --filter 2")) } == one)
  }

  @Test func aFurtherFilterReadsOnlyTheRowsThatAreLeft() throws {
    let table = counted()
    let first = try table.unasked.applying(words("--where a<100"))
    var second = first
    #expect(try table.rowsRead { second = try first.applying(words("--where a<100 --filter k3")) } == 100)
    #expect(second.relation.count == 14)
  }

  @Test func filtersAndSortsKeepToTheSameTable() throws {
    let table = counted()
    let left = try table.applying(words("--where a<30 --sort a:desc --then --where b<2 --then --sort b"))
    #expect(left.table === table)
    #expect(indexes(of: left) == [20, 10, 0, 21, 11, 1])
  }

  @Test func aFilterAfterSectionsLeavesThoseThatStillHaveRows() throws {
    let left = try counted().applying(words("--group-by k --then --where a<3"))
    let sections = try #require(left.sections)
    #expect((0..<sections.count).map(sections.positions) == [0..<1, 1..<2, 2..<3])
  }

  @Test func aChainGoesOnFromWhereItWasWhenTheTableGrows() throws {
    let table = counted(phase: .caughtUp)
    let chain = words("--filter 1 --hide k --then --add c=b --then --filter 2 --sort c")
    let first = try table.unasked.applying(chain)
    table.append(rows(2000..<2030))
    #expect(first.isBehind)
    var grown = first
    #expect(try table.rowsRead { grown = try first.applying(chain) } <= 500)
    #expect(!grown.isBehind)
    #expect(try indexes(of: grown.relation) == indexes(of: table.applying(chain)))
  }

  @Test func aCheckRefusesAMistakeInALaterStageWithoutReading() throws {
    let table = counted()
    let options = try Settings(arguments: words("--filter 1 --hide a --then --sort a")).view
    let read = table.rowsRead {
      #expect(messageThrown { try table.unasked.check(options) } == "step 3 (--sort): no column named 'a'")
    }
    #expect(read == 0)
  }

  @Test func sortedRowsAreGatheredInAFewPasses() throws {
    let table = counted()
    table.append(rows(2000..<9000))
    let sorted = try table.applying(words("--sort b:desc,a"))
    let expected = rows(0..<9000).sorted { ($1[2], $0[1].count, $0[1]) < ($0[2], $1[1].count, $1[1]) }
    var found: [[String]] = []
    #expect(try table.rowsRead { found = try cells(of: sorted.asTable()) } <= 3 * 9000)
    #expect(found == expected)
  }
}
