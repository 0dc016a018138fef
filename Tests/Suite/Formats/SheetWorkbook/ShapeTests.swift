import SheetTable
import Testing

@testable import TestSupport

@Suite struct ShapeTests {
  @Test func findsTheHeaderUnderATitle() throws {
    let table = try Book(["Stock", "", "part,qty,price", "bolt,4,0.125", "", "nut,9,1.5", "Total,13"]).open()
    #expect(table.schema.titleRows.map(\.cells) == [["Stock"]])
    #expect(table.names == ["part", "qty", "price"])
    #expect(table.schema.columns.map(\.type.kind) == [.text, .number, .number])
    #expect(try table.lines() == ["4: bolt,4,0.125", "6: nut,9,1.5"])
    #expect(table.extent.footer.map(\.number) == [7])
    #expect(table.schema.notices.texts == ["row 7 is a total, and is not summed; --role 7=data changes that"])
    #expect([1, 5, 7].map(table.index(ofNumber:)) == [0, 1, 2])
    #expect(table.row(at: 2) == nil)
  }

  @Test func mergesMakeAHeaderOfTwoRows() throws {
    let lines = ["Rota", "desk,Monday,,Tuesday,", ",early,late,early,late", "front,red,blue,red,red", "back,a,b,c,d"]
    let table = try Book(lines, after: Book.merges("A1:E1", "A2:A3", "B2:C2", "D2:E2")).open()
    #expect(table.names == ["desk", "Monday early", "Monday late", "Tuesday early", "Tuesday late"])
    #expect(table.schema.headerMerges.map(\.description) == ["A2:A3", "B2:C2", "D2:E2"])
    #expect(table.design?.merges.count == 4)
  }

  @Test func aFilterMarksTheHeader() throws {
    let lines = ["site,north", "shift,late", "part,bin,state", "bolt,top,new", "nut,low,used"]
    #expect(try Book(lines, after: #"<autoFilter ref="A3:C5"/>"#).open().names == ["part", "bin", "state"])
  }

  @Test func aBoldRowOfNumbersIsAHeader() throws {
    #expect(try Book(["*10,20,30", "1.5,2,3", "4.5,5,6"]).open().names == ["10", "20", "30"])
    #expect(try Book(["10,20,30", "1.5,2,3", "4.5,5,6"]).open().names == ["A", "B", "C"])
  }

  @Test func frozenOrBoldDataStaysData() throws {
    let table = try Book(["part,bin", "bolt,top", "*nut,low", "pin,top"], before: Book.frozen(rows: 3)).open()
    #expect(try table.lines() == ["2: bolt,top", "3: nut,low", "4: pin,top"])
  }

  @Test func flagsOverruleTheGuess() throws {
    let table = try Book(["a,b", "c,d", "1,2", "", "3,4", "5,6"]).open {
      ($0.skip, $0.headerRows, $0.footerRows, $0.keepsEmpty) = (1, 1, 1, true)
      $0.types = [ReadingOptions.TypeRule(column: "d", kind: .text)]
    }
    #expect(try table.lines() == ["3: 1,2", "4: ", "5: 3,4"])
    #expect(table.schema.columns.map(\.type.kind) == [.number, .text])
    #expect(table.extent.footer.map(\.cells) == [["5", "6"]])
  }

  @Test func storedNumbersAlwaysHaveADecimalPoint() throws {
    let guess = try Book(["mass", "1.234", "2.345"]).open { $0.decimal = .comma }.schema.columns[0].guess
    #expect(guess.type.kind == .number && guess.type.spelling.decimal == .point && guess.basis == .seen)
  }

  @Test func oneColumnKeepsItsEmptyValues() throws {
    #expect(try Book(["qty", "", "1", "", "2", ""]).open().lines() == ["3: 1", "4: ", "5: 2"])
  }

  @Test func hiddenRowsAndColumnsAreSignalled() throws {
    let columns = #"<cols><col min="1" max="1" width="20.71"/><col min="2" max="2" hidden="1"/></cols>"#
    let book = Book(["a,b", "1,2", "~3,4", "5,6"], before: Book.frozen(rows: 1, columns: 2) + columns)
    let table = try book.open()
    let design = try #require(table.design)
    #expect(design.frozenRows == 1 && design.frozenColumns == 2)
    #expect(design.widths == [ColumnID(0): 20] && design.hiddenColumns == [ColumnID(1)])
    #expect(try table.lines() == ["2: 1,2", "4: 5,6"])
    #expect(table.schema.notices.texts == ["1 hidden column (B) left out; --show-hidden shows them"])
    #expect(table.extent.notices.texts == ["1 hidden row left out; --show-hidden shows them"])
    let whole = try book.open { $0.showsHidden = true }
    #expect(whole.extent.rows == 3 && whole.design?.hiddenColumns == [])
  }

  @Test func aSplitIsNoFreeze() throws {
    #expect(try Book(["a"], before: Book.frozen(rows: 600, state: "split")).open().design?.frozenRows == 0)
  }

  @Test func rawGivesTheWholeGrid() throws {
    let table = try Book(["", ",Stock", "", "~a,b", "Total,2", ""]).open { ($0.isRaw, $0.headerRows) = (true, 1) }
    #expect(table.schema.header.map(\.number) == [1])
    #expect(try table.lines() == ["2: ,Stock", "3: ", "4: a,b", "5: Total,2"])
  }

  @Test func aLoneCellInTheLastCorner() throws {
    let book = Book(rows: #"<row r="1048576"><c r="XFD1048576"><v>7</v></c></row>"#)
    let table = try book.open()
    #expect(table.schema.sampledWidth == 0 && table.extent.rows == 1 && table.extent.columns == 16384)
    #expect(table.row(at: 0)?[16383] == "7")
    let raw = try book.open { $0.isRaw = true }
    #expect(raw.extent.rows == 1_048_576)
    #expect(raw.row(at: 499_999) == Row(number: 500_000, cells: []))
    #expect(raw.index(ofNumber: 1_048_576) == 1_048_575)
  }
}
