import Testing

@testable import TestSupport

private let table =
  "id,k,n\n" + (1...60).map { "\($0),\($0 % 7 == 0 ? "" : ["K", "k"][$0 % 2] + "\($0 % 11)"),\($0 % 5)\n" }.joined()

private func usesIndex(_ query: String) -> Bool {
  // The function of a key is in the program only where one was found.
  csv(table, "", "--sql", "explain " + query).contains { $0.contains("sheetview_key") }
}

@Test(arguments: [
  ("select a.id, b.id from t a join t b on TEST", "lower(a.k) = lower(b.k)"),
  ("select a.id, b.id from t as a left join t as b on a.n > 1 and TEST where a.id < 30", "a.id = b.n * 2 + 1"),
  ("select a.id, b.id from t a, t b where (TEST) and a.id < b.id", "substr(a.k, 2) == cast(b.n as text)"),
  ("select a.id, b.id from t a full join t b on TEST", "a.id + 50 = b.id - 5"),
  ("select id from t where exists (select 1 from t b where TEST)", "upper(b.k) = t.k || ''"),
])
func aJoinOnAnExpressionIsIndexedAndHasTheSameAnswer(query: String, test: String) {
  let (indexed, plain) = (query.replacing("TEST", with: test), query.replacing("TEST", with: "(\(test)) is true"))
  #expect(usesIndex(indexed))
  #expect(!usesIndex(plain))
  let answer = csv(table, "", "--sql", indexed).sorted()
  #expect(answer.count > 5)
  #expect(answer == csv(table, "", "--sql", plain).sorted())
}

@Test(arguments: [
  "select 1 from t a join t b on a.id between 1 and b.n + 1 = a.n + 0", "select 1 from t where n + 1 = id + 0",
  "select 1 from t a join t b on a.id between b.id is null and a.id + 0 = b.id + 0",
  "with t as (select 1 id) select 1 from t a join t b on a.id + 1 = b.id + 1",
  "select 1 from t a join t b on a.id + 1 = b.id + random()", "select 1 from t a join t b on not a.id + 1 = b.id + 2",
])
func whatIsNoKeyGetsNoIndex(query: String) { #expect(!usesIndex(query)) }

@Test func anExpressionMayFailOnRowsThatTheQueryLeavesOut() {
  let query = "select count(*) n from t a join t b on b.id < 3 and json_extract(b.j, '$.v') = a.id + 0 where a.id < 3"
  #expect(
    csv("id,j\n1,\"{\"\"v\"\":2}\"\n2,\"{\"\"v\"\":1}\"\n3,broken\n", "--format csv", "--sql", query) == ["n", "2"])
}
