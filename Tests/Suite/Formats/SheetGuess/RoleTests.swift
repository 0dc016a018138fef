import Testing

@testable import TestSupport

private func roles(_ table: String, _ flags: String = "") -> String {
  csv(table, "--dump-roles " + flags).dropFirst().map { $0.split(separator: ",")[2] }.joined(separator: " ")
}

private func lines(_ lines: String...) -> String { lines.joined(separator: "\n") + "\n" }

@Suite struct RoleTests {
  @Test func eachRowOfAReportHasItsRole() {
    let wanted = "title empty header heading data data total empty heading data data total total empty note"
    #expect(roles(accounts) == wanted)
    let book = Book(accounts.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)).bytes
    #expect(run(book, ["--dump-roles"]).output == run(accounts, "--dump-roles").output)
  }

  @Test(arguments: [
    ("--count", "4"), ("--aggregate sum([2025])", "2030"), ("--sql select(sum([2025]))from[t]", "2030"),
    ("--sort 2025:desc --columns 2025", "290"), ("--filter Total --count", "0"), ("--unique --count", "4"),
  ])
  func stepsTakeOnlyTheData(flags: String, lastLine: String) {
    #expect(csv(accounts, flags).last == lastLine)
  }

  @Test func aViewThatNoStepHasTouchedHasEveryRowButInJSON() {
    #expect(csv(accounts).count == 10)
    #expect(run(accounts, "--to jsonl").lines.count == 4)
    #expect(roles(accounts, "--raw").split(separator: " ").allSatisfy { $0 == "data" })
  }

  @Test(arguments: [
    // Over its parts, and with no word for it.
    lines("area,men,women", "Norway,2731,2694", "North,412,398", "Middle,1106,1087", "South,1213,1209"),
    lines("地域,男,女", "合計,2731,2694", "北,412,398", "中,1106,1087", "南,1213,1209"),
    // Within rounding.
    lines("area,men,women", "All,273.2,269.3", "North,41.2,39.8", "Middle,110.6,108.7", "South,121.3,120.9"),
  ])
  func aTotalMayStandAboveItsParts(table: String) { #expect(roles(table) == "header total data data data") }

  @Test(arguments: [
    lines("firm,staff,sales", "Shell,86,381", "Total,101,263", "Eni,32,132", "Equinor,22,150"),
    lines("year,a,b", "2021,12,30", "2022,18,45", "2023,30,75", "2024,48,120"),
    lines("name,passed,failed", "Ann,1,0", "Bo,0,1", ",1,1"),
  ])
  func aRecordIsNoTotalForItsNameOrByChance(table: String) { #expect(!roles(table).contains("total")) }

  @Test func theLastPartOfATotalIsNoDifference() {
    let table = lines(
      "group,a,b", "Total,9120,8340", "Young,4015,3990", "Old,5105,4350", "North,2210,1975", "South,3340,3120",
      "West,3570,3245")
    #expect(roles(table) == "header total data data data data data")
  }

  @Test func aNamelessLastRowOfARandomTableIsARecord() {
    var dice = Dice(seed: 23)
    for _ in 0..<400 {
      let (count, width, highest) = (dice.roll(3...8), dice.roll(1...3), dice.pick([1, 3, 9, 99]))
      let records = (1...count).map { row in
        ([row == count ? "" : "n\(row)x"] + (0..<width).map { _ in String(dice.roll(0...highest)) }).joined(
          separator: ",")
      }
      let table = (["name" + ",a,b,c".prefix(2 * width)] + records).joined(separator: "\n") + "\n"
      #expect(csv(table, "--count") == [String(count)], "\(table)")
    }
  }

  @Test(arguments: [
    ["1:20", "1:40", "2:00", "5:00"], ["8:30", "9:00", "9:15", "26:45"], ["1h 20m", "40m", "2h", "4h"],
    ["500 MB", "1.5 GB", "260 MB", "2.26 GB"], ["500 mb", "1.5 gb", "262 mb", "2.26 gb"],
    ["$500K", "$1.5M", "$250K", "$2.25M"], ["12 kg", "7 kg", "30 kg", "49 kg"], ["12 kg", "7 kg", "30 kg", "49"],
    ["$1.2M", "$850K", "$2.4M", "$4.5M"], ["768 MB", "512 MB", "256 MB", "1.50 GB"],
  ])
  func aTotalMayHaveUnits(amounts: [String]) {
    let table = "what,x\n" + zip(["one", "two", "three", "Total"], amounts).map { "\($0),\($1)\n" }.joined()
    #expect(roles(table) == "header data data data total")
    #expect(!run(table, "--check --to csv").output.contains("total,"))
  }

  @Test(arguments: [
    ["Jan", "Feb", "Mar", "Q1", "Apr", "May", "Jun", "Q2", "H1"],
    ["2026-01", "2026-02", "2026-03", "1st quarter", "2026-04", "2026-05", "2026-06", "2nd quarter", "2026"],
    ["Apr-24", "May-24", "Jun-24", "Q1 FY25", "Jul-24", "Aug-24", "Sep-24", "Q2 FY25", "H1 FY25"],
    ["Mon", "Tue", "Wed", "Week 1", "Mon", "Tue", "Wed", "Week 2", "January"],
  ])
  func aLongerPeriodIsATotalWhereItAddsUp(labels: [String]) {
    func table(_ figures: [Int]) -> String { "when,n\n" + zip(labels, figures).map { "\($0),\($1)\n" }.joined() }
    let right = [110, 120, 135, 365, 140, 155, 161, 456, 821]
    #expect(roles(table(right)) == "header data data data total data data data total total")
    #expect(!roles(table([110, 120, 135, 305, 140, 155, 161, 416, 977])).contains("total"))
  }

  @Test func quartersThatGoOnFromTheMonthsAreData() {
    let flat = lines("when,n", "Jan,100", "Feb,100", "Mar,100", "Q2,300", "Q3,300", "Q4,300")
    #expect(csv(flat, "--aggregate sum(n)").last == "1200")
    let wide = lines("who,Jan,Feb,Mar,Q2,Q3,Q4", "a,10,10,10,30,30,30", "b,25,25,25,75,75,75")
    #expect(csv(wide, "--tidy --then --aggregate sum(value)").last == "420")
  }

  @Test func aPeriodMayStandBesideAnotherKey() {
    let table = lines(
      "year,when,n", "2023,Jan,113", "2023,Feb,241", "2023,Mar,77", "2023,Q1,431", "2023,Apr,905", "2023,May,12",
      "2023,Jun,301", "2023,Q2,1218")
    #expect(csv(table, "--aggregate sum(n)").last == "1649")
  }

  @Test func theQuartersOfALongTableAreTotalsToItsEnd() {
    let shops = (0..<3000).map { "s\($0),Jan,\($0 + 500)\ns\($0),Feb,317\ns\($0),Mar,262\ns\($0),Q1,\($0 + 1079)\n" }
    #expect(csv("shop,when,n\n" + shops.joined(), "--count") == ["9000"])
  }

  @Test func aSumThatIsCarriedForwardIsATotalButAnOpeningBalanceIsNot() {
    let table = lines(
      "day,what,amount", ",Balance brought forward,35", "2026-01-02,rent,500", "2026-01-05,food,120",
      ",Carried forward,655", ",Brought forward,655", "2026-01-07,gas,41", "2026-01-09,tea,7", ",Total,703")
    #expect(roles(table) == "header data data data total total data data total")
    #expect(run(table, "--check").status == 0)
  }

  @Test func aFormulaShowsATotal() {
    let book = Book(["item,n", "a,1", "b,1", "both of them,2=SUM(B2:B3)", "c,1", "d,7"]).bytes
    #expect(run(book, ["--aggregate=sum(n)", "--to=csv"]).lines.last == "10")
  }

  @Test func theUserOverrulesAGuess() {
    #expect(csv(accounts, "--role 7,12:13=data --count") == ["7"])
    #expect(csv(accounts, "--role 5=note --role 6=total --count") == ["2"])
    #expect(run(accounts, "--role 7").errors.contains("rows and a role"))
  }

  @Test func theRuleOfTheFirstRowsHoldsForALongReport() {
    #expect(csv(ledger(groups: 3000), "--aggregate count,sum(amount)").last == "9000,\(ledgerSum(groups: 3000))")
    #expect(csv(ledger(groups: 3000), "--flatten --where", "heading = 'Account 2999:'", "--count") == ["3"])
  }

  @Test func aRepeatedHeaderIsNoRecord() {
    let table = lines("part,qty", "bolt,4", "nut,9", "part,qty", "pin,2")
    #expect(roles(table) == "header data data header data")
  }

  @Test func remarksThatAreStrewnUnderATableAreNotes() {
    let table = lines(
      "name,trade,age,born", "Ann,baker,41,1984-02-01", "Bo,smith,37,1988-07-12", "Cy,cook,52,1973-11-30", "Some,,,",
      ",,words at,", ",,,the end")
    #expect(roles(table) == "header data data data note note note")
  }

  @Test func aNoteMaySayThatBracketsAreNoDebits() {
    let table = lines("way,share", "car,41.5", "bus,(2.5)", "foot,16")
    #expect(csv(table, "--aggregate sum(share)").last == "55")
    #expect(csv(table + "\nNote: figures in brackets rest on few answers.\n", "--aggregate sum(share)").last == "60")
    #expect(csv(table + "\nNote: figures in brackets are losses.\n", "--aggregate sum(share)").last == "55")
  }
}

@Suite struct SeveralTablesTests {
  private let stacked = Book([
    "Exports", "good,2023,2024,2025", "fish,12,15,19", "oil,70,64,61", "", "Imports", "good,2023,2024,2025",
    "cars,31,37,33", "wine,8,9,14", "tea,2,5,3",
  ]).bytes
  private let beside = Book(["part,qty,,shop,staff", "bolt,4,,Oslo,12", "nut,9,,Lima,7", "pin,2", "cog,8"]).bytes

  @Test func aStepTakesOneTable() {
    func sum(_ book: [UInt8], _ flags: String) -> String? { run(book, words(flags + " --to=csv")).lines.last }
    #expect(sum(stacked, "--aggregate=sum(B)") == "82" && sum(stacked, "--table=2 --aggregate=sum(B)") == "41")
    #expect(sum(beside, "--count") == "4" && sum(beside, "--table=2 --aggregate=count,sum(staff)") == "2,19")
    #expect(run(stacked, ["--count"]).errors.contains("2 tables"))
    #expect(run(stacked, ["--table=3"]).errors.contains("no table 3"))
  }

  @Test func onScreenItIsTheCursors() throws {
    let folder = Scratch()
    let session = try Session(files: [folder.write(stacked)], in: folder).type("G")
    #expect(session.status.contains("table 2 of 2"))
    #expect(try session.type("l]").lines.map { $0.prefix(3) } == ["car", "win", "tea"])
    #expect(try session.type("uu").text.contains("fish"))
  }

  @Test func aBlockOfOtherFiguresIsNoPartOfTheTable() {
    let book = Book(["kind,note,cost", "food,x,20", "fares,y,31", "beds,z,44", "", "Days,7", "Guests,2"]).bytes
    #expect(run(book, ["--count"]).lines == ["3"])
  }

  @Test func aListOfSettingsHasNoHeader() {
    let book = Book(["Model", "", "Start year,2026", "Term,25,years", "Inflation,0.025,a year", "Yield,1150,kWh"]).bytes
    #expect(!run(book, ["--dump-roles"]).output.contains("header"))
  }
}
