import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetText
import SheetValues
import SheetWork
import Testing

@testable import TestSupport

private func value(_ text: String, _ mark: DecimalMark = .point) -> String? {
  text.withBytes { Numeral($0, decimal: mark)?.exact(from: $0).description }
}

@Test(arguments: [
  ("007", "7"), ("-.5", "-0.5"), ("5.", "5"), ("1,234.50", "1234.5"), ("1 234", "1234"), ("12,34,567", "1234567"),
  ("(12 €)", "-12"), ("$-3", "-3"), ("4.5%", "0.045"), ("1e-3", "0.001"), ("12 kg", "12"), ("7-", "-7"),
  ("123456789012345678901234567890.5", "123456789012345678901234567890.5"),
])
func numberIsReadExactly(text: String, plain: String) { #expect(value(text) == plain) }

@Test(arguments: ["", "-", ".", "1.2.3", "1,23", "SKU-1", "1:2", "--1", "1/2"])
func textIsNoNumber(text: String) { #expect(value(text) == nil) }

@Test func decimalCommasSwapTheMarks() { #expect(value("-1.234,5", .comma) == "-1234.5") }

@Test func shortAndLongDigitsGiveTheSameValueAsDouble() {
  var dice = Dice(seed: 1)
  for _ in 0..<3000 {
    let digits = (0...9).map(String.init)
    let text =
      dice.pick(["", "-"]) + dice.text(of: digits, count: 1...7) + dice.pick(["", "."])
      + dice.text(of: digits, count: 0...6)
    #expect(text.withBytes { Numeral($0, decimal: .point)?.approximate } == Double(text), "\(text)")
  }
}

@Test(arguments: [
  ("2025-03-01", "2025-03-01"), ("01.03.2025", "2025-03-01"), ("1/3/25", "2025-03-01"), ("Mar 1st, 2025", "2025-03-01"),
  ("Sat, 1 March 2025 2:05 pm", "2025-03-01T14:05:00"), ("2025年3月1日", "2025-03-01"), ("130:05:00", "130:05:00"),
  ("2025-03-01T01:00:00.25+02:00", "2025-03-01T01:00:00.25+02:00"), ("2025-02-29", nil), ("1.2.3", nil),
  ("192:10", nil),
])
func dateIsRead(text: String, iso: String?) { #expect(text.withBytes { Moment($0, order: .dmy)?.description } == iso) }

@Test func addressesReadAndPrint() {
  #expect(CellRange("d9:B2")?.description == "B2:D9")
  #expect(Address("XFD1")?.column.index == 16383)
  #expect(["A0", "1A", "A", "A1:B2:C3"].allSatisfy { CellRange($0) == nil })
}

@Test func aMergeInsideAnotherIsDroppedAndAnOverlapRefused() throws {
  #expect(try MergeIndex(["B2:B3", "A1:C3"].compactMap { CellRange($0) }).merges.map(\.description) == ["A1:C3"])
  #expect(
    messageThrown { try MergeIndex(["A1:B2", "B2:C3"].compactMap { CellRange($0) }) }.contains("overlap in part"))
}

@Test(arguments: DecimalMark.allCases) func aVectorHasTheValuesOfItsCellsWhicheverLoopsReadThem(mark: DecimalMark) {
  var (dice, type) = (Dice(seed: 1), ValueType.number)
  type.spelling.decimal = mark
  type.spelling.mayHaveCodes = mark == .point
  let cells = (0..<4000).map { _ in
    dice.text(of: ["0", "0", "1", "7", "9", "42", "1234567", ".", ",", "-", "/", "%", "é"], count: 0...7)
  }
  let block = Block()
  for cell in cells { block.append(Row(number: 1, cells: [cell])) }
  let keys = cells.map { $0.withBytes(type.key)?.bits ?? 0 }
  let numbers = cells.map { cell in cell.withBytes { type.number($0)?.exact(from: $0).description } }
  #expect(keys.count { $0 != 0 } > 500)
  for kernels in Kernels.all {
    let values = ValueVector(ColumnID(0), type: type, kernels: kernels).decode(block)
    #expect(Array(values.keys) == keys)
    let read = values.numbers
    let exact = cells.indices.map { row in
      read.short(at: row).map { BigDecimal(Int128($0.digits), exponent: $0.exponent) } ?? read.long(at: row)
    }
    #expect(exact.map { $0?.description } == numbers)
  }
}
