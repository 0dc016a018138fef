import SheetQuery
import SheetTable
import Testing

@testable import TestSupport

private let shortRows = "id,v\n" + (0..<300).map { "\($0),a\n" }.joined()

@Test func oneLongRowCostsOnlyItsOwnCells() {
  let short = (1...1000).map { Row(number: $0, cells: ["1", "a"]) }
  let block = Block(short + [Row(number: 1001, cells: Array(repeating: "x", count: 2000))])
  var rareCells = 0
  let common = RaggedColumns((0..<5000).map(ColumnID.init)).commonOffsets(in: block) { _, _ in rareCells += 1 }
  #expect(common.count + rareCells == 2000)
  #expect(common.count * block.count + rareCells < 3 * 4000)
}

@Test func rowsThatEndBeforeAColumnAreEmptyThere() {
  let table = shortRows + "300,b" + String(repeating: ",7", count: 24) + "\n301,b\n"
  #expect(csv(table, "--header-rows 1 --stats").last == "Z,number,1,301,1,7,7,7,7,7")
  #expect(csv(table, "--header-rows 1 --stats --where v=b").last == "Z,number,1,1,1,7,7,7,7,7")
}

@Test func aChangeFarAlongALongRowIsFound() {
  let folder = Scratch()
  func changes(from old: String, to new: String) -> [String] {
    let start = shortRows + "300,b" + String(repeating: ",x", count: 22)
    let paths = [folder.write(start + new), "--diff", folder.write(start + old, to: "old.csv")]
    return Array(sheetview(paths + words("--header-rows 1 --key id --to csv")).lines.dropFirst())
  }
  #expect(changes(from: ",p,q\n", to: ",q,p\n") == ["update,300,302,302,Y,p,q", "update,300,302,302,Z,q,p"])
  #expect(changes(from: ",p,q\n", to: ",p,q,,\n").isEmpty)
}
