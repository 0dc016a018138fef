import Testing

@testable import TestSupport

private let epochs: [[UInt8]] = [
  Array("time,n\n1700000000,1\n".utf8), Array("{\"time\":1700000000000,\"n\":1}\n".utf8),
  Book(["time,n", "1700000000,1"]).bytes,
]

@Test(arguments: epochs) func epochsThatAreSaidToBeDatesAreExportedAsSuch(file: [UInt8]) {
  let typed = run(file, words("--type time=date --typed --to jsonl"))
  #expect(typed.lines == [#"{"time":"2023-11-14T22:13:20Z","n":1}"#])
  let folder = Scratch()
  _ = run(file, words("--type time=date --count --keys") + [":write \(folder.path)/o.xlsx<Enter>"])
  #expect(sheetview([folder.path + "/o.xlsx", "--to=csv"]).lines.last == "2023-11-14 22:13:20,1")
  withExtendedLifetime(folder) {}
}
