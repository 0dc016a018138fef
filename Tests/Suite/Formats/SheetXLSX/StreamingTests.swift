import Testing

@testable import FuzzTargets
@testable import TestSupport

@Suite struct StreamingTests {
  private static let count: Int = 2500

  private let expected: [String] = (1...count).map { "\($0): \($0),text \($0)" }

  private func book(after: String = "", row: (_ number: Int, _ cells: String) -> String) -> Book {
    let rows = (1...Self.count).map { row($0, #"<c><v>\#($0)</v></c><c t="s"><v>\#($0 - 1)</v></c>"#) }
    return Book(rows: rows.joined(), after: after, strings: (1...Self.count).map { "<t>text \($0)</t>" })
  }

  @Test(arguments: [61, 1000, 1 << 20]) func cutsDoNotChangeTheRows(pieceSize: Int) throws {
    let decoy = #"<!-- </row><row r="9"><c><v>9</v></c></row> -->"#
    let book = book(after: Book.merges("A2000:B2000")) { number, cells in
      (number % 7 == 0 ? "<row>" : #"<row r="\#(number)">"#) + cells + "</row>" + (number % 50 == 0 ? decoy : "\n")
    }
    let table = try book.open(pieceSize: pieceSize) { $0.headerRows = 0 }
    #expect(try table.lines() == expected)
    #expect(table.extent.failure == nil && table.extent.settledRows == Self.count)
    #expect(table.design?.merges.map(\.description) == ["A2000:B2000"])
    #expect([2400, 3, 1200].map { table.row(at: $0)?[1] } == ["text 2401", "text 4", "text 1201"])
  }

  @Test(arguments: [500, 1 << 20]) func lateDamageKeepsTheRowsBeforeIt(pieceSize: Int) throws {
    let book = book { #"<row r="\#($0)">\#($1)"# + ($0 == 2001 ? "</wrong>" : "</row>") }
    let table = try book.open(pieceSize: pieceSize) { $0.headerRows = 0 }
    #expect(try table.lines() == Array(expected.prefix(2000)))
    #expect(table.extent.failure?.description.contains("has bad XML") == true)
  }

  @Test func aLateChecksumFailureIsReported() throws {
    var book = book { #"<row r="\#($0)">\#($1)</row>"# }
    book.zip.statedChecksums[Book.sheetPath] = 1
    #expect(try book.open(pieceSize: 4096).extent.failure?.description.contains("fails its checksum") == true)
  }

  @Test func aLongerRowAfterTheSampleWidensTheExtent() throws {
    let book = book { #"<row r="\#($0)">\#($1)"# + ($0 == 1800 ? #"<c r="F1800"><v>1</v></c></row>"# : "</row>") }
    let table = try book.open(pieceSize: 4096)
    #expect(table.schema.sampledWidth == 2 && table.schema.columns.count == 6 && table.extent.columns == 6)
  }
}
