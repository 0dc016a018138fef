import Testing

@testable import TestSupport

/// Semicolons part the lines.
private func table(_ text: String) -> String { text.replacing(" ; ", with: "\n") + "\n" }

/// People by town, sex and age, with `word` for all sexes and for all ages.
private func cube(word: String, towns: Int, dice: inout Dice) -> (rows: [String], sum: Int) {
  var rows: [String] = []
  var sum = 0
  for town in 0..<towns {
    let counts = (0..<2).map { _ in (0..<3).map { _ in dice.roll(100...9000) } }
    for (sex, name) in ["men", "women", word].enumerated() {
      for (age, group) in ["young", "adult", "old", word].enumerated() {
        let ofSex = counts.indices.filter { sex == 2 || $0 == sex }.map { counts[$0] }
        let count = ofSex.flatMap { age == 3 ? $0 : [$0[age]] }.reduce(0, +)
        rows.append("town\(town),\(name),\(group),\(count)")
      }
    }
    sum += counts.joined().reduce(0, +)
  }
  return (rows, sum)
}

@Suite struct MarginTests {
  @Test(arguments: [
    "area,good,n ; East,figs,120 ; East,nuts,85 ; East,,205 ; West,figs,64 ; West,nuts,31 ; West,,95 ; ,,300",
    "area,good,n ; East,figs,120 ; East,nuts,85 ; East,NULL,205 ; West,figs,64 ; West,nuts,31 ; West,NULL,95",
    "area,good,n ; All,All,300 ; East,All,205 ; East,figs,120 ; East,nuts,85 ; West,All,95 ; West,figs,64 ; West,nuts,31",
    "code,sex,year,n ; T,Both sexes,2024,205 ; T,Both sexes,2025,95 ; M,Men,2024,120 ; M,Men,2025,64"
      + " ; F,Women,2024,85 ; F,Women,2025,31",
    "what,paid in,n ; a,EUR,120 ; b,GBP,64 ; c,EUR,85 ; d,GBP,31 ; Total,EUR,205 ; Total,GBP,95",
    "what,n ; a,120 ; b,85 ; c,64 ; d,31 ; All,300", "what,n ; a,120 ; b,85 ; c,64 ; d,31 ; Amount due,300",
    "n,file ; 31,a.txt ; 64,b.txt ; 85,c.txt ; 120,d.txt ; 300,total",
  ])
  func aTotalIsFoundWhereverItsPartsStand(text: String) {
    #expect(csv(table(text), "--aggregate count,sum(n)").last == "4,300")
    #expect(run(table(text), "--check --to csv").lines.count == 1)
    #expect(csv(table(text), "--tidy").first == csv(table(text)).first)
  }

  @Test(arguments: ["Total", "All", ""])
  func theMarginsOfACubeAreLeftOutInAnyOrder(word: String) {
    var dice = Dice(seed: 5)
    for _ in 0..<10 {
      let (rows, sum) = cube(word: word, towns: dice.roll(2...5), dice: &dice)
      let mixed = rows.map { (dice.roll(0...999), $0) }.sorted(by: <).map(\.1)
      for order in [rows, [rows[0]] + mixed.filter { $0 != rows[0] }] {
        let text = (["town,sex,age,n"] + order).joined(separator: "\n") + "\n"
        #expect(csv(text, "--aggregate sum(n)").last == String(sum), "\(text)")
      }
    }
  }

  @Test(arguments: ["Total", "All"])
  func theRuleHoldsForALongTable(word: String) {
    var dice = Dice(seed: 6)
    let (rows, sum) = cube(word: word, towns: 2000, dice: &dice)
    let text = (["town,sex,age,n"] + rows).joined(separator: "\n") + "\n"
    #expect(csv(text, "--aggregate sum(n)").last == String(sum))
    #expect(run(text, "--check --to csv").lines.count == 1)
  }

  @Test func partsMayComeAfterTheSample() {
    var dice = Dice(seed: 8)
    let (rows, sum) = cube(word: "Total", towns: 200, dice: &dice)
    let bySex = ["Total", "men", "women"].flatMap { sex in rows.filter { $0.split(separator: ",")[1] == sex } }
    #expect(csv((["town,sex,age,n"] + bySex).joined(separator: "\n") + "\n", "--aggregate sum(n)").last == String(sum))
  }

  @Test(arguments: [
    // Rates lie among their parts.
    "sex,year,n ; All,2024,4.1 ; All,2025,3.9 ; Men,2024,4.4 ; Men,2025,4.2 ; Women,2024,3.8 ; Women,2025,3.6",
    "area,good,n ; East,figs,120 ; East,nuts,85 ; East,,17 ; West,figs,64 ; West,nuts,31 ; West,,95",
  ])
  func rowsThatDoNotAddUpAreData(text: String) { #expect(csv(table(text), "--count") == ["6"]) }

  @Test func missingFieldsOfARandomTableMakeNoTotals() {
    var dice = Dice(seed: 7)
    for _ in 0..<200 {
      let (count, highest) = (dice.roll(6...40), dice.pick([3, 20, 500]))
      let rows = (0..<count).map { _ in
        "\(dice.pick(["east", "west", "north"])),\(dice.pick(["figs", "nuts", "rye", "oats", ""])),\(dice.roll(1...highest))"
      }
      let text = (["area,good,n", "east,figs,1"] + rows).joined(separator: "\n") + "\n"
      #expect(csv(text, "--count") == [String(count + 1)], "\(text)")
    }
  }

  @Test func eachCurrencyMayHaveItsTotal() {
    let text = table("what,x ; food,£1200 ; taxi,€41 ; rent,£900 ; hotel,€300 ; Total GBP,£2100 ; Total EUR,€341")
    #expect(csv(text, "--pivot currency(x) --aggregate sum(x)").dropFirst().sorted() == ["£,2100", "€,341"])
  }
}
