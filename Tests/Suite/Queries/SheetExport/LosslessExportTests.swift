import Testing

@testable import TestSupport

@Suite struct LosslessExportTests {
  private let book = Book(
    columns: ["id": "General", "cost": "#,##0", "fee": "#,##0.00"], numbers: [[1, 2000, 1500], [2, 10969.83, 0.5]])

  private func lines(_ book: Book, _ flags: String) -> [String] { run(book.bytes, words(flags)).lines }

  @Test(
    arguments: [
      ("#,##0", 10969.83, "10969.83"), (#"#,##0,"k""#, 1_234_567, "1234567"), ("0,", 2000, "2000"),
      ("0%", 0.125, "0.125"), ("0.0E+00", 1234, "1234"), ("General", 0.1234567890123, "0.1234567890123"),
      ("# ?/?", 0.51, "0.51"), (";;;", 7, "7"), ("0;[Red]0", -7, "-7"), ("0.00", 0.001, "0.001"),
      ("yyyy-mm-dd", 45717.5, "2025-03-01T12:00:00"), ("hh:mm", 45717.5, "2025-03-01T12:00:00"),
      ("hh:mm", 0.5 + 1 / 86400, "12:00:01"), ("mm:ss", 0.125, "03:00:00"), ("mmm-yy", 45718, "2025-03-02"),
      ("d-mmm", 45717, "2025-03-01"), ("dd/mm/yy", 10959, "1930-01-01"),
      ("h:mm:ss", 0.5 + 0.25 / 86400, "12:00:00.250"),
    ] as [(String, Double, String)])
  func aValueWhoseFormatHidesSomethingIsWrittenAsStored(format: String, number: Double, text: String) {
    #expect(lines(Book(columns: ["x": format], numbers: [[number]]), "--header-rows 1 --to tsv") == ["x", text])
  }

  @Test(
    arguments: [
      ("#,##0.00", 1234.5, "1,234.50"), ("0.0%", 0.125, "12.5%"), ("0.00E+00", 1200, "1.20E+03"), ("000", 7, "007"),
      ("0.00", 0.1 + 0.2, "0.30"), ("# ?/?", 1 / 3, " 1/3"), ("0;(0)", -7, "(7)"), (#"0;-0;"nil""#, 0, "nil"),
      ("dd/mm/yy", 45717, "01/03/25"), ("mmm-yy", 45717, "Mar-25"), ("h:mm AM/PM", 0.75, "6:00 PM"),
      ("[h]:mm", 1.5, "36:00"), ("d mmm yyyy hh:mm", 45717.5, "1 Mar 2025 12:00"),
    ] as [(String, Double, String)])
  func aValueWhoseFormatHidesNothingIsWrittenAsShown(format: String, number: Double, text: String) {
    #expect(lines(Book(columns: ["x": format], numbers: [[number]]), "--header-rows 1 --to tsv") == ["x", text])
  }

  @Test func theWholeColumnIsStoredAndNoOther() {
    #expect(lines(book, "--to tsv") == ["id\tcost\tfee", "1\t2000\t1,500.00", "2\t10969.83\t0.50"])
    #expect(lines(book, "--to jsonl").last == #"{"id":"2","cost":"10969.83","fee":"0.50"}"#)
    #expect(lines(book, "--type cost=text --typed --columns cost --to jsonl").last == #"{"cost":"10969.83"}"#)
  }

  @Test func theFormatsCanBeAskedFor() {
    #expect(lines(book, "--values shown --to tsv").last == "2\t10,970\t0.50")
    #expect(lines(book, "--values shown --pivot cost --to tsv").last == "10,970\t1")
    #expect(lines(book, "--to markdown").last == "| 2 | 10,970 | 0.50 |")
  }

  @Test func stepsKeepTheDigits() {
    #expect(lines(book, "--where id=1 --to tsv").last == "1\t2000\t1,500.00")
    #expect(lines(book, "--sort cost:desc --columns fee,cost --to tsv")[1] == "0.50\t10969.83")
    #expect(lines(book, "--add x=id --to tsv").last == "2\t10969.83\t0.50\t2")
    #expect(lines(book, "--pivot fee,cost --to tsv")[1] == "0.50\t10969.83\t1")
  }

  @Test func aSavedViewOfTheScreenKeepsTheDigits() throws {
    let folder = Scratch()
    try Session(files: [folder.write(book.bytes, to: "b.xlsx")], in: folder).type(":write \(folder.path)/o.tsv<Enter>")
    #expect(folder.read("o.tsv").hasSuffix("2\t10969.83\t0.50\n"))
  }

  @Test func oneValueFarDownDecidesForTheFirstRow() {
    let long = Book(columns: ["x": "#,##0"], numbers: (1000..<12000).map { [Double($0)] } + [[0.5]])
    #expect(lines(long, "--to tsv")[1] == "1000")
  }

  @Test func aHiddenRowCountsOnlyWhenItIsShown() {
    let book = Book(columns: ["x": "#,##0"], numbers: [[1000], [0.5], [2000]], hiding: 1)
    #expect(lines(book, "--to tsv") == ["x", "1,000", "2,000"])
    #expect(lines(book, "--show-hidden --to tsv") == ["x", "1000", "0.5", "2000"])
  }

  @Test(arguments: [
    ("1234.5", "1,234.50 kr", "1,234.50 kr"), ("1234.56", "1,235", "1234.56"), ("2000", "2k", "2000"),
    ("-5", "5", "-5"), ("-5", "(5)", "(5)"), ("0.05", "5%", "5%"), ("1200", "1.2E+03", "1.2E+03"),
  ])
  func aTextThatTheFileHasWrittenOutIsJudgedByItsDigits(value: String, shown: String, text: String) {
    let page = #"<html><table><tr><th>x</th></tr><tr><td x:num="\#(value)">\#(shown)</td></tr></table></html>"#
    #expect(run(page, "--to tsv").lines == ["x", text])
  }
}
