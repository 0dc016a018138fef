import SheetValues
import Testing

@testable import SheetWorkbook
@testable import TestSupport

@Test(
  arguments: [
    (DateSystem.from1900, -18095, "Sat 1850-06-15 00:00", "1850-06-15"),
    (.from1900, -18094.25, "Sat 1850-06-15 18:00", "1850-06-15T18:00:00"),
    (.from1900, -1, "Fri 1899-12-29 00:00", "1899-12-29"),
    (.from1900, -693_593, "Mon 0001-01-01 00:00", "0001-01-01"),
    (.from1900, -693_594, "-693594", "-693594"),
    (.from1904, -19557, "Sat 1850-06-15 00:00", "1850-06-15"),
  ] as [(DateSystem, Double, String, String)])
func aNegativeSerialIsAnEarlyDate(system: DateSystem, serial: Double, shown: String, stored: String) {
  let format = NumberFormat("ddd yyyy-mm-dd hh:mm", system: system)
  #expect(format.text(for: serial) == shown)
  #expect(format.storedText(for: serial) == stored)
}

@Test func earlyDatesAreFilteredAndSortedAsDates() {
  let book = Book(columns: ["born": "d mmm yyyy"], numbers: [[45717], [-10589], [-18095]])
  let lines = run(book.bytes, ["--where=born < 1900-01-01", "--sort=born", "--to=csv"]).lines
  #expect(lines == ["born", "15 Jun 1850", "2 Jan 1871"])
}
