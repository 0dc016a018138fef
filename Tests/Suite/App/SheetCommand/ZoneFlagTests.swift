import Testing

@testable import TestSupport

@Suite struct ZoneFlagTests {
  private let log: String = "id,at\n1,2025-03-01T23:30:00Z\n2,2025-03-01T10:00:00-05:00\n"

  @Test func showsAndPartsInstants() {
    #expect(csv(log, "--zone +01:00") == ["id,at", "1,2025-03-02T00:30:00+01:00", "2,2025-03-01T16:00:00+01:00"])
    #expect(csv(log, "--zone -05:00 --add h=hour(at) --columns h") == ["h", "18", "10"])
    #expect(csv(log, "--zone Asia/Tokyo --pivot day(at)") == ["day(at),count", "2,2"])
  }

  @Test func aSearchSeesTheConvertedText() { #expect(csv(log, "--zone Europe/Oslo --filter 00:30 --count") == ["1"]) }

  @Test func appliesToTheTablesOfAQuery() {
    #expect(csv(log, "--zone UTC --sql", "select at from t where id = 2").last == "2025-03-01T15:00:00+00:00")
  }

  @Test func anUnknownZoneIsRefused() { #expect(run(log, "--zone Oslo").errors.contains("did you mean 'Europe/Oslo'")) }

  @Test func isACommandThatIsUndoneAndSaved() throws {
    let session = try Session(log).type(":zone Europe/Oslo<Enter>")
    #expect(session.text.contains("2025-03-02T00:30:00+01:00"))
    let view = session.folder.path + "/v"
    try session.type(":save-view \(view)<Enter>")
    #expect(csv(log, "--view", view).last == "2,2025-03-01T16:00:00+01:00")
    #expect(try session.type("u").text.contains("2025-03-01T23:30:00Z"))
  }
}
