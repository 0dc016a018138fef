import SheetLayout
import SheetOptions
import SheetRender
import Testing

@testable import SheetKeys
@testable import SheetViewer
@testable import TestSupport

/// Each example of the help has its result here.
@Suite struct HelpExampleTests {
  enum Effect {
    /// The last column that is printed after it.
    case lastColumn([String])
    /// What the screen has after these further keys, and lacks without the example.
    case shows(String, keys: String = "")
    case movesTo(String)
    case restyles
  }

  private static let orders: String = """
    date,city,amount,price,qty,note,ship to,due,id
    2025-03-02,Rome,120,40,3,box 7,Oslo,01/02/2025,a
    2025-04-01,Oslo,9,9,10,,Pisa,02/01/2025,b
    2025-04-09,Oslo,150,1.255,2,n/a,Pisa,03/03/2025,c

    """

  private static let effects: [String: Effect] = [
    "C50": .movesTo("C50"),
    "1200": .movesTo("A1200"),
    "sort city,amount:desc": .lastColumn(["id", "c", "b", "a"]),
    "columns date,city,amount": .lastColumn(["amount", "120", "9", "150"]),
    "sql select city, sum(amount) from t group by city": .lastColumn(["sum(amount)", "159", "120"]),
    "where amount >= 100 and city = Oslo": .lastColumn(["id", "c"]),
    "where city in (Oslo, Lagos)": .lastColumn(["id", "b", "c"]),
    "where date between 2025-03-01 and 2025-03-31": .lastColumn(["id", "a"]),
    "where [ship to] ~ '^O'": .lastColumn(["id", "a"]),
    "where not note is empty": .lastColumn(["id", "a", "c"]),
    "add total = round(price * qty, 2)": .lastColumn(["total", "120", "90", "2.51"]),
    "add size = if(amount > 100, 'large', 'small')": .lastColumn(["size", "large", "small", "large"]),
    "add code = extract(note, '[0-9]+')": .lastColumn(["code", "7", "", ""]),
    "add part = share(amount) per city": .lastColumn(["part", "1", "0.0566037735849057", "0.943396226415094"]),
    "add change = amount / previous(amount) - 1": .lastColumn(["change", "", "-0.925", "15.6666666666667"]),
    "aggregate sum(amount) / sum(qty),percentile(amount, 95)": .lastColumn(["percentile(amount, 95)", "147"]),
    "pivot city": .lastColumn(["count", "2", "1"]),
    "across bin(date, 'month')": .lastColumn(["2025-04-01", "2"]),
    "aggregate count,mean(amount)": .lastColumn(["mean(amount)", "93"]),
    "aggregate large = mean(amount > 100)": .lastColumn(["large", "0.666666666666667"]),
    "plot amount": .shows("amount: 3 values"),
    "merge B2:C4": .shows("Rome          │"),
    "merge-repeats city": .shows("▎Oslo"),
    "width note=40": .shows("box 7" + String(repeating: " ", count: 35)),
    "group-by bin(date, 'month')": .shows("2025-04 · 2 rows"),
    "type qty=text": .shows("│ 3   │"),
    "null n/a": .shows("2 of 3", keys: ":where note is empty<Enter>"),
    "date-order dmy": .shows("02/01/2025", keys: ":where due < 2025-01-15<Enter>"),
    "bind J half-page-down": .shows("A4 date", keys: "J"),
    "bind ,s sort amount:desc": .shows("A4 date", keys: ",sgg"),
    "style cursor black on yellow": .restyles,
  ]

  private func session(typing keys: String) throws -> Session {
    try Session(Self.orders, size: Pair(x: 140, y: 16)).type(keys)
  }

  @Test(arguments: Help.topics.flatMap { $0.examples.map(\.value) }) func doesWhatItSays(line: String) throws {
    let typed = ":" + line + "<Enter>"
    switch try #require(Self.effects[line]) {
    case .lastColumn(let cells):
      #expect(rfc4180Rows(run(Self.orders, "--to csv --keys", typed).output).compactMap(\.last) == cells)
    case .shows(let text, let keys):
      #expect(try session(typing: typed + keys).text.contains(text))
      #expect(try !session(typing: keys).text.contains(text))
    case .movesTo(let address):
      #expect(try Session(grid(rows: 1300, columns: 3)).type(typed).cursor == address)
    case .restyles:
      var wanted = OwnStyles()
      try wanted.set(String(line.trimmingPrefix("style ")))
      #expect(wanted != OwnStyles())
      #expect(try session(typing: typed).viewer.styles == wanted)
    }
  }
}
