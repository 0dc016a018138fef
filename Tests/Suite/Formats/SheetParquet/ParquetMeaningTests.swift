import Testing

@testable import TestSupport

/// What Arrow's schema and pandas' metadata add to a file's own types.
@Suite struct ParquetMeaningTests {
  private func lines(_ name: String, _ flags: String...) -> [String] {
    Array(sheetview([parquetSample(name), "--to=csv"] + flags).lines.dropFirst())
  }

  @Test(arguments: [
    ("Y", "2025", "1969"), ("Q-MAR", "2025Q4", "1970Q3"), ("M", "2025-02", "1969-12"),
    ("W", "2025-02-03", "1969-12-29"), ("W-WED", "2025-02-06", "1969-12-25"), ("D", "2025-02-07", "1969-12-31"),
    ("B", "2025-02-07", "1969-12-31"), ("h", "2025-02-07T00:00:00", "1969-12-31T00:00:00"),
    ("ms", "2025-02-07T00:00:00", "1969-12-31T00:00:00"),
  ])
  func aPeriodIsNamedOrShownByItsStart(frequency: String, late: String, early: String) {
    #expect(lines("pandas-periods", "--columns=[\(frequency)]") == [late, early])
  }

  @Test func monthsAreDates() {
    #expect(lines("pandas-periods", "--where=[M] > 2000-01", "--columns=[M]") == ["2025-02"])
  }

  @Test func durationsAreSecondsWhateverTheirUnit() {
    #expect(lines("pandas-times", "--columns=ms,ns,laps") == ["90.5,90.5,[90.5]", "-86400,-86400,[]"])
    #expect(lines("pandas-times", "--where=ns > 90 and ns < 91", "--columns=ms") == ["90.5"])
    #expect(lines("polars-times") == [#"90.5,"[{""lap"":2}]""#])
    #expect(sheetview([parquetSample("pandas-times"), "--columns=ms", "--to=table"]).output.contains("1m 31s"))
  }

  @Test func instantsAreInTheirZoneUnlessAnotherIsNamed() {
    #expect(lines("pandas-times", "--columns=oslo") == ["2025-01-01T12:00:00+01:00", "2025-07-01T12:00:00+02:00"])
    #expect(lines("pandas-times", "--add=x = hour(oslo)", "--columns=x", "--zone=UTC") == ["11", "10"])
    #expect(lines("pandas-times", "--where=oslo = 2025-07-01T10:00:00Z", "--columns=id") == ["8"])
  }

  @Test func aRangeIndexIsAColumnUnlessItCountsFromZero() {
    #expect(lines("pandas-times", "--columns=id") == ["10", "8"])
    #expect(sheetview([parquetSample("pandas-periods"), "--to=csv"]).lines.first?.hasSuffix(",h,ms") == true)
  }
}
