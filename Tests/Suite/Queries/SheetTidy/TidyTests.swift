import Testing

@testable import TestSupport

/// Semicolons part the lines.
private func table(_ text: String) -> String { text.replacing(" ; ", with: "\n") + "\n" }

private let layouts: [(wide: String, long: String)] = [
  ("land,2024,2025 ; Peru,3,4 ; Mali,5,", "land,name,value ; Peru,2024,3 ; Peru,2025,4 ; Mali,2024,5"),
  ("shop,Jan,Feb,Total ; a,31,44,75 ; b,52,17,69", "shop,name,value ; a,Jan,31 ; a,Feb,44 ; b,Jan,52 ; b,Feb,17"),
  (
    "shop,qty 2024,cost 2024,qty 2025,cost 2025 ; a,1,2.5,3,4.5 ; b,5,6.5,,",
    "shop,name,qty,cost ; a,2024,1,2.5 ; a,2025,3,4.5 ; b,2024,5,6.5"
  ),
  (
    ",North,,South, ; age,men,women,men,women ; young,11,12,13,14 ; old,25,26,27,",
    "age,name,name_2,value ; young,North,men,11 ; young,North,women,12 ; young,South,men,13 ; young,South,women,14"
      + " ; old,North,men,25 ; old,North,women,26 ; old,South,men,27"
  ),
  ("team,who,n ; red,Ann,4 ; ,Bo,9 ; blue,Cy,2 ; ,Di,7", "team,who,n ; red,Ann,4 ; red,Bo,9 ; blue,Cy,2 ; blue,Di,7"),
  (
    "field,pump,fan,belt ; maker,Acme,Bolt,Acme ; power,2.2,1.5,3 ; fitted,2021-03-01,2020-07-12,2024-01-30",
    "field,maker,power,fitted ; pump,Acme,2.2,2021-03-01 ; fan,Bolt,1.5,2020-07-12 ; belt,Acme,3,2024-01-30"
  ),
  (
    "film,genre ; Up,\"comedy, family\" ; Jaws,horror ; Scream,\"horror, comedy\"",
    "film,genre ; Up,comedy ; Up,family ; Jaws,horror ; Scream,horror ; Scream,comedy"
  ),
  (
    "good,tons ; Fruit,951 ;   Apples,412 ;   Pears,539 ; Grain,1380 ;   Rye,277 ;   Oats,1103",
    "heading,good,tons ; Fruit,Apples,412 ; Fruit,Pears,539 ; Grain,Rye,277 ; Grain,Oats,1103"
  ),
  ("part,qty ; bolt,40 ; nut,17 ; Total,57", "part,qty ; bolt,40 ; nut,17"),
  (
    "shop,Feb,Mar,Q1,Apr,May,Q2,Total ; a,31,44,75,5,9,14,89 ; b,52,17,69,,,0,69",
    "shop,name,value ; a,Feb,31 ; a,Mar,44 ; a,Apr,5 ; a,May,9 ; b,Feb,52 ; b,Mar,17"
  ),
]

@Suite struct TidyTests {
  @Test(arguments: layouts) func aLayoutGivesItsLongTableWhichStaysAsItIs(wide: String, long: String) {
    #expect(run(table(wide), "--tidy --to csv").output == table(long))
    let again = run(table(long), "--tidy --to csv")
    #expect(again.output == table(long) && again.errors.contains("tidy as it is"))
  }

  @Test(arguments: [
    "who,town ; \"Lee, Ann\",\"Oslo, Norway\" ; \"Ray, Bo\",\"Lima, Peru\" ; \"Lee, Cy\",\"Cusco, Peru\"",
    "who,address 1,address 2 ; Ann,Mill Lane,York ; Bo,High Street,Leeds",
    "who,age,phone ; Ann,41, ; Bo,,555-0101 ; Cy,37,",
    "variable,min,25%,50%,75%,max ; a,1,2,4,7,9 ; b,0,3,5,6,8",
  ])
  func namesPlacesAndGapsAreLeftAlone(text: String) {
    #expect(run(table(text), "--tidy --to csv").output == table(text))
  }

  @Test func aReportTakesSeveralSteps() {
    let long = csv(accounts, "--tidy")
    #expect(
      long.prefix(3) == ["heading,item,name,value", "Sales,Bread,2025,812", "Sales,Bread,2026,934"] && long.count == 9)
    let book = Book(accounts.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)).bytes
    #expect(run(book, ["--tidy", "--to=csv"]).lines == long)
  }

  @Test func otherStepsComeBeforeAndAfterIt() {
    let sums = csv(accounts, "--tidy --pivot heading --across name --aggregate sum(value)")
    #expect(sums == ["heading,2025,2026", "Costs,811,808", "Sales,1219,1300"])
    #expect(
      csv(accounts, "--filter Rent --tidy --columns heading,value") == ["heading,value", "Costs,290", "Costs,310"])
    let folder = Scratch()
    let paths = ["a", "b"].map { folder.write("land,2024,2025\n\($0),3,4\n", to: $0 + ".csv") }
    #expect(sheetview(paths + words("--tidy --concat --count")).lines == ["4"])
  }

  @Test func itsKeyMakesOrdinaryStepsThatOneUndoTakesBack() throws {
    let session = try Session(accounts).type("W")
    #expect(session.flagsOfFile == "--flatten --unpivot 2025,2026")
    #expect(session.lines == Array(csv(accounts, session.flagsOfFile).dropFirst()))
    #expect(try session.type(":tidy<Enter>").message == "the table is tidy as it is")
    #expect(try session.type("u").flagsOfFile == "")
  }

  @Test func measuresMustBeInTheNames() {
    let wide = table(layouts[2].wide)
    #expect(run(wide, "--unpivot B..E --measures qty").errors.contains("'cost 2024' neither starts nor ends"))
    #expect(run(wide, "--measures qty").errors.contains("goes after --unpivot"))
  }
}
