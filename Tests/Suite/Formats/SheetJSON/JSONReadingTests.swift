import SheetBase
import SheetJSON
import SheetTable
import SheetWork
import Testing

@testable import TestSupport

private func formatOf(_ text: String, _ flags: String = "") -> String {
  let dump = run(text, flags, "--dump-source").output
  return dump.firstMatch(of: /"format": ?"(\w+)"/).map { String($0.1) } ?? ""
}

/// More than the sample that the first columns come from.
private let filler = String(
  repeating: #"{"id":1,"e":null,"m":{"k":1},"pad":"\#(String(repeating: "x", count: 999))"}"# + "\n", count: 400)

@Test(arguments: [
  "[2025-01-01 10:00] started\n[2025-01-01 10:01] stopped\n", "[id],[name]\n1,a\n", "{a},b\n1,2\n", "[1],b\n[2],c\n",
  "{\"a\":1}\tx\n{\"a\":2}\ty\n", "[Section]\nkey=1\n", "[1]\nfoo\nbar\n", "{\"made\":1}\na,b\n1,2\n3,4\n", "1\n2\n",
  "[\"a\",\"b\"],c\n[\"d\"],e\n", "[{\"a\":1}],x\n[{\"a\":2}],y\n", "{'a': 1}\n{'a': 2}\n",
  "[    0.000] boot\n[    0.120] up\n",
])
func textThatOnlyStartsLikeJSONStaysText(text: String) {
  #expect(!["json", "jsonl", ""].contains(formatOf(text)))
}

@Test func theFormatFlagOverrulesTheGuessOfJSON() {
  let log = "{\"a\":1}\n{\"a\":2}\n"
  #expect(
    formatOf(log) == "jsonl" && formatOf(log, "--format text") == "text" && formatOf(log, "--format csv") == "csv")
  #expect(formatOf("[1]") == "json")
  #expect(csv("1\n\"b\"\n", "--format jsonl") == ["value", "1", "b"])
  #expect(csv("[1,2]", "--format jsonl") == ["A,B", "1,2"])
  #expect(csv("{\n\"n\":1,\"r\":[{}]}", "--format jsonl") == ["n,r", "1,[{}]"])
  #expect(run("a,b\n", "--format json --to csv").errors.contains("bad JSON at line 1, column 1"))
}

@Test(arguments: [
  ("[1, \"b\", null]", ["value", "1", "b", "\"\""]),
  ("[[1,2],[3,4,[5]]]", ["A,B,C", "1,2,", "3,4,[5]"]),
  ("[1,2]\n[3,4]\n", ["A,B", "1,2", "3,4"]),
  (#"[["name","n"],["ash",1]]"#, ["name,n", "ash,1"]),
  (#"[["ash","elm"],["oak","fir"]]"#, ["A,B", "ash,elm", "oak,fir"]),
  (#"{"a":1,"b":{"c":[1, 2],"d":{}}}"#, ["a,b.c,b.d", "1,\"[1,2]\",{}"]),
  (#"[{"a":{"x":1},"b":2},{"a":{"y":3}},7]"#, ["a.x,a.y,b,(value)", "1,,2,", ",3,,", ",,,7"]),
  (#"{"a":1}{"a":2} {"a":3}"#, ["a", "1", "2", "3"]),
  ("\u{1E}{\"a\":1}\n\u{1E}{\"a\":2}\n", ["a", "1", "2"]),
  ("starting\r\n{\"a\":1}\r\n{\"a\":2}\r\n", ["a,(line)", ",starting", "1,", "2,"]),
  ("{\n\"a\":1\n}\n[warn] x\n{\n\"a\":2}", ["a,(line)", "1,", ",[warn] x", "2,"]),
  ("\n\n [{\"a\":1}]\n[{\"a\":2}]", ["a", "1", "2"]),
  ("[]", []),
  ("```json\n[\n {\"a\":1}\n]\n```\n", ["a", "1"]),
  ("// saved\n{\"n\":1,\"r\":[{\"a\":1}]}", ["a", "1"]),
  ("// saved\n{\"a\":1}\n{\"a\":2}", ["a,(line)", ",// saved", "1,", "2,"]),
  ("HTTP/1.1 200 OK\r\nServer: x\r\n\r\n[{\"a\":1}]", ["a", "1"]),
])
func eachLayoutOfJSONIsATable(text: String, rows: [String]) {
  #expect(csv(text) == rows)
}

@Test func flagsPlaceATableOfJSON() {
  #expect(csv(#"[["name","n"],["ash",1]]"#, "--no-header") == ["A,B", "name,n", "ash,1"])
  #expect(csv(#"[["a","b"],["c","d"]]"#, "--header-rows 1") == ["a,b", "c,d"])
  #expect(csv("reply\n\n[{\"a\":1}]", "--skip 1 --format json") == ["a", "1"])
  #expect(run("[{\"a\":1}]", "--footer-rows 1 --to csv").errors.contains("no footer"))
}

@Test func jsonIsReadInOtherEncodings() {
  let wide = "\u{FEFF}[{\"é\":\"東\"}]".utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
  #expect(run(wide, ["--to", "csv"]).lines == ["é", "東"])
  #expect(run(Array(wide.dropFirst(2)), ["--to", "csv"]).lines == ["é", "東"])
  let late = run(Array((filler + #"{"pad":"a"#).utf8) + [0xE9] + Array("\"}".utf8), words("--columns pad --to csv"))
  #expect(late.lines.last == "a\u{FFFD}" && late.errors.contains("not UTF-8"))
}

@Test func theArraysOfAnObjectAreTabs() throws {
  let reply = #"{"n":2,"x":[{"a":1}],"tags":[1],"y":{"z":[{"b":2}]}}"#
  #expect(csv(reply) == ["a", "1"] && run(reply, "--to csv").errors.contains("2 tables"))
  #expect(csv(reply, "--sheet y.z") == ["b", "2"])
  #expect(csv(#"{"links":[{"a":1}],"data":[{"b":2}]}"#) == ["b", "2"])
  #expect(csv(#"{"links":[{"a":1}],"hits":[{"b":1},{},{},{},{}]}"#).first == "b")
  #expect(csv(#"{"id":1,"r":[{}]}"# + "\n" + #"{"id":2,"r":[{}]}"#) == ["id,r", "1,[{}]", "2,[{}]"])
  let folder = Scratch()
  #expect(sheetview([folder.write(reply, to: "t.jsonl"), "--to", "jsonl"]).lines == [reply])
  withExtendedLifetime(folder) {}
  #expect(try open(Array(reply.utf8)).table.facts == [Fact("document", "n", "2")])
}

@Test func anObjectWhoseKeysAreDataIsOneCellOrATableOfItsOwn() {
  func log(keys: Int) -> String { (1...keys).map { #"{"m":{"k\#($0)":1}}"# + "\n" }.joined() }
  #expect(csv(log(keys: 100))[0].hasSuffix(",m.k100"))
  #expect(csv(log(keys: 101)).prefix(2) == ["m", #""{""k1"":1}""#])
  let late = run(filler + log(keys: 150), "--to jsonl")
  #expect(late.lines.last == #"{"m":{"k150":1}}"# && late.lines[0].contains(#""m":{"k":1},"#))
  #expect(late.errors.contains("m: of over 100 different keys"))
  let keyed = "{" + (1...101).map { #""u\#($0)":{"n":\#($0)}"# }.joined(separator: ",") + "}"
  #expect(csv(keyed, "--where n>99") == ["(key),n", "u100,100", "u101,101"])
}

@Test func anyFlagCanNameALateKey() {
  let log = filler + #"{"id":2,"e":{"code":10},"z":"9"}"# + "\n" + #"{"id":3,"e":{"code":9},"z":"10"}"#
  #expect(csv(log)[0] == "id,e,m.k,pad,e.code,z")
  #expect(csv(log, "--where e.code>1 --sort e.code --columns id") == ["id", "3", "2"])
  #expect(csv(log, "--columns id --where", "e is not empty") == ["id", "2", "3"])
  #expect(run(log, "--type z=number --dump-source").output.contains(/"z",\s*"type": ?"number"/))
  #expect(run(log, "--type y=number --count").errors.contains("no column named 'y'"))
}

@Test func stringsOfJSONAreTypedByTheirValues() throws {
  let text = #"[{"n":1.234,"s":"007","d":"2025-03-01T10:00:00Z","b":true,"l":[1],"t":"yes"}]"#
  let kinds = try open(Array(text.utf8)).table.schema.columns.map(\.type.kind)
  #expect(kinds == [.number, .text, .date, .boolean, .text, .boolean])
  #expect(run(text, "--type s=number --to jsonl").lines == [String(text.dropFirst().dropLast())])
  #expect(csv(#"[{"p":"9.5"},{"p":"9.25"}]"#, "--sort p") == ["p", "9.25", "9.5"])
  #expect(csv(#"[{"n":-999},{"n":4}]"#, "--null=-999 --where", "n is not empty") == ["n", "4"])
}

@Test(arguments: [
  (#"{"pad":"\u004eeedle"}"#, "Needle"), (#"{"pad":"a\/b"}"#, "a/b"), (#"{"pad":[17, 18]}"#, "17,18"),
  (#"{"pad":["\u004eeedle"]}"#, "Needle"), ("an \"odd line\n" + #"{"pad":"a \u0062"}"#, "a b"),
])
func aFilterFindsTextHoweverJSONSpellsIt(record: String, text: String) {
  #expect(run(filler + record + "\n" + filler, "--count --filter", text).output == "1\n")
}

@Test(arguments: [
  (#"[{"a":1},{"a":2} {"a":3}]"#, 3, "bad JSON at line 1, column 18: ',' or ']' was expected"),
  ("[{\"a\":1},\n{\"é\":tru}]", 2, "bad JSON at line 2, column 6: a value was expected"),
  ("[1,2,34", 3, "the JSON is cut short at line 1, column 8"),
  (#"{"r":[{"a":1}],"n":"#, 2, "the JSON is cut short at line 1, column 20"),
  ("[{\"a\":1}]\nok", 2, "more follows the JSON at line 2, column 1"),
  ("[{\"a\":1}," + String(repeating: "[", count: 100_000), 2, "over the limit of 200 levels of nesting"),
])
func damagedJSONShowsWhatCameBefore(text: String, lines: Int, message: String) {
  let outcome = run(text, "--to csv")
  #expect(outcome.status == 2 && outcome.lines.count == lines && outcome.errors.contains(message))
}

@Test func recordsWithThousandsOfKeysBetweenThemComeBack() {
  let records = (0..<12).map { row in
    let members = (0..<90).map { key in "\"k\(row)_\(key)\":{\"a\":1}" }
    return "{" + members.joined(separator: ",") + "}"
  }
  let log = (records + [#"{"k0_0":null,"k0_1":{}}"#]).joined(separator: "\n")
  #expect(run(log, "--to jsonl").output == log + "\n")
  #expect(run(log, "--where k3_0.a=1 --count").output == "1\n")
}

@Test func aRepeatedKeyIsToldOf() {
  let outcome = run(#"{"a":{"x":1},"a":{"y":2}}"#, "--to jsonl")
  #expect(outcome.lines == [#"{"a":{"y":2}}"#] && outcome.errors.contains("1 row has a key twice"))
}

@Test func aCellOfJSONIsIndentedAndOpensAsATable() throws {
  let indented = JSONText.indented(#"{"a":[1,{}],"b":"x,{\u00e9"}"#)
  #expect(indented == "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": \"x,{é\"\n}")
  #expect(JSONText.indented("[a, b]") == "[a, b]")
  let table = try #require(try JSONText.table(of: #"[{"a":1},{"b":{"c":2}}]"#, WorkHandle()))
  #expect(table.schema.columns.map(\.name) == ["a", "b.c"] && table.row(at: 1)?.cells == ["", "2"])
  for other in ["[]", "{\"a\":1}", "[1", ""] { #expect(try JSONText.table(of: other, WorkHandle()) == nil) }
}
