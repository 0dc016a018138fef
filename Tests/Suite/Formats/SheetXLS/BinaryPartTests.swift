import SheetBase
import SheetTable
import SheetWorkbook
import Testing

@testable import FuzzTargets
@testable import TestSupport

private func row(_ index: Int, _ cells: [UInt8]...) -> [UInt8] {
  BinaryBook.record(0, BIFFWriter.longs([index, 0, 0, 0, 0])) + cells.flatMap(\.self)
}

private func cell(_ kind: Int, column: Int, style: Int = 0, _ value: [UInt8]) -> [UInt8] {
  BinaryBook.record(kind, BIFFWriter.longs([column, style]), value)
}

private func float(_ value: Double) -> [UInt8] { withUnsafeBytes(of: value, Array.init) }

private let book: BinaryBook = {
  // A2, 2 and the sign of a product.
  let tokens: [UInt8] = [0x44, 1, 0, 0, 0, 0, 0xC0, 0x1E, 2, 0, 0x05]
  let formula: [[UInt8]] = [float(3), [0, 0], BIFFWriter.longs([tokens.count]), tokens, [0, 0, 0, 0]]
  let rows = BinaryBook.within(
    145,
    row(
      0, cell(7, column: 0, [0, 0, 0, 0]), cell(6, column: 1, BinaryBook.text("twice <é>")),
      cell(6, column: 2, BinaryBook.text("day"))),
    row(
      1, cell(5, column: 0, float(1.5)), cell(9, column: 1, formula.flatMap(\.self)),
      cell(5, column: 2, style: 1, float(45351))))
  let styles = [0, 164].flatMap { BinaryBook.record(47, BIFFWriter.words(0, $0, 0, 0, 0, 0, 0, 0)) }
  let format = BinaryBook.record(44, BIFFWriter.words(164), BinaryBook.text("d mmm yyyy"))
  return BinaryBook(
    sheet: BinaryBook.within(129, rows),
    styles: BinaryBook.within(278, BinaryBook.within(615, format), BinaryBook.within(617, styles)),
    strings: BinaryBook.within(159, BinaryBook.record(19, [0], BinaryBook.text("price"))))
}()

@Test func anXLSBHasValuesFormatsAndFormulas() {
  #expect(run(book.bytes, words("--values shown --to csv")).lines == ["price,twice <é>,day", "1.5,3,29 Feb 2024"])
  #expect(run(book.bytes, words("--formulas --to csv")).lines.last == "1.5,=A2*2,29 Feb 2024")
  #expect(run(book.bytes, words("--set A2=4 --columns B --to csv")).lines.last == "8")
}

@Test func anXLSBThatEndsWithinARecordIsDamaged() {
  let outcome = run(
    BinaryBook(sheet: book.sheet.dropLast(12), styles: book.styles, strings: book.strings).bytes, words("--to csv"))
  #expect(outcome.status != 0)
  #expect(outcome.errors.contains("damaged"))
}

/// A rule of that type over A1:A3, which holds 0, 5 and 20.
private func graded(type: Int, _ parts: [UInt8]...) throws -> [CellDetail] {
  let rows = [0.0, 5, 20].enumerated().flatMap { row($0, cell(5, column: 0, float($1))) }
  let rule = BinaryBook.record(
    463, BIFFWriter.longs([type, 0, -1, 1, 0, 0, 0]), [0, 0], BIFFWriter.longs([0, 0, 0, -1]))
  let ranges = BinaryBook.record(461, BIFFWriter.longs([1, 0, 1, 0, 2, 0, 0]))
  let rules = [ranges, rule] + parts + [BinaryBook.record(464), BinaryBook.record(462)]
  let book = BinaryBook(
    sheet: BinaryBook.within(129, BinaryBook.within(145, rows), rules.flatMap(\.self)), styles: book.styles,
    strings: book.strings)
  let sheet = try OpenedSheet(book.bytes)
  return ["A1", "A2", "A3"].map { sheet[$0] }
}

private func stop(type: Int, _ value: Double = 0, takesEqual: Int = 1) -> [UInt8] {
  BinaryBook.record(471, BIFFWriter.longs([type]), float(value), BIFFWriter.longs([1, takesEqual, 0]))
}

@Test func anXLSBShowsDataBars() throws {
  let colour = BinaryBook.record(564, [5, 0, 0, 0, 0, 0, 255, 255])
  let cells = try graded(
    type: 4, BinaryBook.record(467, [10, 90, 1]), stop(type: 2), stop(type: 3), colour, BinaryBook.record(468))
  #expect(cells.map(\.bar?.percents) == [nil, 0...25, 0...100])
  #expect(cells[1].bar?.colour == RGB(0x0000FF))
}

@Test(arguments: [(0, 1, [0, 1, 2]), (4, 1, [2, 1, 0]), (0, 0, [0, 0, 1])])
func anXLSBShowsIconSets(flags: Int, takesEqual: Int, icons: [Int]) throws {
  let stops = [0.0, 5, 20].flatMap { stop(type: 1, $0, takesEqual: takesEqual) }
  let set = BinaryBook.record(465, BIFFWriter.longs([0]), BIFFWriter.words(flags))
  let arrows = IconSet.icons(named: "3Arrows")
  #expect(try graded(type: 6, set, stops, BinaryBook.record(466)).map(\.icon) == icons.map { arrows[$0] })
}
