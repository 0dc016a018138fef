import SheetRender
import Testing

@testable import SheetViewer
@testable import TestSupport

private let shipments = """
  {"id": 1, "to": {"city": "Oslo", "zip": null}, "note": "", "items": [{"sku": "bolt", "n": 4}, {"sku": "nut", "n": 9}]}
  {"id": 2, "to": {"city": "Lagos", "zip": "100"}, "note": null, "items": []}

  """

@Test func anObjectsKeysStandUnderItsNameAndANullIsADimSign() throws {
  let session = try Session(shipments)
  #expect(session.viewer.layoutDump().json.description.contains(#""row": 0, "column": 1, "rows": 1, "columns": 2"#))
  #expect(session.cursor == "A1" && session.text.count { $0 == "∅" } == 2)
  #expect(session.viewer.frame().style(of: "∅")?.ink == .quiet)
}

@Test func aRecordIsIndentedAndAListOfObjectsOpensAsATable() throws {
  let session = try Session(shipments, size: .init(x: 80, y: 24))
  #expect(try session.type("<Enter>").text.contains(#"│     "sku": "bolt","#))
  #expect(try session.type("G<Enter>").viewer.result.table.lines() == ["1: bolt,4", "2: nut,9"])
  #expect(try session.type("qq$<Enter>l]").text.contains("items of row 1") && session.cursor == "B2")
}

@Test func theFactsOfAFileAreAPanel() throws {
  #expect(
    try Session(stock).type("i").viewer.result.table.lines().suffix(2) == [
      "5: schema,qty,number", "6: schema,price,number",
    ])
}

@Test func aTypedTableHasNoOtherReadingAndShowsItsFacts() throws {
  #expect(try Session(shipments).type("T").viewer.result.document.name == "facts")
}
