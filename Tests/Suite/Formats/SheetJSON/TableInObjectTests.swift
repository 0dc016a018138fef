import Testing

@testable import TestSupport

@Suite struct TableInObjectTests {
  @Test(arguments: [
    (#"{"a":{"0":1,"1":2},"b":{"0":"x","1":null}}"#, "a,b|1,x|2,"),
    (#"{"a":{"p":1,"q":2},"b":{"q":"y","p":"x"}}"#, "(key),a,b|p,1,x|q,2,y"),
    (#"{"a":{"p":1,"q":2,"r":4},"b":{"p":0.5,"q":1.0,"r":2.0}}"#, "(key),a,b|p,1,0.5|q,2,1.0|r,4,2.0"),
    (#"{"2023":{"0":1,"1":2},"2024":{"0":3,"1":4}}"#, "2023,2024|1,3|2,4"),
    (#"{"a":[1,2],"b":["x",null]}"#, "a,b|1,x|2,"),
    (#"{"0":{"2023":1,"2024":3},"1":{"2023":2,"2024":4}}"#, "(key),2023,2024|0,1,3|1,2,4"),
    (#"{"p":{"a":1,"b":"x"},"q":{"a":2,"b":"y"}}"#, "(key),a,b|p,1,x|q,2,y"),
    (#"{"p":{"a":1,"b":2,"c":3},"q":{"a":4,"b":5,"c":6}}"#, "(key),a,b,c|p,1,2,3|q,4,5,6"),
    (#"{"columns":["a","b"],"index":[0,1],"data":[[1,"x"],[2,"y"]]}"#, "a,b|1,x|2,y"),
    (#"{"columns":["a","a",["b","sum"]],"index":["p"],"data":[[1,2,3]]}"#, "(key),a,a_2,b sum|p,1,2,3"),
    (#"{"columns":[{"name":"a","type":"int"},{"name":"b"}],"rows":[[1,"x"]]}"#, "a,b|1,x"),
    (#"{"2025-01-01":1.5,"2025-01-02":2}"#, "(key),value|2025-01-01,1.5|2025-01-02,2"),
    (#"{"name":"v","index":[0,1],"data":[5,6]}"#, "v|5|6"),
  ])
  func anObjectMayBeATable(json: String, table: String) { #expect(csv(json).joined(separator: "|") == table) }

  @Test func longColumnsOfOneTypeAreColumns() {
    let column = "{" + (0..<300).map { #""k\#($0)":\#($0)"# }.joined(separator: ",") + "}"
    #expect(csv(#"{"a":\#(column),"b":\#(column)}"#, "--aggregate count,sum(b)").last == "300,44850")
  }

  @Test(arguments: [("0", "1\n"), ("2025", "200\n")])
  func manyShortMembersAreColumnsOnlyIfTheirRowsAreCounted(label: String, count: String) {
    let members = (0..<200).map { #""k\#($0)":{"\#(label)":1}"# }
    #expect(run("{" + members.joined(separator: ",") + "}", "--count").output == count)
  }

  @Test(arguments: [
    #"{"name":"Ann","age":3}"#, #"{"tags":["a","b"],"n":1}"#, #"{"a":[1,2],"b":[1]}"#, #"{"options":{"strict":true}}"#,
    #"{"dependencies":{"a":"1","b":"2"},"scripts":{"test":"x"}}"#, #"{"name":"q","index":[1],"data":[1,2]}"#,
  ])
  func aRecordOrSettingsStayOneRow(json: String) { #expect(run(json, "--count").output == "1\n") }

  @Test func describedColumnsWithNoRowsAreTheTable() {
    #expect(csv(#"{"columns":[{"name":"a"},{"name":"b"}],"rows":[]}"#) == ["name", "a", "b"])
  }

  @Test func recordsOfListsStayRecords() {
    let record = #"{"a":[1,2],"b":[3,4]}"#
    #expect(run("\(record)\n\(record)\n\(record)\n", "--count").output == "3\n")
    #expect(run(record, "--count --format jsonl").output == "1\n")
  }

  @Test func aRowThatIsLongerThanTheNamesIsRefused() {
    #expect(run(#"{"columns":["a"],"data":[[1],[2,3]]}"#, "--count").errors.contains("row 2 has 2 values for 1 name"))
  }

  @Test func theLinesOfACodeFenceAreNoRecords() {
    #expect(csv("```jsonl\n{\"a\":1}\n```\n```json\n{\"a\":2}\n```\n") == ["a", "1", "2"])
  }
}
