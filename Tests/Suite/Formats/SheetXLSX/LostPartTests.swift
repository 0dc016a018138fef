import Testing

@testable import FuzzTargets
@testable import TestSupport

@Suite struct LostPartTests {
  private var book: Book {
    Book(rows: #"<row><c t="s"><v>0</v></c><c s="3"><v>45000</v></c></row>"#, strings: ["<t>a</t>"])
  }

  @Test func lostStringsAreDamage() {
    var book = book
    book.parts["xl/sharedStrings.xml"] = nil
    let outcome = run(book.bytes, ["--to=csv"])
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("lacks the text of 1 cell"))
  }

  @Test func lostStylesAreNamed() {
    var book = book
    #expect(!run(book.bytes, ["--to=csv"]).errors.contains("lost its styles"))
    book.parts["xl/styles.xml"] = nil
    #expect(run(book.bytes, ["--to=csv"]).errors.contains("lost its styles"))
  }

  @Test(arguments: [0x0807_4B50, 0x3030_4B50]) func aMarkOfSpanningIsNoDamage(mark: Int) {
    var book = book
    book.zip.prefix = littleEndian([mark])
    #expect(run(book.bytes, ["--raw", "--to=csv"]).lines == ["a,15-Mar-23"])
  }
}
