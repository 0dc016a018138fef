import SheetBase
import SheetLayout
import Testing

@testable import SheetChart
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

/// Two requests a minute for an hour, but for eleven minutes in which only `b` has any, or none has.
private func log(hostThatStaysUp: String? = nil) -> String {
  var rows: [String] = []
  for minute in 0..<60 {
    for host in ["a", "b"] where !(20..<31).contains(minute) || host == hostThatStaysUp {
      rows.append("2025-03-01 10:\(minute.padded(to: 2)):00,\(host),\(100 + minute % 2)\n")
    }
  }
  return "ts,host,ms\n" + rows.joined()
}

private func stops(_ table: String, _ flags: String, size: Pair<Int> = Pair(x: 80, y: 24)) throws -> [Chart.Stop] {
  try Session(table, flags, size: size).viewer.window.chartView?.chart?.stops ?? []
}

/// The most neighbouring columns that have no dot, between the first dot and the last.
private func widestGap(_ table: String, _ flags: String) -> Int {
  let dotted = run(table, flags + " --size 80x20").lines.flatMap { line in
    line.enumerated().filter { ("\u{2801}"..."\u{28FF}").contains($1) }.map(\.offset)
  }
  let columns = Set(dotted).sorted()
  return zip(columns.dropFirst(), columns).map { $0 - $1 - 1 }.max() ?? -1
}

@Suite struct TruthfulChartTests {
  @Test(arguments: ["count", "sum(ms)", "distinct(host)"]) func anEmptyBinIsZeroForATally(figure: String) throws {
    let flags = "--pivot bin(ts,'minute') --aggregate \(figure) --plot \(figure)"
    #expect(try stops(log(), flags).count { $0.text.hasSuffix("\(figure) 0") } == 11)
    #expect(widestGap(log(), flags) == 0)
  }

  @Test(arguments: [
    "--pivot bin(ts,'minute') --aggregate mean(ms) --plot mean(ms)", "--plot ms --against ts",
    "--pivot bin(ts,'minute') --aggregate r=sum(ms)/count --plot r",
  ])
  func anEmptyBinIsAGapForAnythingElse(flags: String) { #expect(widestGap(log(), flags) >= 11) }

  @Test func aRowThatIsFilteredOutIsNoZero() throws {
    let flags = "--pivot bin(ts,'minute') --having count>1 --plot count"
    #expect(try !stops(log(hostThatStaysUp: "b"), flags).contains { $0.text.hasSuffix("count 0") })
    #expect(widestGap(log(hostThatStaysUp: "b"), flags) >= 11)
  }

  @Test(arguments: ["--pivot bin(ts,'minute'),host", "--pivot host,ts", "--pivot minute(ts) --across host"])
  func eachCategoryIsALineWithItsOwnZeros(pivot: String) throws {
    let texts = try stops(log(hostThatStaysUp: "b"), pivot + " --plot count").map(\.text)
    #expect(texts.count { $0.hasSuffix("a 0 · b 1") } == 11)
    #expect(texts.count { $0.hasSuffix("a 1 · b 1") } == 49)
  }

  @Test(arguments: ["--pivot hour --across origin", "--pivot hour,origin"]) func hoursAcrossOriginsAreLines(
    pivot: String
  ) {
    let rows = (4..<24).flatMap { hour in ["EWR", "JFK", "LGA"].map { "\(hour),\($0)\n" } }
    let chart = run("hour,origin\n" + rows.joined(), pivot + " --plot count --size 80x20")
    #expect(chart.lines.first?.hasSuffix("● EWR  ■ JFK  ▲ LGA") == true)
    #expect(chart.lines.count <= 20)
  }

  @Test func theBinsOfMonthsAreMonths() throws {
    let texts = try stops("d\n2025-01-15\n2025-04-02\n", "--pivot bin(d,'month') --plot count").map(\.text)
    #expect(texts == ["01-01 · count 1", "02-01 · count 0", "03-01 · count 0", "04-01 · count 1"].map { "2025-" + $0 })
  }

  @Test func rowsAtNoFixedStepStayJoined() {
    #expect(widestGap("d,n\n2025-01-01,1\n2025-01-09,2\n2025-01-20,3\n2025-02-17,1\n", "--plot n --against d") == 0)
  }

  private func skewed(seed: Int) -> String {
    var dice = Dice(seed: seed)
    let far = dice.pick([1300, 1_000_000, 1_000_000_000_000])
    let delays = (0..<600).map { _ in
      dice.oneIn(80) ? dice.pick([-900, far]) : dice.roll(-10...20) + dice.roll(0...5) * dice.roll(0...9)
    }
    return "delay,n\n" + delays.map { "\($0),1\n" }.joined() + ",1\n"
  }

  @Test(arguments: 0..<4) func aSkewedHistogramSpreadsItsBulkAndLosesNoRow(seed: Int) throws {
    let table = skewed(seed: seed)
    let all = try stops(table, "--plot delay", size: Pair(x: 50, y: 16))
    let counts = all.map { stop in
      guard case .passing(let test) = stop.rows else { return 0 }
      return Int(run(table, "--count --where", test).lines[0]) ?? 0
    }
    #expect(counts.reduce(0, +) == 600)
    #expect(counts.max() ?? 0 < 200)
    #expect(zip(all, counts).allSatisfy { $0.text.contains(": \($1) row") })
    #expect(all.last?.text.contains("or more") == true)
  }

  @Test func theFrequenciesOnScreenGatherTheirTailsAndAreSavedWithoutBars() throws {
    let folder = Scratch()
    let session = try Session(skewed(seed: 1), size: Pair(x: 80, y: 30)).type("F")
    #expect(session.text.contains("or more"))
    try session.type(":write \(folder.path)/out.csv<Enter>")
    #expect(folder.read("out.csv").hasPrefix("value,count,percent\nunder "))
    #expect(try session.type("G<Enter>").viewer.result.relation.count == 1)
  }

  @Test func oneValueThatNearlyAllHaveKeepsTheWholeRange() throws {
    let table = "n\n" + String(repeating: "0\n", count: 200) + "50\n100\n"
    #expect(try !stops(table, "--plot n").contains { $0.text.contains("or more") })
  }

  @Test(arguments: ["fee", "fee --against d", "n --against fee", "usd,eur"]) func currenciesShareNoAxis(plot: String) {
    let table = "d,n,fee,usd,eur\n2025-01-01,1,$5,$1,€1\n2025-01-02,2,€7,$2,€2\n2025-01-03,3,$6,$3,€3\n"
    #expect(run(table, "--plot " + plot).errors.contains("amounts in $, € cannot share an axis"))
    #expect(run(table, "--plot fee --where", "currency(fee) = '$'").output.hasPrefix("fee: 2 values"))
  }
}
