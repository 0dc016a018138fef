import SheetBase
import SheetValues
import Testing

@testable import FuzzTargets
@testable import TestSupport

@Suite struct TimeZoneTests {
  private func seconds(_ text: String) throws -> Int {
    try #require(text.withBytes { Moment($0, order: .ymd) }).seconds
  }

  @Test(arguments: [("UTC", 0), ("z", 0), ("+01:00", 3600), ("-0530", -19800), ("+9", 32400), ("-3:30", -12600)])
  func aFixedOffsetNeedsNoFile(name: String, offset: Int) throws {
    #expect(try TimeZone(named: name, in: "/nowhere").offset(at: 0) == offset)
  }

  /// The offsets are those of Python's zoneinfo.
  @Test(arguments: [
    ("Europe/Oslo", "2025-03-30 00:59:59", 3600), ("Europe/Oslo", "2025-03-30 01:00", 7200),
    ("Europe/Oslo", "2500-07-01", 7200), ("America/New_York", "1800-01-01", -17762),
    ("America/New_York", "2100-11-07 05:59:59", -14400), ("America/New_York", "2100-11-07 06:00", -18000),
    ("Australia/Lord_Howe", "2100-01-01", 39600), ("Australia/Lord_Howe", "2100-07-01", 37800),
    ("Europe/Dublin", "2100-01-01", 0), ("Europe/Dublin", "2100-07-01", 3600), ("Asia/Kathmandu", "2025-01-01", 20700),
  ])
  func aNamedZoneHasItsHistoryAndItsRule(name: String, instant: String, offset: Int) throws {
    #expect(try TimeZone(named: name).offset(at: seconds(instant)) == offset)
  }

  @Test(arguments: [
    ("2025-03-30 01:59", 3600), ("2025-03-30 02:30", 3600), ("2025-03-30 03:00", 7200), ("2025-10-26 02:30", 7200),
    ("2025-10-26 03:00", 3600),
  ])
  func aLocalTimeThatIsSkippedOrRepeatedHasTheEarlierOffset(local: String, offset: Int) throws {
    #expect(try TimeZone(named: "Europe/Oslo").offset(ofLocal: seconds(local)) == offset)
  }

  @Test(arguments: [
    ("AAA0BBB,J60/0,J300", "2024-02-29 12:00", 0), ("AAA0BBB,59/0,300", "2024-02-29 12:00", 3600),
    ("EST5EDT,0/0,J365/25", "2025-01-01 02:00", -14400), ("<+03>-3", "2025-01-01", 10800),
  ])
  func eachFormOfARuleIsRead(rule: String, instant: String, offset: Int) throws {
    let folder = Scratch()
    folder.write(ZoneFuzzing.file(ruledBy: Array(rule.utf8)), to: "Own/Zone")
    #expect(try TimeZone(named: "Own/Zone", in: folder.path).offset(at: seconds(instant)) == offset)
    withExtendedLifetime(folder) {}
  }

  @Test(arguments: [
    ("Europe/Olso", "did you mean 'Europe/Oslo'?"), ("new york", "did you mean 'America/New_York'?"),
    ("Europe", "no time zone"), ("", "no time zone"), ("../zoneinfo/Europe/Oslo", "no time zone"),
    ("/usr/share/zoneinfo/Europe/Oslo", "no time zone"), ("+25:00", "expected an offset"), ("+01:60", "an offset"),
  ])
  func aBadNameIsRefused(name: String, cause: String) {
    #expect(messageThrown { try TimeZone(named: name) }.contains(cause))
  }

  @Test func aFileThatIsCutShortIsRefused() {
    let whole = contents(of: ZoneFolder.usual + "/Asia/Kathmandu")
    #expect((0...whole.count).filter { ZoneFile(Array(whole.prefix($0))) != nil } == [whole.count])
  }
}
