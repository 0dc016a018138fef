import SheetTable
import SheetWork
import Testing

@testable import TestSupport

private func cell(_ address: String, _ text: String) -> String {
  #"<c r="\#(address)" t="inlineStr"><is><t>\#(text)</t></is></c>"#
}

@Test(arguments: [300, 1000, 64 << 10]) func aRowInPiecesIsWholeWhereverTheSheetIsCut(pieceSize: Int) throws {
  let rows = (1...60).map { number in
    ["A", "B"].map { #"<row r="\#(number)">\#(cell("\($0)\(number)", "\($0.lowercased())\(number)"))</row>"# }.joined()
  }
  let table = try Book(rows: rows.joined()).open(pieceSize: pieceSize)
  #expect(try table.finish(WorkHandle()).rows == 59)
  #expect((0..<59).allSatisfy { table.row(at: $0)?.cells == ["a\($0 + 2)", "b\($0 + 2)"] })
}

@Test func aSecondTableInASheetIsNamedAndCanBeCutOff() throws {
  let lines = [
    1: ["id", "name", "qty"], 2: ["1", "ash", "4"], 3: ["2", "elm", "5"], 5: ["low", "high", "day"],
    6: ["1", "5", "Mon"], 7: ["2", "6", "Tue"],
  ]
  let rows = lines.sorted { $0.key < $1.key }.map { number, cells in
    "<row r=\"\(number)\">" + zip(["A", "B", "C"], cells).map { cell("\($0)\(number)", $1) }.joined() + "</row>"
  }
  let book = Book(rows: rows.joined())
  #expect(
    try book.open().schema.notices.texts.contains { $0.contains("the sheet has 2 tables, and steps take table 1") })
  let first = try book.open { $0.lastRow = 4 }.finish(WorkHandle())
  #expect(first.rows == 2 && first.notes.count == 3)
}
