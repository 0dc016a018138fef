import Testing

@testable import TestSupport

private let marks = "name,a,b\nAnn,81,70\nBob,64,92\nCy,77,55\nDi,90,83\n"

/// Rows whose `n` are 1 to 9 in turn.
private func pupils(_ count: Int) -> String { "name,n\n" + (0..<count).map { "p\($0)x,\($0 % 9 + 1)\n" }.joined() }

@Suite struct StatisticRowTests {
  @Test(arguments: [
    "Average,78,75", "MEAN:,78.0,75.0", "Class average,78,75", "Mittelwert,78,75", "平均,78,75", "Count,4,4",
    "Mean,78,75\nSEM,5.4,8.1\nRange,26,37",
    "Total,312,300\nØ,78,75",
    "Total,312,300\nAverage,78,75", "Average,78,75\nTotal,312,300", "Total,312,300\n% of total,51%,49%",
    "Min,64,55\nMax,90,92\nMedian,79,76.5\nStd. dev.,10.8,16.1\nN,4,4",
    // A weighted mean, which is set apart.
    "\nAverage,76.2,71.9",
  ])
  func aStatisticUnderTheRecordsIsNoRecord(footer: String) {
    let table = marks + footer + "\n"
    #expect(csv(table, "--aggregate count,sum(a)").last == "4,312")
    #expect(run(table, "--check").status == 0)
    let book = Book(table.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)).bytes
    #expect(run(book, ["--count"]).lines == ["4"])
  }

  @Test(arguments: [
    (marks + "Max,90,61\n", 5), (marks + "Max,97,95\n", 5), (marks + "Average,70,80\n", 5),
    (marks + "Max,90,50\nAverage,80.4,70\n", 5),
    ("grade,n\nExcellent,10\nGood,30\nPoor,20\nAverage,20\n", 4),
    ("item,2024,2025\nFarms,2100,2050\nAcres,900,880\nAverage per farm,429,431\n", 3),
    ("stat,x\ncount,150\nmean,3\nstd,1.43\nmin,1\nq1,2\nq2,3\nq3,4\nmax,4\n", 8),
    (
      "stat,a,b,c\ncount,70,70,70\nmean,0.4857,0.5286,0.4714\nstd,0.5034,0.5028,0.5028\nmin,0,0,0\n25%,0,0,0\n50%,0,1,0\n"
        + "75%,1,1,1\nmax,1,1,1\n", 8
    ),
    ("smoker,children\nY,0\nY,3\nN,2\nN,2\nY,1\n", 5),
    ("area,way,good,n\nS,web,tea,4\nE,shop,cup,1\nS,shop,cup,9\nN,,tea,3\n", 4),
    ("model,size\nOne,128\nOne Plus,128\nOne Pro,256\nOne Pro Max,256\n", 4),
    ("service,price\nAce,15.49\nBee,7.99\nCee,13.99\nMax,15.49\n", 4),
    ("film,rating\nAlien,8.5\nHeat,8.3\nCars,7.2\nJaws,8.1\nMean Streets,8.0\n", 5),
    ("key,value\ntimeout,30\nworkers,8\nport,8080\nretry_count,3\n", 4),
    ("setting,value\nLimit,10\nOffset,2\nStep,5\nMin,2\nMax,10\n", 5),
    ("method,score\nknn,0.91\nmice,0.90\nzero,0.92\nmean,0.91\nmedian,0.92\n", 5),
    ("what,a,b,c\nSales,1000,1200,1500\nOrders,10,12,15\nMax order,300,310,420\nMin order,10,12,9\n", 4),
    ("land,score\nJapan,536.2\nChile,411.7\nOECD average,471.6\nPeru,391.4\nKorea,547.1\n", 4),
  ])
  func aLabelAloneMakesNoStatistic(table: String, records: Int) { #expect(csv(table, "--count") == [String(records)]) }

  @Test func eachGroupMayHaveItsOwn() {
    let table =
      "shop,day,n\nA,Mon,12\nA,Tue,31\nA,Wed,20\nA Average,,21\nB,Mon,40\nB,Tue,57\nB Average,,48.5\nGrand Average,,32\n"
    #expect(csv(table, "--aggregate count,sum(n)").last == "5,160")
    let classes = "class,name,n\nA,Ann,81\nA,Bo,72\nA,Cy,60\nA,Average,71\nB,Di,55\nB,Ed,90\nB,Average,72.5\n"
    #expect(csv(classes, "--count") == ["5"])
    let groups = (0..<4000).map {
      "s\($0),Mon,\($0 % 50)\ns\($0),Tue,\($0 % 50 + 20)\ns\($0) Average,,\($0 % 50 + 10)\n"
    }
    #expect(csv("shop,day,n\n" + groups.joined(), "--count") == ["8000"])
  }

  @Test func aFormulaNamesOneInAnyLanguage() {
    let rows = ["item,n", "a,1", "b,2", "c,6", "wastani,3=AVERAGE(B2:B4)", "juu,6=MAX($B$2:$B$4)"]
    #expect(run(Book(rows).bytes, ["--aggregate=sum(n)", "--to=csv"]).lines.last == "9")
    let filledIn = ["item,n", "a,1", "b,5", "c,3=AVERAGE(B2:B3)", "d,7", "e,2"]
    #expect(run(Book(filledIn).bytes, ["--count"]).lines == ["5"])
  }

  @Test(arguments: [1800, 45_000])
  func aLongTableMayEndInSeveral(count: Int) {
    let table = pupils(count) + "Total,\(count * 5)\nAverage,5\nMin,1\nMax,9\n"
    #expect(csv(table, "--aggregate count,sum(n)").last == "\(count),\(count * 5)")
    #expect(run(table, "--count").errors.contains("are totals"))
    #expect(run(table, "--check").status == 0)
    #expect(csv(table).count == count + 5)
    #expect(csv(pupils(count) + "Average,5\n", "--count") == [String(count)])
    #expect(csv(pupils(count) + "Max,9\n", "--count") == [String(count + 1)])
  }

  @Test(arguments: [
    ["Y", "N"], ["N", "S", "E", ""], ["Anna", "Ben", "Min", "Max"], ["open", "close", "min", "max", "mean"],
  ])
  func aWordThatManyRecordsHaveMakesNoneAStatistic(words: [String]) {
    var dice = Dice(seed: 32)
    for _ in 0..<20 {
      let count = dice.roll(20...200)
      let rows = (0..<count).map { _ in
        "\(dice.pick(["web", "shop", "post"])),\(dice.pick(words)),\(dice.roll(0...5))\n"
      }
      #expect(csv("way,word,n\n" + rows.joined(), "--count") == [String(count)], "\(rows.joined())")
    }
  }

  @Test func theUserOverrulesIt() { #expect(csv(marks + "Average,78,75\n", "--role 6=data --count") == ["5"]) }

  @Test func aPupilNamedMaxOrMinIsARecordOfAnyRandomTable() {
    var dice = Dice(seed: 31)
    for _ in 0..<300 {
      let (count, width, highest) = (dice.roll(3...9), dice.roll(1...3), dice.pick([1, 5, 10, 100]))
      let names = (1..<count).map { "n\($0)x" } + [dice.pick(["Max", "Min"])]
      let records = names.map {
        ([$0] + (0..<width).map { _ in String(dice.roll(0...highest)) }).joined(separator: ",")
      }
      let table = (["name" + ",a,b,c".prefix(2 * width)] + records).joined(separator: "\n") + "\n"
      #expect(csv(table, "--count") == [String(count)], "\(table)")
    }
  }
}
