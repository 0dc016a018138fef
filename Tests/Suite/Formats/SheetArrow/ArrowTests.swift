import Testing

@testable import TestSupport

private let types = [
  #"{"small":-3,"large":18446744073709551615,"half":1.5,"float":0.1,"truth":true,"text":"é","view":"longer than twelve bytes","#
    + #""bytes":"\\x00ff","decimal":-1.50,"date":"2024-02-29","time":"01:02:03","instant":"2024-07-03T10:46:40.123456789+01:00","#
    + #""duration":1.5,"list":[1,null],"struct":{"a":1,"b":[{"c":"x"}]},"map":{"k":1},"dictionary":"x","runs":"p","union":1,"#
    + #""uuid":"00000000-0000-0000-0000-000000000005"}"#,
  #"{"small":null,"large":null,"half":2,"float":null,"truth":null,"text":null,"view":"short","bytes":null,"decimal":null,"#
    + #""date":null,"time":null,"instant":null,"duration":null,"list":[],"struct":null,"map":null,"dictionary":null,"#
    + #""runs":"p","union":"b","uuid":null}"#,
]

@Test(arguments: ["types-lz4.arrow", "types-zstd.arrow", "types.arrows"]) func everyTypeOfArrowIsRead(name: String) {
  #expect(sheetview([written(name), "--to", "jsonl"]).lines == types)
}

@Test func whatPolarsWritesIsRead() {
  #expect(
    sheetview([written("polars.arrow"), "--to", "csv"]).lines == [
      "kind,size,wide", "a,M,1267650600228229401496703205376", ",S,1",
    ])
}

@Test func stepsWorkOnArrow() {
  let flags = words("--where small<0 --add twice=decimal*2 --columns dictionary,twice --to csv")
  #expect(sheetview([written("types-zstd.arrow")] + flags).lines == ["dictionary,twice", "x,-3"])
}

@Test(arguments: ["types-lz4.arrow", "types.arrows"]) func arrowThatIsCutIsRefused(name: String) {
  let whole = contents(of: written(name))
  for end in [whole.count - 20, whole.count - 201, 301] {
    let outcome = run(Array(whole[..<end]), words("--to jsonl"))
    #expect(outcome.status != 0, "at \(end)")
    #expect(outcome.lines.allSatisfy(types.contains))
  }
}

@Test func arrowWithChangedBytesEndsInRowsOrAnError() {
  var dice = Dice(seed: 5)
  let whole = contents(of: written("types.arrows"))
  for _ in 0..<200 {
    var changed = whole
    changed[dice.roll(8...whole.count - 1)] = dice.pick([0, 1, 127, 128, 255])
    let outcome = run(changed, words("--to csv"))
    #expect(outcome.status == 0 || outcome.errors.hasPrefix("sheetview: "))
  }
}
