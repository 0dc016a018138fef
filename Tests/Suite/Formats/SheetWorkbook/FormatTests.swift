import SheetBase
import Testing

@testable import SheetWorkbook
@testable import TestSupport

@Suite struct FormatTests {
  typealias Case = (code: String, value: Double, text: String)

  static let general: [(Double, String)] = [
    (0, "0"), (-42, "-42"), (0.1 + 0.2, "0.3"), (2.0 / 3, "0.666666667"), (98765.4321987, "98765.4322"),
    (99_999_999_999, "99999999999"), (99_999_999_999.7, "1E+11"), (987_654_321_012, "987654321012"),
    (1.5e15, "1.5E+15"),
    (0.00025, "0.00025"), (0.000000004, "0.000000004"), (0.0000123456789, "1.23457E-05"), (1e-300, "1E-300"),
  ]

  static let numbers: [Case] = [
    ("0.00", 1.005, "1.01"), ("0", 2.5, "3"), ("0.0", -0.04, "0.0"), ("#.##", 0.5, ".5"), (".0", 71.25, "71.3"),
    ("#,##0", -9_876_543.5, "-9,876,544"), ("0.0,,\" M\"", 48_250_000, "48.3 M"), ("0.0%", 0.0875, "8.8%"),
    ("00000", 501, "00501"), ("(000) 000-0000", 5_550_100_199, "(555) 010-0199"), ("??0.0?", 4.5, "  4.5 "),
    ("0.00E+00", 0.000_456_7, "4.57E-04"), ("0.0E+0", 9.96, "1.0E+1"), ("##0.0E+0", 47000, "47.0E+3"),
    ("##0.0e-0", 0.0047, "4.7e-3"), ("0.00E+00", 0, "0.00E+00"), ("0", 1e22, "10000000000000000000000"),
    ("[$€-407] #,##0.00", 8250, "€ 8,250.00"), ("[$-409]0\\ \"kg\"", 7, "7 kg"), ("_(0*-_)", 7, " 7 "),
    ("General\" m\"", -2.5, "-2.5 m"), ("@", 2.5, "2.5"), ("[Blue]", 2.5, "2.5"), ("", 2.5, "2.5"),
  ]

  static let sections: [Case] = [
    ("0;(0)", -8, "(8)"), ("0;(0)", 0, "0"), ("0;[Red]-0;\"nil\"", 0, "nil"), ("0;[Red]-0;\"nil\"", -8, "-8"),
    (";;;", 8, ""), ("0;;", -8, ""), ("0.0;@", -8, "-8.0"), ("[>=1000]0,\"k\";0", 42000, "42k"),
    ("[>=1000]0,\"k\";0", -42, "-42"), ("[=1]\"one\";[=2]\"two\";0", 2, "two"), ("[<0]\"minus \"0;0", -3, "minus 3"),
    ("[>5]\"big\";[<2]\"small\"", 3, "3"), (NumberFormat.builtInCode(44), -1200, " $(1,200.00)"),
    (NumberFormat.builtInCode(43), 0, " -   "),
  ]

  static let fractions: [Case] = [
    ("# ?/?", 5.25, "5 1/4"), ("# ?/?", -0.5, "- 1/2"), ("# ?/?", 1.99, "2    "), ("# ??/??", 3.14159, "3  1/7 "),
    ("# ???/???", 3.14159, "3  16/113"), ("?/?", 2.5, "5/2"), ("# ?/8", 1.5, "1 4/8"), ("0 00/100", 2.07, "2 07/100"),
  ]

  static let dates: [Case] = [
    ("B2yyyy/mm/dd", 45717, "1446/09/02"), ("[$-1060409]d mmmm yyyy", 45717, "2 Ramadan 1446"),
    ("[$-ar-SA,106]d mmmm", 45717, "2 رمضان"), ("B1yyyy/mm/dd", 45717, "2025/03/01"),
    ("[$-1170401]B2dd/mm/yyyy", 45717, "02/09/1446"), ("[$-1170401]dd/mm/yyyy", 45717, "2025-03-01"),
    ("yyyy-mm-dd", 45721, "2025-03-05"), ("dddd, mmmm d", 45721, "Wednesday, March 5"),
    ("ddd d mmm yy mmmmm", 45721, "Wed 5 Mar 25 M"), ("dd.mm.yyyy hh:mm", 45721.75, "05.03.2025 18:00"),
    ("yyyy\"年\"m\"月\"", 45721, "2025年3月"), ("h:mm AM/PM", 0.0, "12:00 AM"), ("h a/p", 0.5, "12 p"),
    ("mm:ss.00", 83.456 / 86400, "01:23.46"), ("d hh:mm:ss", 45721.999_999, "6 00:00:00"),
    ("[h]:mm", 2.125, "51:00"), ("[mm]:ss", 0.0625, "90:00"), ("[s]", -0.5, "-43200"), ("m/d/yyyy", 0, "1/0/1900"),
    ("m/d/yyyy", 59, "2/28/1900"), ("m/d/yyyy", 60, "2/29/1900"), ("m/d/yyyy", 61, "3/1/1900"),
    ("m/d/yyyy", 2_958_465, "12/31/9999"), ("m/d/yyyy", 2_958_466, "2958466"), ("m/d/yyyy", -1, "12/29/1899"),
  ]

  static let stored: [Case] = [
    ("0", 0.1 + 0.2, "0.30000000000000004"), ("0%", -0.125, "-0.125"), ("0", 1.5e-12, "1.5E-12"),
    ("General", 987_654_321_012, "987654321012"), ("mmm", 45721, "2025-03-05"), ("h:mm", 0.75, "18:00:00"),
    ("d", 45721.5 + 0.25 / 86400, "2025-03-05T12:00:00.250"), ("[h]", 1.5, "36:00:00"), ("d", 60, "1900-02-28"),
  ]

  @Test(arguments: general) func generalFitsElevenCharacters(value: Double, text: String) {
    #expect(NumberFormat("General").text(for: value) == text)
  }

  @Test(arguments: numbers + sections + fractions + dates) func shows(_ sample: Case) {
    #expect(NumberFormat(sample.code).text(for: sample.value) == sample.text)
  }

  @Test(arguments: stored) func stores(_ sample: Case) {
    #expect(NumberFormat(sample.code).storedText(for: sample.value) == sample.text)
  }

  @Test func countsFrom1904() {
    #expect(NumberFormat("ddd yyyy-mm-dd", system: .from1904).text(for: 0) == "Fri 1904-01-01")
    #expect(NumberFormat("d", system: .from1904).storedText(for: 44259) == "2025-03-05")
  }

  @Test func textTakesOnlyTheTextSection() {
    #expect(NumberFormat("0;0;0;\"Dept. \"@").text(for: "7") == "Dept. 7")
    #expect(NumberFormat("0.00").text(for: "open") == "open")
    #expect(NumberFormat(";;;").text(for: "open") == "")
  }

  @Test func paddedDigitsAreShortened() {
    let spellings = ["0.14000000000000001", "1.2500E2", "-0", "1234567.8899999999", "0.33333333333333331"]
    let read = spellings.map { $0.withBytes { DecimalDigits($0) } }
    #expect(read.map { $0?.mantissa } == [14, 125, 0, 123_456_789, 3_333_333_333_333_333])
    #expect(read.map { $0?.exponent } == [-2, 0, 0, -2, -16])
    #expect(["", "-", "1e", "1e999", "1.2.3", "NaN"].allSatisfy { $0.withBytes { DecimalDigits($0) } == nil })
  }

  @Test func anyCodeGivesAShortText() {
    let pieces = [
      "0", "#", "?", ".", ",", "%", "/", "E+", ";", "\"", "\\", "_", "[", "[h]", "[<1]", "m", "s", "@", "9",
    ]
    let values: [Double] = [0, -1.5, .greatestFiniteMagnitude, .leastNonzeroMagnitude, .nan, 2_958_465.999_99]
    var seed: UInt64 = 1
    for _ in 0..<1000 {
      let code = (0..<7).map { _ in
        seed = seed &* 6_364_136_223_846_793_005 &+ 1
        return pieces[Int(seed >> 33) % pieces.count]
      }
      let format = NumberFormat(code.joined())
      #expect(values.allSatisfy { format.text(for: $0).utf8.count < 500 }, "\(code.joined())")
    }
  }
}
