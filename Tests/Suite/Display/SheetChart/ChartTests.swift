import SheetLayout
import SheetRender
import Testing

@testable import SheetChart
@testable import SheetGrid
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

private func flights(seed: Int = 1, count: Int = 300) -> String {
  var dice = Dice(seed: seed)
  let rows = (0..<count).map { _ in
    let day = "2025-0\(dice.roll(1...9))-1\(dice.roll(0...9))"
    let delay = dice.oneIn(12) ? "" : String(Double(dice.roll(-30...200)) / 10)
    return
      "\(day),\(day)T0\(dice.roll(0...9)):30:00,\(dice.pick(["OSL", "LOS", " LOS", "it's"])),\(delay),\(dice.roll(1...9) * 100)\n"
  }
  return "day,time,port,delay,km\n" + rows.joined()
}

private func stops(of session: Session) -> [Chart.Stop] { session.viewer.window.chartView?.chart?.stops ?? [] }

@Test(arguments: ["delay", "day", "time", "km", "port", "km --against day", "km --against time", "km --against delay"])
func eachStopsFilterKeepsAsManyRowsAsItSaysAndTogetherTheyAreAll(plot: String) throws {
  let table = flights()
  let all = stops(of: try Session(table, "--where km>100 --plot " + plot, size: Pair(x: 40, y: 16)))
  var total = 0
  for stop in all {
    guard case .passing(let expression) = stop.rows else { continue }
    let count = Int(run(table, "--where km>100 --count --where", expression).lines.first ?? "") ?? -1
    #expect(count == 1 || stop.text.contains(" \(count) rows") || stop.text.hasSuffix("rows \(count)"), "\(stop)")
    total += count
  }
  let filled = plot.contains("delay") ? "delay is not empty" : "km > 0"
  #expect(["\(total)"] == run(table, "--where km>100 --count --where", filled).lines)
}

@Test func barsArePrintedWithTheirValuesOverARoundScale() {
  #expect(
    run("city,gain\nOslo,40\nLagos,-20\nOslo,20\n", "--plot gain --against city --size 44x10").output == """
      sum of gain by city
      Oslo   60 │        ████████████████████████
      Lagos -20 │████████
                └┬───────┬───────┬───────┬──────┬
                -20      0      20      40     60

      """)
}

@Test(arguments: ["n", "n --against day", "n --against other"]) func oneOutlierAmongManyShows(plot: String) {
  let rows = (0..<20_000).map { "2025-03-\(10 + $0 % 20),\($0 % 7),\($0 == 12_345 ? 990 : $0 % 9)\n" }
  let lines = run("day,other,n\n" + rows.joined(), "--size 60x14 --plot " + plot).lines
  let isDot = { (character: Character) in ("\u{2801}"..."\u{28FF}").contains(character) }
  #expect(
    plot == "n" ? lines.contains { $0.last == "▁" } : lines[1].contains(where: isDot),
    "\(lines)")
}

@Test func theKeyPlotsTheCursorReadsAndEnterFilters() throws {
  let session = try Session(stock)
  #expect(try session.type("llp").text.contains("qty by part"))
  #expect(try session.type("c<Enter>").text.contains("qty: 5 values") && session.text.contains("0 to under 50: 3 rows"))
  #expect(try session.type("l<Enter>").viewer.options.arguments == ["--where", "qty >= 50 and qty < 100"])
  #expect(try session.type("u").viewer.options.arguments == ["--plot", "qty"])
  #expect(try session.type("caisle<Enter>").text.contains("sum of qty by aisle"))
  #expect(try session.type("q").viewer.options.arguments == [] && session.viewer.feedback.ending == nil)
  #expect(try session.type("0lvllp").viewer.options.arguments == ["--plot", "qty,price", "--against", "aisle"])
  #expect(session.text.contains("● qty  ■ price"))
}

@Test func againstTheRowsOrderEnterGoesToTheRow() throws {
  #expect(try Session(stock, "--sort qty --plot qty,price").type("$<Enter>").cursor == "A5")
}

@Test func aPivotPlotsAndEnterKeepsItsRow() throws {
  let session = try Session(stock, "--pivot aisle --aggregate sum(qty)")
  #expect(try stops(of: session.type("p")).map(\.text) == ["A · sum(qty) 315", "B · sum(qty) 17"])
  #expect(try session.type("j<Enter>").viewer.result.relation.count == 1 && session.text.contains("17"))
}

@Test(arguments: [
  ("part,qty", "only be plotted alone"), ("qty --where qty>999", "no values"), ("qyt", "did you mean 'qty'"),
])
func whatCannotBePlottedIsRefused(plot: String, cause: String) {
  let outcome = run(stock, "--plot " + plot)
  #expect(outcome.status == 2 && outcome.errors.contains(cause))
}

@Test(arguments: 0..<60) func ticksAreFewRiseAndCoverAnyRange(seed: Int) {
  var dice = Dice(seed: seed)
  let isDate = dice.oneIn(3)
  let scale = dice.pick(isDate ? [1, 3600, 1e6, 6e8] : [0, 1e-307, 1e-9, 0.1, 1, 1e17, 1e298])
  let ends = [dice.roll(-99...99), dice.roll(-99...99)].map { Double(dice.oneIn(9) ? 0 : $0) * scale }.sorted()
  let ruler: Ruler = isDate ? .moments(hasDate: true, hasTime: true) : .numbers(areWhole: scale >= 1)
  let most = dice.roll(2...20)
  let values = ruler.ticks(from: ends[0], to: ends[1], most: most).map(\.value)
  #expect((2...most + 1).contains(values.count) && values[0] <= ends[0] && values.last! >= ends[1], "\(ends) \(values)")
  #expect(zip(values, values.dropFirst()).allSatisfy(<))
}

@Test func shadingGivesNumbersAScaleAndEachTextAColour() throws {
  let session = try Session(stock, "--shade aisle")
  try session.type("llsk")
  func fill(_ row: Int, _ column: Int) -> String? {
    session.viewer.window.grid.content(of: Region(Place(row: row, column: column))).fill?.description
  }
  #expect([fill(2, 2), fill(4, 2), fill(0, 2), fill(1, 3)] == ["#FFFFD7", "#D75F5F", nil, nil])
  #expect(fill(1, 1) == fill(4, 1) && fill(1, 1) != fill(2, 1))
  try session.type("&qty < 100<Enter>")
  #expect(fill(4, 2) == "#D75F5F")
  #expect(try session.type("s").viewer.options.shade == ["aisle"])
}

@Test func aWholePivotSharesOneScaleWithoutItsTotals() throws {
  let grid = try Session(stock, "--pivot part --across aisle --aggregate sum(qty)").type("s").viewer.window.grid
  let fills = grid.body.flatMap { row in
    (1...3).compactMap { grid.content(of: Region(Place(row: row, column: $0))).fill?.description }
  }
  #expect(fills.count == 5 && fills.count { $0 == "#D75F5F" } == 1 && fills.count { $0 == "#FFFFD7" } == 1)
}
