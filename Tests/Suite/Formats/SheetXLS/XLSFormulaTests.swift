import Testing

@testable import FuzzTargets
@testable import TestSupport

private typealias R = Records

@Suite struct XLSFormulaTests {
  private let one: [UInt8] = [0x1E, 1, 0]
  private let a1 = R.join([0x44], R.words(0, 0xC000))

  private func text(_ tokens: [UInt8]..., extras: [UInt8] = [], isBIFF8: Bool = true) throws -> String? {
    let names = R.join(
      R.record(0x01AE, R.words(2, 0x0401)), R.record(0x01AE, R.words(1, 0x3A01)),
      R.record(0x0023, R.words(0, 0, 0), [5], BIFFWriter.characters("EDATE")),
      R.record(0x01AE, R.words(1), R.text("\u{1}dir\u{3}old.xls"), R.text("May")),
      R.record(0x0017, R.words(4, 0, 1, 1, 1, -2, -2, 2, 0, 0, 0, -1, -1)),
      R.record(0x0018, R.words(0, 0x0400, 0, 0, 0, 0, 0), BIFFWriter.characters("Rate")))
    let cell = R.formula(0, 0, tokens.flatMap(\.self), extras: extras)
    let sheets: [BIFFWriter.Sheet] = [.init(records: cell), .init(name: "Ann's", records: [])]
    return try OpenedSheet(BIFFWriter.stream(globals: names, sheets: sheets, isBIFF8: isBIFF8))["A1"].formula
  }

  @Test func spellsOperatorsWithTheParenthesesThatTheyNeed() throws {
    #expect(try text(one, a1, [0x03, 0x15], one, [0x05]) == "(1+A1)*1")
    #expect(try text(one, one, a1, [0x04, 0x04]) == "1-(1-A1)")
    #expect(try text(one, a1, [0x07, 0x13, 0x14]) == "-(1^A1)%")
  }

  @Test func spellsConstants() throws {
    #expect(try text([0x17, 2], BIFFWriter.characters("a\""), [0x1F], R.double(0.1), [0x08]) == "\"a\"\"\"&0.1")
    let array = R.join([1], R.words(0), [1], R.double(2), [2], R.text("x"))
    #expect(try text([0x60, 0, 0, 0, 0, 0, 0, 0], extras: array) == "{2,\"x\"}")
  }

  @Test func spellsCalls() throws {
    #expect(try text(a1, one, [0x41, 27, 0]) == "ROUND(A1,1)")
    #expect(try text(a1, [0x19, 2, 0, 0, 0x16, 0x1D, 1, 0x42, 3, 1, 0]) == "IF(A1,,TRUE)")
    #expect(try text([0x25], R.words(0, 0xFFFF, 0x4001, 2), [0x19, 0x10, 0, 0]) == "SUM(B:$C)")
    #expect(try text([0x39], R.words(1, 1, 0), a1, [0x43], R.words(1, 0), [0x42, 3, 255, 0]) == "EDATE(A1,Rate)")
  }

  @Test func spellsOtherSheets() throws {
    #expect(try text([0x3A], R.words(0, 4, 1)) == "'Ann''s'!$B$5")
    #expect(try text([0x3A], R.words(2, 0, 0xC000)) == "'[old.xls]May'!A1")
    #expect(try text([0x3A], R.words(3, 0, 0xC000)) == "#REF!A1")
    #expect(try text([0x3A], R.words(-1, 0, 0, 0, 0, 0, 0, 0x8004), [1], isBIFF8: false) == "Data!$B5")
  }

  @Test func givesNoTextThatItIsUnsureOf() throws {
    #expect(try text(one, [0x18, 1]) == "?")
    #expect(try text(one, one) == "?")
    #expect(try text(one, [0x41, 0xFF, 0x7F]) == "?")
    #expect(try text([0x3A], R.words(9, 0, 0)) == "?")
  }

  @Test func movesASharedFormula() throws {
    let pointer = R.join([0x01], R.words(1, 1))
    let shared = R.record(0x04BC, R.words(1, 2, 0x0101, 0, 5), [0x4C], R.words(-1, 0xC0FF))
    let sheet = try OpenedSheet(R.book(R.formula(1, 1, pointer), shared, R.formula(2, 1, pointer)))
    #expect(sheet["B2"].formula == "A1" && sheet["B3"].formula == "A2")
  }
}
