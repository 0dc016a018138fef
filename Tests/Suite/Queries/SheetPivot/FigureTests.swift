import Testing

@testable import TestSupport

private let orders =
  "city,item,qty,price\nOslo,nut,4,$10\nLima,nut,1,$3\nOslo,bolt,2,$2\nOslo,nut,,$8\nLima,bolt,3,$9\n"

@Suite struct FigureTests {
  /// The percentiles and deviations are DuckDB's.
  @Test(arguments: [
    ("percentile(qty, 95)", "3.85"), ("percentile(qty, 0)", "1"), ("percentile(qty, 100)", "4"),
    ("percentile(qty, 99.9)", "3.997"), ("stdev(qty)", "1.29099444873581"), ("AVG(qty)", "2.5"), ("first(item)", "nut"),
    ("last(price)", "9"), ("sum(price) / sum(qty)", "3.2"), ("round(mean(price))", "6"),
    ("count(qty > 1) / count", "0.6"),
    ("max(qty) - min(qty)", "3"), ("sum(qty * price) / count(*)", "14.8"), ("if(sum(qty) > 5, 'many', 'few')", "many"),
    ("total = sum(qty), n = count, each = total / n, twice = 2 * each", "10,5,2,4"), ("sum(qty) / 0, count", ",5"),
  ])
  func values(figures: String, wanted: String) { #expect(csv(orders, "--aggregate", figures).last == wanted) }

  @Test func totalsOfARatioComeFromTheRows() {
    #expect(
      csv(orders, "--pivot city --across item --totals --aggregate", "sum(price) / sum(qty)") == [
        "city,bolt,nut,Total", "Lima,3,3,3", "Oslo,1,4.5,3.33333333333333", "Total,2.2,4.2,3.2",
      ])
  }

  @Test(arguments: [("sum(price) / sum(qty)", "sum(price) / sum(qty) > 3"), ("r = sum(price) / sum(qty)", "r > 3")])
  func aRatioCanBeTested(figure: String, test: String) {
    #expect(csv(orders, "--pivot city --columns city --aggregate", figure, "--having", test) == ["city", "Oslo"])
  }

  @Test func aRatioKeepsItsCurrencyUnderSections() {
    let text = screen(
      of: orders, "--group-by city --aggregate each=sum(price)/sum(qty),percentile(qty,50)", size: "60x20")
    #expect(text.contains("each: $3.33"))
    #expect(text.contains("p50"))
  }

  @Test func currenciesAreNeverMixed() {
    let table = "k,fee\na,$1\na,€2\nb,$4\n"
    #expect(run(table, "--pivot k --to csv --aggregate sum(fee)/count").errors.contains("would mix currencies"))
    #expect(run(table, "--pivot currency(fee) --aggregate sum(fee)/count").output.contains("€2.00"))
    #expect(csv(table, "--pivot k --aggregate first(fee),last(fee)").dropFirst() == ["a,1,2", "b,4,4"])
  }

  @Test(arguments: [
    ("sum(price) / qty", "needs a figure such as sum(qty)"), ("sum(city) / 2", "needs numbers"),
    ("1 + 2", "is no figure"),
    ("sum(sum(qty)) + 1", "reads many rows"), ("rank(qty) + 1", "reads many rows"), ("p95(qty)", "percentile(x, 95)"),
    ("max(city) - 1", "cannot subtract"), ("percentile(qty)", "needs a percent"), ("mode(qty)", "there are count, sum"),
  ])
  func mistakesAreNamed(figure: String, cause: String) {
    #expect(run(orders, "--aggregate", figure).errors.contains(cause))
  }

  @Test func theKeyThatChangesAFigureReachesThemAll() throws {
    let session = try Session(orders, "--pivot city --aggregate count(qty)")
    let figures = try (0..<5).map { _ in try session.type("%").viewer.options.arguments.last }
    #expect(figures == ["percentile(qty, 95)", "stdev(qty)", "first(qty)", "last(qty)", "sum(qty)"])
  }

  @Test(arguments: 0..<12) func figuresAgreeWithTheirTwin(seed: Int) {
    var dice = Dice(seed: seed)
    let rows = (0..<(seed < 2 ? 20_000 : dice.roll(30...90))).map {
      (id: $0, key: $0 % 3, value: dice.oneIn(7) ? nil : Double(dice.roll(-4000...4000)) / 4)
    }
    let table =
      "id,k,v,pad\n" + rows.map { "\($0.id),\($0.key),\($0.value.map { "\($0)" } ?? ""),some more bytes\n" }.joined()
    let isReversed = dice.oneIn(2)
    let percent = dice.roll(0...100)
    let figures = "percentile(v,\(percent)),stdev(v),first(v),last(v),sum(v)/count"
    let lines = csv(table, (isReversed ? "--sort id:desc --then " : "") + "--pivot k --totals --aggregate " + figures)
    #expect(lines.count == 5)
    for (key, line) in lines.dropFirst().enumerated() {
      let group = (isReversed ? rows.reversed() : rows).filter { $0.key == key || key == 3 }
      let values = group.compactMap(\.value)
      let sorted = values.sorted()
      let rank = Double((values.count - 1) * percent) / 100
      let (below, above) = (sorted[Int(rank)], sorted[Int(rank.rounded(.up))])
      let sum = values.reduce(0, +)
      let mean = sum / Double(values.count)
      let variance = values.map { ($0 - mean) * ($0 - mean) }.reduce(0, +) / Double(values.count - 1)
      let wanted = [
        below + (above - below) * (rank - rank.rounded(.down)), variance.squareRoot(), values[0],
        values[values.count - 1],
        sum / Double(group.count),
      ]
      let printed = line.split(separator: ",").dropFirst().compactMap { Double($0) }
      #expect(printed.elementsEqual(wanted) { abs($0 - $1) < 1e-8 }, "\(line) \(wanted)")
    }
  }
}
