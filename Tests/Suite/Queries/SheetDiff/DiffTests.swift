import Testing

@testable import TestSupport

private func diff(_ old: String, _ new: String, _ flags: String = "--key id --to csv") -> Outcome {
  let folder = Scratch()
  return sheetview([folder.write(new), "--diff", folder.write(old, to: "old.csv")] + words(flags))
}

@Test func eachKindOfChangeHasItsLine() {
  let outcome = diff("id,qty,note\n1,4,x\n2,007,x\n3,1,x\n4,1,x\n", "qty;id;bin\n5;3;a\n4;1;a\n7;2;a\n1;9;a\n")
  #expect(outcome.status == 1)
  #expect(
    outcome.lines == [
      "change,key,old_row,new_row,column,old_value,new_value", "update,3,4,2,qty,1,5", "move,3,4,2,,,",
      "update,2,3,4,qty,007,7", "delete,4,5,,,\"4,1,x\",", "insert,9,,5,,,\"1,9,a\"", "add-column,,,,bin,,",
      "drop-column,,,,note,,",
    ])
}

@Test func quotingIsNoDifference() { #expect(diff("id,a\n1,x\n", "\"id\",\"a\"\r\n\"1\",\"x\"\r\n").status == 0) }

@Test func guessedAndDuplicateKeysAreNamed() {
  #expect(diff("a,id\nx,1\nx,2\n", "a,id\nx,1\ny,2\n", "").errors.contains("key guessed: id"))
  #expect(diff("id,a\n1,x\n1,y\n", "id,a\n1,x\n1,z\n").errors.contains("1 duplicate key in id, paired in order"))
}

@Test func theScreenShowsChangesWithoutColour() {
  let rows = (1...12).map { "\($0),x\n" }
  let new = "id,a\n1,y\n" + rows[1..<11].joined() + "13,z\n"
  #expect(
    diff("id,a\n" + rows.joined(), new, "--key id --dump-screen --size 50x12").output == """
       old.csv → t.csv · comma · utf-8
               1 │ id │ a     │
      ~    2   2 │  1 │ x → y │
           3   3 │  2 │ x     │
           4   4 │  3 │ x     │
                 │ ⋯ 6 unchanged rows
          11  11 │ 10 │ x     │
          12  12 │ 11 │ x     │
      -   13     │ 12 │ x     │
      +       13 │ 13 │ z     │
       A2 id  1
       13 rows · +1 added -1 deleted ~1 changed  ? help

      """)
}

@Test func sectionsThatCameOrWentAreMarked() {
  let text = diff(
    "id,g\n1,a\n2,b\n3,b\n", "id,g\n2,b\n3,c\n", "--key id --group-by g --dump-screen --size 70x16 --keys Gk"
  ).output
  #expect(text.contains("g: a · 1 row · section gone") && text.contains("g: c · 1 row · new section"))
  #expect(text.contains("b → c"))
}

@Test(arguments: 0..<12) func applyingTheChangesToTheOldTableGivesTheNew(seed: Int) throws {
  var dice = Dice(seed: seed)
  let old = (0..<dice.roll(1...40)).map { ["k\($0)", dice.pick(["x", "y"])] }
  var new = old.filter { _ in !dice.oneIn(6) }.map { dice.oneIn(5) ? [$0[0], "z"] : $0 }
  for extra in 0..<dice.roll(1...4) { new.insert(["n\(extra)", "x"], at: dice.roll(0...new.count)) }
  for _ in 0..<dice.roll(0...5) {
    new.insert(new.remove(at: dice.roll(0...new.count - 1)), at: dice.roll(0...new.count))
  }
  let text = { (rows: [[String]]) in "id,v\n" + rows.map { $0.joined(separator: ",") + "\n" }.joined() }
  let changes = rfc4180Rows(diff(text(old), text(new)).output).dropFirst()

  var (rows, placed) = (Dictionary(uniqueKeysWithValues: zip(2..., old)), [Int: [String]]())
  for change in changes where change[0] == "update" { rows[Int(change[2])!]?[1] = change[6] }
  for change in changes where change[0] != "update" {
    let row = Int(change[2]).flatMap { rows.removeValue(forKey: $0) } ?? rfc4180Rows(change[6] + "\n")[0]
    if let number = Int(change[3]) { placed[number] = row }
  }
  var result = rows.sorted { $0.key < $1.key }.map(\.value)
  for (number, row) in placed.sorted(by: { $0.key < $1.key }) { result.insert(row, at: number - 2) }
  #expect(result == new)

  let places = new.compactMap { row in old.firstIndex { $0[0] == row[0] } }
  let longest = places.indices.reduce(into: [Int]()) { lengths, end in
    lengths.append(1 + ((0..<end).filter { places[$0] < places[end] }.map { lengths[$0] }.max() ?? 0))
  }
  #expect(changes.count { $0[0] == "move" } == places.count - (longest.max() ?? 0))
}
