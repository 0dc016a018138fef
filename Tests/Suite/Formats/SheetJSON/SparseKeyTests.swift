import Testing

@testable import TestSupport

/// Each has a key that no other has.
private let records = (0..<1500).map {
  #"{"id":\#($0),"k\#($0)":\#($0 % 3 == 0 ? #"{"in":"v\#($0)"}"# : "\($0 + 5000)")}"#
}

@Test func recordsWithEverNewKeysArePrintedAsTheyCame() {
  #expect(run(records.joined(separator: "\n"), "--to jsonl").lines == records)
}

@Test func recordsWithEverNewKeysAreFilteredByAllTheirCells() {
  let table = records.joined(separator: "\n")
  #expect(run(table, "--filter v1497 --to jsonl").lines == [records[1497]])
  #expect(run(table, "--filter 6499 --columns k1499,id --to csv").lines == ["k1499,id", "6499,1499"])
  #expect(run(table, "--regex --filter ^$ --count").lines == ["1500"])
}
