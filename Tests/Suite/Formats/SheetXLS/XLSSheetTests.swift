import SheetBase
import SheetTable
import SheetWorkbook
import Testing

@testable import FuzzTargets
@testable import TestSupport

private typealias R = Records

@Suite struct XLSSheetTests {
  @Test func readsEachKindOfValue() throws {
    let short = [(-7 << 2) | 2, (1234 << 2) | 3, 0x3FF8_0000, 0x3FF8_0001].flatMap {
      R.words(0) + BIFFWriter.longs([$0])
    }
    let file = R.book(
      R.record(0x00BD, R.words(0, 0), short, R.words(3)),
      R.record(0x0205, R.words(1, 0, 0), [1, 0]), R.record(0x0205, R.words(1, 1, 0), [7, 1]),
      R.formula(2, 0, [], result: R.words(0, 0, 0, -1)), R.record(0x0207, R.text("naïve ✓")),
      R.formula(2, 1, [], result: R.words(1, 0, 0, -1)), R.formula(2, 2, [], result: R.words(2, 0x2A, 0, -1)),
      R.formula(2, 3, [], result: R.words(3, 0, 0, -1)), R.formula(2, 4, [], result: R.double(0.25)))
    #expect(try OpenedSheet(file).rows == ["-7|12.34|1.5|0.015", "TRUE|#DIV/0!", "naïve ✓|FALSE|#N/A||0.25"])
  }

  @Test func ordersCellsThatCameByColumnsAndSkipsCharts() throws {
    let chart = R.join(R.record(0x0809, R.words(0x0600, 0x20)), R.number(0, 0, 99), BIFFWriter.end)
    let file = R.book(R.label(1, 1, "d"), R.label(0, 1, "b"), R.label(1, 0, "c"), R.label(0, 0, "a"), chart)
    #expect(try OpenedSheet(file).rows == ["a|b", "c|d"])
  }

  /// Each continuation within a string's characters starts with flags of its own, and one within its runs does not.
  @Test(arguments: 0..<20) func readsSharedStringsWhereverTheyAreCut(seed: Int) throws {
    var dice = Dice(seed: seed)
    let strings = (0..<12).map { _ in dice.text(of: ["a", "é", "ж", "😀"], count: 1...9) }
    var pieces = [R.words(12, 0, 12, 0)]
    for string in strings {
      let units = string.utf16.map(Int.init)
      let cut = dice.roll(0...units.count)
      let isRich = dice.oneIn(2)
      if dice.oneIn(3) { pieces.append([]) }
      for (index, part) in [units[..<cut], units[cut...]].enumerated() where index == 0 || !part.isEmpty {
        let isWide = part.contains { $0 > 255 }
        let width: UInt8 = isWide ? 1 : 0
        let head = R.join(R.words(units.count), [width | (isRich ? 8 : 0)], isRich ? R.words(1) : [])
        if index == 0 { pieces[pieces.count - 1] += head } else { pieces.append([width]) }
        pieces[pieces.count - 1] += part.flatMap { R.words($0).prefix(isWide ? 2 : 1) }
      }
      if isRich { pieces.append(R.words(0, 1)) }
    }
    let table = pieces.enumerated().flatMap { R.record($0 == 0 ? 0x00FC : 0x003C, $1) }
    let cells = strings.indices.flatMap { R.record(0x00FD, R.words($0, 0, 0, $0, 0)) }
    #expect(try OpenedSheet(R.book(cells, globals: table)).rows == strings)
  }

  @Test(arguments: [(0, "2021-01-01"), (1, "2025-01-02")]) func formatsNumbersAndDates(system: Int, date: String) throws
  {
    let globals = R.join(
      R.record(0x0022, R.words(system)), R.record(0x041E, R.words(164), R.text("#,##0.0 \"kg\"")), R.style(format: 14),
      R.style(format: 164))
    let sheet = try OpenedSheet(R.book(R.number(0, 0, 44197), R.number(0, 1, 1234.56, style: 1), globals: globals))
    #expect(sheet.rows == [date + "|1,234.6 kg"] && sheet["B1"].stored == "1234.56")
  }

  @Test func readsLooks() throws {
    let fonts = R.join(
      R.font(colour: 8), R.font(), R.font(), R.font(), R.font(flags: 10, colour: 10, weight: 700, underline: 1))
    let styles = R.join(R.style(), R.style(font: 5, alignment: 0x1B, indent: 2, lines: 0x6201, fill: 9))
    let palette = R.record(0x0092, R.words(2), [0, 0, 0, 0, 0x12, 0x34, 0x56, 0])
    let cells = R.join(R.label(0, 0, "a", style: 1), R.record(0x00BE, R.words(0, 1, 1, 0, 2)), R.label(0, 3, "b"))
    let sheet = try OpenedSheet(R.book(cells, globals: R.join(fonts, styles, palette)))
    let look = sheet["A1"]
    #expect(look.isBold && look.isItalic && look.isStruck && look.isUnderlined && look.wraps && look.indent == 2)
    #expect(look.colour == RGB(0xFF0000) && look.fill == RGB(0x123456))
    #expect(look.alignment == .right && look.verticalAlignment == .center)
    #expect(
      [look.borders.left, look.borders.right, look.borders.top, look.borders.bottom] == [.thin, .none, .thick, .double])
    #expect(sheet["B1"].fill == RGB(0x123456) && sheet["C1"].fill == nil && sheet["D1"] == CellDetail())
  }

  @Test func readsTheLayout() throws {
    let file = R.book(
      R.record(0x007D, R.words(0, 0, 12 * 256 + 180, 0, 0)), R.record(0x007D, R.words(1, 1, 2000, 0, 0x0101)),
      R.record(0x0208, R.words(2, 0, 0, 0, 0, 0, 0x21, 0)), R.table("a,b,c", "x,1,2", "y,3,4", "z,5,6"),
      R.record(0x023E, R.words(8, 0, 0)), R.record(0x0041, R.words(2, 1)), R.record(0x00E5, R.words(1, 5, 6, 0, 2)))
    let sheet = try OpenedSheet(file, isRaw: false)
    #expect(sheet.merges == ["A6:C7"] && sheet.design.frozenRows == 1 && sheet.design.frozenColumns == 2)
    #expect(sheet.design.widths[ColumnID(0)] == 12)
    #expect(sheet.design.rowGroups == [SheetDesign.Group(members: 3...3, summary: 4, isCollapsed: true)])
    #expect(sheet.design.columnGroups.map(\.members) == [1...1])
    #expect(run(file, ["--to", "csv"]).lines == ["a,c", "x,2", "y,4", "z,6"])
  }

  @Test func aSplitIsNotFrozen() throws {
    let file = R.book(R.table("a"), R.record(0x023E, R.words(0, 0, 0)), R.record(0x0041, R.words(2000, 900)))
    #expect(try OpenedSheet(file).design.frozenRows == 0)
  }

  @Test func readsNotesAndLinks() throws {
    func wide(_ text: String) -> [UInt8] { (text + "\0").utf16.flatMap { R.words(Int($0)) } }
    let unused = [UInt8](repeating: 0, count: 20)
    let web = R.join(R.words(0xC9E0, 0x79EA, 0, 0, 0, 0, 0, 0, 28, 0), wide("http://a.test"))
    let file = R.book(
      R.table("a,b"), R.record(0x005D, R.words(0x15, 0x12, 0x19, 7)), R.record(0x01B6, R.words(0, 0, 0, 0, 0, 5, 16)),
      R.record(0x003C, BIFFWriter.characters("che")), R.record(0x003C, BIFFWriter.characters("ck")),
      R.record(0x001C, R.words(0, 1, 0, 7), R.text("Ann")),
      R.record(0x01B8, R.words(0, 0, 0, 0), unused, R.words(3, 0), web),
      R.record(0x01B8, R.words(0, 0, 1, 1), unused, R.words(8, 0, 8, 0), wide("Data!A1")))
    let sheet = try OpenedSheet(file)
    #expect(sheet.notes == ["B1 Ann: check"] && sheet.links == ["A1 http://a.test", "B1 #Data!A1"])
  }

  @Test func joinsThePiecesOfAnOldNote() throws {
    let note = R.join(
      R.record(0x001C, R.words(0, 0, 4), Array("ab".utf8)), R.record(0x001C, R.words(-1, 0, 2), Array("cd".utf8)))
    #expect(try OpenedSheet(R.book(R.number(0, 0, 1), note, isBIFF8: false)).notes == ["A1 abcd"])
  }

  @Test func appliesConditionalFormats() throws {
    let ranges = R.record(0x01B0, R.words(2, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0))
    let overFive = R.record(0x01B1, [1, 5], R.words(3, 0, 0, 0x2003, 0, 0, 10 << 7), [0x1E, 5, 0])
    let neighbour = R.record(0x01B1, [2, 0], R.words(5, 0, 0, 0x2003, 0, 0, 12 << 7), [0x4C], R.words(0, 0xC001))
    let sheet = try OpenedSheet(R.book(R.table("9,1", "2,1", "9,1"), ranges, overFive, neighbour))
    #expect(["A1", "A2", "A3"].map { sheet[$0].fill } == [RGB(0xFF0000), RGB(0x0000FF), nil])
  }

  /// A rule of Excel 2007 over A1:A3, which holds 0, 5 and 20.
  private func graded(kind: UInt8, before: [UInt8]? = nil, _ parts: [UInt8]...) throws -> [CellDetail] {
    let head = R.words(0, 0, 0, 0, 0, 0)
    let ranges = before ?? R.record(0x0879, head, R.words(1, 0, 0, 2, 0, 0, 1, 0, 2, 0, 0))
    let rule = R.record(0x087A, head, [kind, 0], head, [0], R.words(1, 0), [0], [0, 0, 0], parts.flatMap(\.self))
    let sheet = try OpenedSheet(R.book(R.table("0", "5", "20"), ranges, rule))
    return ["A1", "A2", "A3"].map { sheet[$0] }
  }

  private func colour(_ rgb: UInt8...) -> [UInt8] { R.join(R.words(2, 0), rgb, [0], R.double(0)) }

  @Test func showsDataBars() throws {
    let cells = try graded(kind: 4, [0, 0, 100], colour(0, 0, 255), [2, 0, 0], [3, 0, 0])
    #expect(cells.map(\.bar?.percents) == [nil, 0...25, 0...100])
    #expect(cells[1].bar?.colour == RGB(0x0000FF))
  }

  @Test func showsColourScales() throws {
    let stops = R.join([2, 0, 0], R.double(0), [1, 0, 0], R.double(10), R.double(1))
    let cells = try graded(kind: 3, [2, 2, 3], stops, R.double(0), colour(0, 0, 0), R.double(1), colour(200, 0, 0))
    #expect(cells.map(\.fill) == [RGB(0), RGB(0x640000), RGB(0xC80000)])
  }

  @Test(arguments: [(0, 1, [0, 1, 2]), (4, 1, [2, 1, 0]), (0, 0, [0, 0, 1])] as [(UInt8, UInt8, [Int])])
  func showsIconSets(flags: UInt8, takesEqual: UInt8, icons: [Int]) throws {
    let stops = [0.0, 5, 20].flatMap { R.join([1, 0, 0], R.double($0), [takesEqual], R.words(0, 0)) }
    let arrows = IconSet.icons(named: "3Arrows")
    #expect(try graded(kind: 6, [3, 0, flags], stops).map(\.icon) == icons.map { arrows[$0] })
  }

  @Test func aRuleThatExtendsEarlierOnesTakesTheirRanges() throws {
    let earlier = [(7, 1), (8, 2)].flatMap { R.record(0x01B0, R.words(0, $0 << 1, 0, 0, 0, 0, 1, $1, $1, 0, 0)) }
    let before = earlier + R.record(0x087B, R.words(0, 0, 0, 0, 0, 0, 1, 0, 7))
    let cells = try graded(kind: 4, before: before, [0, 0, 100], colour(0, 0, 255), [2, 0, 0], [3, 0, 0])
    #expect(cells.map(\.bar?.percents) == [nil, 0...100, nil])
  }
}
