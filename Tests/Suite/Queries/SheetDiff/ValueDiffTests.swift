import Testing

@testable import TestSupport

private func changes(_ old: String, _ new: String, _ flags: String = "") -> [String] {
  let folder = Scratch()
  let outcome = sheetview(
    [folder.write(new, to: "new"), "--diff", folder.write(old, to: "old"), "--to=csv"] + words(flags))
  #expect(outcome.status == (outcome.lines.count > 1 ? 1 : 0), "\(outcome.errors)")
  return Array(outcome.lines.dropFirst())
}

@Test(arguments: 1...6) func oneTableIsTheSameInEveryFormat(seed: Int) {
  var dice = Dice(seed: seed)
  let folder = Scratch()
  let paths = TypedTable(&dice).save(in: folder, &dice)
  for old in paths {
    for new in paths {
      let outcome = sheetview([new, "--diff", old, "--to=csv"])
      #expect(outcome.lines.dropFirst().filter { !$0.hasPrefix("change-type") } == [], "\(old) \(new)")
      #expect(outcome.status != 2, "\(outcome.errors)")
    }
  }
}

@Test func twoTextsGoBySpellingAndAnyOtherPairByValue() {
  #expect(changes("id,v\n1,3.0\n2,4\n", "id,v\n1,3\n2,4\n") == ["update,1,2,2,v,3.0,3"])
  #expect(changes("id,v,l\n1,3.0,[1.50]\n", #"{"id":1,"v":3,"l":[1.5]}"#) == [])
  #expect(changes("id,v\n1,007\n", #"{"id":1,"v":7}"#) == ["update,1,2,1,v,007,7"])
  #expect(changes("id,v\n1,2 (3m ago)\n", #"{"id":1,"v":"2 (9m ago)"}"#).count == 1)
  #expect(changes("id,v\n1,£5\n", #"{"id":1,"v":"$5"}"#) == ["update,1,2,1,v,£5,$5"])
  #expect(changes("id,v\n1,12345678901234567890\n", #"{"id":1,"v":12345678901234567891}"#).count == 1)
}

@Test func aNullIsNoEmptyText() {
  let rows = [#"{"id":1,"s":""}"#, #"{"id":2,"s":"x"}"#, #"{"id":3,"s":"y"}"#]
  let old = rows.joined(separator: "\n")
  #expect(changes(old, old.replacing("\"\"", with: "null")) == [#"update,1,1,1,s,"""""",null"#])
  let moved = (rows[1...] + [#"{"id":1,"s":null}"#]).joined(separator: "\n")
  #expect(changes(old, moved, "--ignore-order") == [#"update,1,1,3,s,"""""",null"#])
  #expect(changes("id,s\n1,\n2,x\n3,y\n", old) == [])
}

@Test func aColumnOfAnotherTypeIsOneLine() {
  let old = (1...5).map { #"{"id":\#($0),"z":"\#($0)0"}"# }.joined(separator: "\n")
  let new = (1...5).map { #"{"id":\#($0),"z":\#($0)0.0}"# }.joined(separator: "\n")
  #expect(changes(old, new) == ["change-type,,,,z,text,number"])
}

@Test(arguments: [
  ("0.01", ["2", "3", "4"]), ("0.011", ["3", "4"]), ("1%", ["2", "4"]), ("0", ["1", "2", "3", "4"]),
])
func aToleranceSparesSmallerDifferences(tolerance: String, keys: [String]) {
  let lines = changes(
    "id,v\n1,1\n2,0.29\n3,1000\n4,5\n5,6\n", "id,v\n5,6.0\n1,1.001\n2,0.30\n3,1009\n4,\n",
    "--ignore-order --tolerance " + tolerance)
  #expect(lines.map { String($0.split(separator: ",")[1]) } == keys)
}

@Test(arguments: ["-1", "x", "1,5", "%", "5kg"]) func aBadToleranceIsRefused(text: String) {
  #expect(run("a\n1\n", "--tolerance=" + text).errors.contains("expected a number"))
}

@Test func aToleranceNeedsNoKey() {
  let old = "x,y\n" + (1...40).map { "\($0).5,\($0).25\n" }.joined()
  let new = "x,y\n" + (1...40).filter { $0 != 9 }.map { "\($0).5001,\($0).2499\n" }.joined()
  #expect(changes(old, new, "--tolerance 0.001") == ["delete,,10,,,\"9.5,9.25\","])
}

@Test func movesMayBeLeftOut() {
  #expect(changes("id,v\n1,a\n2,b\n3,c\n", "id,v\n3,c\n1,a\n2,b\n", "--ignore-order") == [])
  #expect(changes("id,v\n1,a\n2,b\n3,c\n", "id,v\n3,z\n1,a\n2,b\n", "--ignore-order") == ["update,3,4,2,v,c,z"])
}

@Test func withoutAKeyAlikeRowsArePaired() {
  let old = "city,item,qty,day\nOslo,nut,1,mon\nOslo,nut,2,tue\nLima,bolt,2,mon\nLima,nut,1,tue\n"
  #expect(changes(old, old.replacing("bolt,2", with: "bolt,1")) == ["update,,4,4,qty,2,1"])
  #expect(changes(old, old.replacing("Lima,bolt,2", with: "Oslo,nut,9")).map { $0.prefix(6) } == ["delete", "insert"])
}

@Test(arguments: 0..<10) func editsAreFoundAmongInsertedAndDeletedRows(seed: Int) {
  var dice = Dice(seed: seed)
  // No column is unique, but no two rows are alike.
  func row(_ first: Int) -> [String] { (0..<5).map { _ in String(first + dice.roll(0...150)) + ".5" } }
  let old = (0..<200).map { _ in row(0) }
  var new: [[String]] = []
  var wanted: [String: Int] = [:]
  for var kept in old {
    let fate = dice.pick(["", "", "update", "update", "delete", "insert"])
    if fate == "update" { kept[dice.roll(0...4)] = "-1" }
    if fate == "insert" { new.append(row(1000)) }
    if fate != "delete" { new.append(kept) }
    if !fate.isEmpty { wanted[fate, default: 0] += 1 }
  }
  let text = { (rows: [[String]]) in "a,b,c,d,e\n" + rows.map { $0.joined(separator: ",") + "\n" }.joined() }
  #expect(Dictionary(changes(text(old), text(new)).map { (String($0.prefix(6)), 1) }, uniquingKeysWith: +) == wanted)
}

@Test func columnsWithoutNamesGoByTheirCells() {
  #expect(changes("1,7,10\n2,8,20\n3,9,30\n", "1,10\n2,20\n3,30\n") == ["drop-column,,,,B,,"])
  #expect(changes("k,v,v\na,1,5\nb,2,6\n", "k,v\na,5\nb,6\n") == ["drop-column,,,,v,,"])
}

@Test(arguments: [[], ["b.csv", "similarity index 80%"]]) func gitsOwnArgumentsAreUnderstood(renaming: [String]) {
  let folder = Scratch()
  let hash = String(repeating: "a1", count: 20)
  let sides = [folder.write("id,v\n1,a\n", to: "old"), hash, "100644", folder.write("id,v\n1,b\n"), hash, "100644"]
  let outcome = sheetview(["--to=csv", "a.csv"] + sides + renaming)
  #expect(outcome.status == 0)
  #expect(outcome.lines.first == "diff a/a.csv b/\(renaming.first ?? "a.csv")")
  #expect(outcome.lines.last == "update,1,2,2,v,a,b")
  #expect(sheetview(["a.csv", "/dev/null", ".", "."] + sides[3...]).output.contains("insert"))
}

private func changes(ofFolders old: [String: String], _ new: [String: String]) -> [String] {
  let folder = Scratch()
  for (side, files) in ["old": old, "new": new] {
    for (name, text) in files { folder.write(text, to: "\(side)/\(name)") }
  }
  return Array(sheetview([folder.path + "/new", "--diff", folder.path + "/old", "--to=csv"]).lines.dropFirst())
}

@Test func partitionedFoldersAreComparedAsOneTableEach() {
  let old = ["y=1/part-a.csv": "id,v\n1,5\n2,6\n", "y=2/part-b.csv": "id,v\n3,7\n"]
  #expect(
    changes(ofFolders: old, ["y=1/x.csv": "id,v\n1,5\n", "y=1/z.csv": "id,v\n2,6\n", "y=2/q.csv": "id,v\n3,7\n"]) == [])
  #expect(
    changes(ofFolders: old, ["y=1/x.csv": "id,v\n1,5\n", "y=2/q.csv": "id,v\n2,6\n3,7\n"]) == ["update,2,2,2,y,1,2"])
}

@Test func foldersOfUnlikeTablesAreComparedFileByFile() {
  let old = ["a.csv": "id,v\n1,5\n2,6\n", "in/b.csv": "sku,qty\nx,1\ny,1\n", "gone.csv": "p,q\n1,2\n"]
  let new = ["a.csv": "id,v\n1,5\n2,6\n", "in/b.csv": "sku,qty\nx,1\ny,2\n"]
  #expect(changes(ofFolders: old, new) == ["update,y,3,3,qty,1,2,in/b.csv", "drop-sheet,,,,,,,gone.csv"])
}

@Test func aTextThatOnlyStartsLikeAListIsComparedAsText() {
  let folder = Scratch()
  let old = folder.write("id,title\n1,[1.10] fix\n", to: "old.csv")
  #expect(csv("id,title\n1,[1.1] fix\n", "--key id --diff", old).last == "update,1,2,2,title,[1.10] fix,[1.1] fix")
}
