import Testing

@testable import TestSupport

/// A key `k`, and a value `v` that is shown to two places.
private func money(_ values: String...) -> [UInt8] {
  let rows = values.enumerated().map { #"<row><c><v>\#($0)</v></c><c s="2"><v>\#($1)</v></c></row>"# }
  return Book(rows: #"<row><c t="str"><v>k</v></c><c t="str"><v>v</v></c></row>"# + rows.joined()).bytes
}

@Test func aPercentInAnExpressionIsWhatAWorkbookStoresForIt() {
  #expect(run(money("0.04", "0.125", "6"), ["--where", "v > 5%", "--count"]).output == "2\n")
}

@Test func workbooksDifferWhereAFormatHidesTheChange() {
  let folder = Scratch()
  let old = folder.write(money("1.001"))
  let outcome = withExtendedLifetime(folder) { run(money("1.002"), ["--diff", old, "--key=k", "--to=csv"]) }
  #expect(outcome.status == 1 && outcome.lines.last == "update,0,2,2,v,1.001,1.002")
}

@Test func theCellLineHasTheStoredValue() {
  #expect(run(money("1.001"), ["--dump-screen", "--keys=l"]).output.contains("· value 1.001"))
}
