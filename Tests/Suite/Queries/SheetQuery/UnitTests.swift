import Testing

@testable import TestSupport

private func rows(_ table: String, _ arguments: String...) -> [String] {
  Array(run(Array(table.utf8), arguments + ["--to", "csv"]).lines.dropFirst())
}

/// With one space between the cells.
private func shown(_ bytes: some Sequence<UInt8>, _ arguments: String...) -> [String] {
  run(Array(bytes), arguments + ["--to", "table"]).lines.dropFirst().map { words($0).joined(separator: " ") }
}

@Suite struct PercentTests {
  let table = "rate,price\n5%,200\n10%,50\n-7.5%,40\n"

  @Test func aPercentageIsAFraction() {
    #expect(rows(table, "--add", "fee = rate * price", "--columns", "fee") == ["10", "5", "-3"])
    #expect(rows(table, "--add", "net = price * (1 - 20%)", "--columns", "net") == ["160", "40", "32"])
    #expect(rows(table, "--aggregate", "sum(rate),max(rate)") == ["0.075,0.1"])
    #expect(rows(table, "--sql", "select sum(rate * price) from t") == ["12"])
    #expect(run(table, "--typed --to jsonl").lines[0] == #"{"rate":0.05,"price":200}"#)
  }

  @Test(arguments: ["rate > 6", "rate > 6%", "6 < [rate]", "rate in (10, 3)", "rate between 6 and 11", "abs(rate) > 8"])
  func aBareNumberInATestIsReadAsTheColumnIsSpelled(test: String) {
    #expect(rows(table, "--where", test, "--columns", "price") == ["50"])
  }

  @Test func aWorkbookSpellsItsPercentagesAsFractions() {
    let book = Book(columns: ["rate": "0%", "n": "0"], numbers: [[0.05, 1], [0.1, 2]]).bytes
    for test in ["rate > 0.06", "rate > 6%"] {
      #expect(run(book, ["--where", test, "--columns", "n", "--to", "csv"]).lines == ["n", "2"])
    }
    #expect(shown(book, "--aggregate", "sum(rate)") == ["15%"])
  }

  @Test func aBareNumberAmongPercentagesIsNamedAndNotAdded() {
    let outcome = run("k,rate\na,5%\nb,10%\nc,7\nd,0\n", "--aggregate sum(rate) --to csv")
    #expect(outcome.lines[1] == "0.15")
    #expect(outcome.errors.contains("1 value unreadable as a number, such as '7'"))
  }

  @Test func aComputedPercentageIsShownAsOneAndPrintedPlain() {
    #expect(shown(table.utf8, "--add", "up = rate + 1%", "--columns", "up") == ["6%", "11%", "-6.5%"])
    #expect(rows(table, "--add", "up = rate + 1%", "--columns", "up") == ["0.06", "0.11", "-0.065"])
  }
}

@Suite struct CurrencyTests {
  let table = "item,cost,qty\na,$10,1\nb,€20,2\na,$5.50,3\n"
  let book = Book(columns: ["pounds": "[$£-809]#,##0.00", "yen": "[$¥-411]#,##0"], numbers: [[100, 100], [2.5, 7]])

  /// One column, whose two cells have the formats of `book`'s columns.
  var mixedBook: [UInt8] {
    var mixed = Book(
      rows: #"<row><c t="inlineStr"><is><t>cost</t></is></c></row><row><c s="1"><v>100</v></c></row>"#
        + #"<row><c s="2"><v>100</v></c></row>"#)
    mixed.parts["xl/styles.xml"] = book.parts["xl/styles.xml"]
    return mixed.bytes
  }

  @Test(arguments: ["sum(cost)", "mean(cost)", "median(cost)", "max(cost)", "sum(cost * 2)", "sum(abs(cost))"])
  func aFigureOfSeveralCurrenciesIsNotPrinted(figure: String) {
    let readings: [([UInt8], [String])] = [
      (Array(table.utf8), []), (mixedBook, []), (mixedBook, ["--values", "stored"]), (mixedBook, ["--concat"]),
    ]
    for (bytes, flags) in readings {
      let outcome = run(bytes, flags + ["--aggregate", figure, "--to", "csv"])
      #expect(outcome.status == 2, "\(flags)")
      #expect(outcome.output == "")
      #expect(outcome.errors.contains("--pivot 'currency("))
    }
  }

  @Test func aCurrencyThatComesAfterTheSampleIsKeptApartToo() {
    let long = "k,cost\n" + String(repeating: "a,$1\n", count: 30_000) + "b,€1\n"
    #expect(run(long, "--aggregate sum(cost) --to csv").status == 2)
    #expect(run(long, "--to csv --add", "twice = cost * 2", "--aggregate", "sum(twice)").status == 2)
    #expect(shown(long.utf8, "--pivot", "k", "--aggregate", "sum(cost)") == ["a $30,000", "b €1"])
  }

  @Test func groupsOfOneCurrencyEachHaveTheirSums() {
    #expect(rows(table, "--pivot", "currency(cost)", "--aggregate", "sum(cost)") == ["$,15.5", "€,20"])
    #expect(shown(table.utf8, "--pivot", "item", "--aggregate", "sum(cost * qty)") == ["a $26.50", "b €40.00"])
    #expect(rows(table, "--where", "item = a", "--aggregate", "sum(cost)") == ["15.5"])
    #expect(shown(mixedBook, "--pivot", "cost") == ["£100.00 1", "¥100 1"])
    #expect(rows(table, "--aggregate", "sum(number(cost))") == ["35.5"])
  }

  @Test func twoNamesOfOneCurrencyAndNoNameAreAdded() {
    #expect(rows("k,cost\na,€10\nb,5 EUR\nc,1\n", "--aggregate", "sum(cost)") == ["16"])
  }

  @Test func theScreenHasASumForEach() {
    #expect(screen(of: table, "--aggregate sum(cost)", size: "60x8").contains("$15.50 + €20.00"))
    #expect(screen(of: table, keys: "l<C-v>", size: "140x8").contains("sum $15.50 + €20.00"))
    #expect(screen(of: "k,cost\na,$1\na,€2\n", "--group-by k", size: "60x10").contains("$1 + €2"))
  }

  @Test func statisticsOnlyCountThem() {
    #expect(rows(table, "--stats", "--columns", "cost") == ["cost,number,3,0,3,,,,,"])
  }

  @Test func amountsOfTwoColumnsAreNotAdded() {
    let outcome = run(book.bytes, ["--add", "all = pounds + yen", "--to", "csv"])
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("two currencies"))
    #expect(run("a,b\n$1,$2\n$1,€2\n€1,€1\n", "--to csv --add", "c = a + b").status == 2)
  }

  @Test func aLiteralAmountIsComparedWithinItsCurrency() {
    #expect(rows(table, "--where", "cost >= $10", "--columns", "qty") == ["1"])
    #expect(rows(table, "--where", "cost in (€10, €20)", "--columns", "qty") == ["2"])
    #expect(rows(table, "--where", "cost >= 10", "--columns", "qty") == ["1", "2"])
    #expect(run(book.bytes, ["--where", "pounds > $5"]).errors.contains("another currency"))
  }

  @Test func aQueryAndAChartDoNotAddThemEither() {
    #expect(run(table, "--to csv --sql", "select sum(cost * qty) from t").status == 2)
    #expect(rows(table, "--sql", "select sum(qty) from t where cost > 6") == ["3"])
    #expect(run("k,cost\na,$1\na,€2\n", "--plot cost --against k").errors.contains("would mix currencies"))
  }
}

@Suite struct FigureUnitTests {
  let table =
    "k,cost,size,took,mass,rate\na,\"$1,200.50\",1G,90s,2 kg,5%\na,$3,512M,30s,0.5 kg,10%\nb,-$4,10,900ms,1 kg,2%\n"
  let flags = ["--pivot", "k", "--aggregate", "sum(cost),sum(size),sum(took),sum(mass),mean(rate)"]

  @Test func aFigureKeepsItsUnitWherePeopleReadIt() {
    let printed = run(Array(table.utf8), flags + ["--to", "markdown", "--totals"]).lines.dropFirst(2)
    #expect(
      printed == [
        "| a | $1,203.50 | 1.50 GiB | 2m | 2.5 kg | 7.50% |", "| b | -$4.00 | 10 B | 0.9s | 1.0 kg | 2.00% |",
        "| Total | $1,199.50 | 1.50 GiB | 2m 1s | 3.5 kg | 5.67% |",
      ])
    #expect(run(Array(table.utf8), flags + ["--to", "html"]).output.contains("$1,203.50"))
  }

  @Test func theOtherFormatsHaveThePlainNumber() {
    #expect(run(Array(table.utf8), flags + ["--to", "csv"]).lines[1] == "a,1203.5,1610612736,120,2.5,0.075")
  }

  @Test func aWorkbookHasTheNumberUnderAFormatWithTheUnit() {
    let folder = Scratch()
    _ = sheetview([folder.write(table)] + flags + ["--keys", ":write \(folder.path)/out.xlsx<Enter>", "--count"])
    let book = contents(of: folder.path + "/out.xlsx")
    #expect(shown(book).first == "a $1,203.50 1610612736 B 120.0 s 2.5 kg 7.50%")
    #expect(run(book, ["--values", "stored", "--to", "csv"]).lines[1] == "a,1203.5,1610612736,120,2.5,0.075")
  }

  @Test func theSourceDumpNamesTheUnits() {
    let dump = run(table, "--dump-source").output.filter { !$0.isWhitespace }
    let units = dump.split(separator: #""unit":"#).dropFirst().map { $0.prefix { $0 != "}" } }
    #expect(units == ["null", #""$""#, #""bytes""#, #""seconds""#, #""kg""#, #""percent""#])
  }
}

@Test func aCurrencyStaysWithItsRowThroughLaterSteps() {
  let prices = Array("item,price\na,$5\nb,€9\nc,$1\n".utf8)
  let earlier = ["--add", "double = price * 2", "--where", "item != b or item = b", "--sort", "item:desc", "--then"]
  let later = ["--columns", "double", "--then", "--pivot", "currency(double)", "--aggregate", "sum(double)"]
  #expect(run(prices, earlier + later + ["--to", "csv"]).lines.dropFirst().sorted() == ["$,12", "€,18"])
  #expect(run(prices, earlier + ["--sql", "select sum(double) from t"]).status == 2)
}

@Test func aColumnAddedToAPivotComputesFromExactFigures() throws {
  let session = try Session("k,v\na,1\na,0\na,0\n", "--pivot k --aggregate m=mean(v)")
  #expect(try session.type("ey = round(m * 3000)<Enter>").text.contains("1000"))
}

@Test func statisticsKeepTheirUnitsForPeople() {
  let table = "rate,price\n5%,$1200.50\n10%,$3\n"
  let printed = run(table, "--stats").lines.map { $0.split(separator: " ").suffix(3).joined(separator: " ") }
  #expect(printed == ["sum mean median", "15% 7.5% 7.5%", "$1,203.50 $601.75 $601.75"])
  #expect(csv(table, "--stats")[1].hasSuffix("0.15,0.075,0.075"))
}

@Test(arguments: [("1.5 GB\n500 MB", "2.00 GB"), ("1.5G\n512M", "2.00 GiB")])
func aSumOfSizesHasThePowersOfItsColumn(sizes: String, sum: String) {
  #expect(run("size\n\(sizes)\n", "--aggregate sum(size)").lines.last?.trimmed == sum)
}

@Test func differentUnitsAreNotAdded() {
  let table = "net,tare,box\n2 kg,300 g,1 kg\n3 kg,200 g,2 kg\n"
  let refused = run(table, "--add", "gross = net + tare")
  #expect(refused.status == 2)
  #expect(refused.errors.contains("kg and g cannot be added"))
  #expect(csv(table, "--columns gross --add", "gross = net + number(tare) / 1000") == ["gross", "2.3", "3.2"])
  #expect(csv(table, "--columns gross --add", "gross = net + box") == ["gross", "3", "5"])
}

@Test func twoColumnsAreInNoOrderWhereTheirCurrenciesDiffer() {
  #expect(csv("a,b\n$5,£4\n$5,$4\n", "--where", "[a] > [b]") == ["a,b", "$5,$4"])
}

@Suite struct ClockTests {
  private let days = "Mon,8:30\nTue,9:00\nWed,9:15\n"

  @Test func aTotalShowsThatTimesAreLengths() {
    #expect(rows("day,hours\n" + days + "Total,26:45\n", "--aggregate", "sum(hours)") == ["96300"])
    #expect(rows("day,hours\nMon,8:30\nTue,4:00\nWed,5:15\nTotal,17:45\n", "--aggregate", "sum(hours)") == ["63900"])
    #expect(rows("k,after hours calls\na,8:30\nb,29:15\n", "--aggregate", "sum(B)") == ["2265"])
    let outcome = run("song,length\n" + days + "Total,26:45\n", "--aggregate sum(length) --to csv")
    #expect(outcome.lines.last == "1605")
    #expect(outcome.errors.contains("1:30 is a minute and a half"))
  }

  @Test func aColumnThatIsSaidToBeOfNumbersHasItsUnitInSQLToo() {
    let table = "day,x\nMon,1 kg\nTue,2 kg\nWed,lost\nThu,late\n"
    #expect(rows(table, "--type", "x=number", "--sql", "select sum(x) from t") == ["3"])
  }

  @Test func otherwiseTheUserIsToldHowToSaySo() {
    let table = "day,hours\n" + days
    #expect(run(table, "--aggregate sum(hours)").errors.contains("--type 'hours=number' makes lengths of them"))
    #expect(shown(table.utf8, "--type", "hours=number", "--aggregate", "sum(hours)") == ["1d 2h 45m"])
    #expect(rows(table, "--type", "hours=number", "--where", "hours > 8:45", "--columns", "day") == ["Tue", "Wed"])
    #expect(rows(table, "--type", "hours=number", "--sql", "select sum(hours) from t") == ["96300"])
  }
}

@Suite struct TypedCaseTests {
  private func sum(_ values: String) -> Outcome {
    run("k,x\n" + values.split(separator: ";").map { "a,\($0)\n" }.joined(), "--aggregate sum(x) --to csv")
  }

  @Test(arguments: [
    ("100 USD;50 Usd;usd 20", "170"), ("€1;2 eur", "3"), ("Kr 5;6 kr", "11"), ("100 kg;50 KG;20 Kg;5kg", "175"),
    ("1 ml;2 mL", "3"), ("3 MPH;4 mph", "7"), ("1.5 gb;200 mb", "1700000000"), ("2 Hours;30 Mins;1 HR 1 MIN", "12660"),
  ])
  func aUnitIsTheSameInAnotherCase(values: String, total: String) {
    let outcome = sum(values)
    #expect(outcome.lines.last == total)
    #expect(!outcome.errors.contains("unreadable"))
  }

  @Test func aLargeAmountIsNoPartOfTheHeader() { #expect(sum("$2m;$3M;$500k").lines.last == "5500000") }

  @Test func aTimeMayHaveStopsAfterItsLetters() {
    #expect(rows("k,at\na,1:15 p.m.\nb,11:00 A.M.\nc,9:30 am\n", "--sort", "at", "--columns", "k") == ["c", "b", "a"])
  }

  @Test func currenciesInSmallLettersAreKeptApartToo() {
    #expect(sum("100 usd;50 eur;20 usd").errors.contains("would mix currencies (EUR, USD)"))
  }

  @Test(arguments: [
    "1 mW;2 mW;4 MW", "1 mWh;2 mWh;4 MWh", "1 Mb;2 Mb;4 MB", "1 m;2 m;4 M", "1 nM;2 nM;4 nm", "1 ms;2 ms;4 mS",
  ])
  func aCaseThatChangesTheMeaningIsKept(values: String) { #expect(sum(values).lines.last != "7") }

  @Test(arguments: ["cad001;cad002", "Aud 1;Aud 2"])
  func aNameThatStartsLikeACodeIsText(values: String) { #expect(sum(values).errors.contains("has text")) }
}
