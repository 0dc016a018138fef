import SheetBase
import SheetKeys
import SheetLayout
import SheetOptions
import SheetSteps
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

private let shop = """
  CREATE TABLE orders(id INTEGER PRIMARY KEY, customer REFERENCES Customers, shop, till,
    FOREIGN KEY (shop, till) REFERENCES tills(shop, "till no"));
  CREATE TABLE customers(id INTEGER PRIMARY KEY, name, "referred by" REFERENCES customers(id));
  CREATE TABLE tills(shop, "till no", clerk, lost REFERENCES gone(id), PRIMARY KEY (shop, "till no"));
  INSERT INTO customers VALUES (1, 'Ada', NULL), (2, 'Bo', 1), (3, 'Cy', 1);
  INSERT INTO tills VALUES ('O''Hare', 1, 'Di', 1), ('O''Hare', 2, 'Ed', 1), ('Oslo', 2, 'Flo', 1);
  INSERT INTO orders VALUES (10, 2, 'O''Hare', 2), (11, 1, 'Oslo', 2), (12, 2, NULL, 1), (13, 9, NULL, NULL);
  """

private func session(_ flags: String = "") throws -> Session {
  let folder = Scratch()
  return try Session(files: [folder.database(shop)], flags, size: Pair(x: 100, y: 16), in: folder)
}

@Suite struct ForeignKeyTests {
  @Test func enterGoesToTheRowThatAKeyNamesAndBackRetracesTheWay() throws {
    let session = try session().type("l")
    #expect(session.status.contains("Enter goes to customers"))
    #expect(try session.type("<Enter>").lines == ["2,Bo,1"])
    #expect(try session.type("$<Enter>").lines == ["1,Ada,"])
    #expect(!session.status.contains("old version"))
    #expect(try session.type("qq").cursor == "B1")
  }

  @Test func aKeyOfSeveralColumnsIsFollowedFromAnyOfThem() throws {
    #expect(try session().type("ll<Enter>").lines == ["O'Hare,2,Ed,1"])
    #expect(try session("--hide shop --then --sort id:desc").type("G$k<Enter>").lines == ["Oslo,2,Flo,1"])
  }

  @Test func anEmptyKeyOpensTheRecordAndALostRowIsNamed() throws {
    #expect(try session().type("jj$<Enter>").text.contains("row 3"))
    #expect(try session().type("Gl<Enter>").message == "no row of customers has id = 9")
    #expect(try session("--sheet tills").type("$<Enter>").text.contains("row 1"))
  }

  @Test func aRecordListsTheRowsThatReferToIt() throws {
    let session = try session("--sheet customers").type("<Enter>")
    #expect(session.lines.suffix(2) == ["← orders,1 row, by customer", "← customers,2 rows, by referred by"])
    #expect(try session.type("G<Enter>").rows.map(\.[1]) == ["Bo", "Cy"])
    #expect(try session.type("qlk<Enter>").rows.map(\.[0]) == ["10", "12"])
    #expect(try session.type("qk<Enter>").lines == ["1,Ada,"])
  }

  @Test func theCellsOfAPivotAreNoKeys() throws {
    #expect(try session("--pivot customer").type("j<Enter>").rows.map(\.[0]) == ["10", "12"])
  }
}
