import Testing

@testable import SheetFormula
@testable import TestSupport

@Suite struct FormulaFunctionTests {
  private static let values = ["A1": "1", "A2": "2", "A3": "3", "B1": "red", "B2": "blue", "B3": "red"]

  /// An array has commas between its columns, and semicolons between its rows.
  private func result(of formula: String) -> String {
    let model = Model(Self.values.merging(["E10": "{=\(formula)}"]) { $1 })
    let rows = TestSupport.run(model.book.bytes, ["--raw", "--to", "tsv"]).lines.dropFirst(9)
    return rows.map { $0.split(separator: "\t", omittingEmptySubsequences: false).dropFirst(4).joined(separator: ", ") }
      .joined(separator: "; ")
  }

  @Test func eachFunctionGivesWhatItsExampleSays() {
    for function in Function.all {
      let sides = function.example.split(separator: " → ").map(String.init)
      #expect(sides[0].contains(function.name + "("))
      #expect(result(of: sides[0]) == sides[1], "\(function.example)")
    }
  }

  @Test(arguments: [
    ("-2^2", "4"), ("2^3^2", "64"), ("1+2*3&4", "74"), ("50%*4", "2"), (#""3"+TRUE"#, "4"), (#""a"+1"#, "#VALUE!"),
    (#""a"="A""#, "TRUE"), (#"9<"1""#, "TRUE"), (#"Z9="""#, "TRUE"), ("Z9", "0"), ("0.1+0.2=0.3", "TRUE"),
    ("0.1+0.2-0.3", "0"),
    (#""2025-03-01"+0"#, "45717"), (#"1/3&"""#, "0.333333333333333"), ("1/0+NA()", "#DIV/0!"),
    ("SUM(A1:B2 A2:A9)", "2"),
    ("SUM((A1,A3))", "4"), ("A1:A3*{1,10}", "1, 10; 2, 20; 3, 30"), ("nameless", "#NAME?"), ("SUM(2:3)", "5"),
    ("SUMPRODUCT(--(A:A>1))", "2"), (#"COUNTIF(B:B,"")"#, "1048573"), ("sum(a1:a2)", "3"),
    ("_xlfn.CONCAT(B1,1)", "red1"),
    ("ROUND(RATE(48,-200,8000,1000,1),6)", "0.00355"), ("DAY(45000.999999)", "16"),
    (#"XNPV(0.1,{1,"a"},{1,2})"#, "#NUM!"),
    ("SORT({#N/A;#DIV/0!})", "#DIV/0!; #N/A"), (#"INDIRECT("R2C2",FALSE)"#, "blue"), (#"REPT("ab",20000)"#, "#VALUE!"),
  ])
  func coercesAndBindsAsASpreadsheetDoes(formula: String, wanted: String) { #expect(result(of: formula) == wanted) }

  @Test(arguments: [
    ("FOO(1)", "calls FOO"), ("IFERROR(FOO(1),0)", "calls FOO"), ("[1]Old!A1", "reads another file"),
    ("1+", "cannot be read"),
    ("Gone!A1", "reads the sheet 'Gone'"), ("E10+1", "is in a circle"),
    ("SEQUENCE(100000,1000)", "makes an array of over"),
  ])
  func neverGuesses(formula: String, cause: String) {
    let outcome = Model(["E10": "{=\(formula)}", "F10": "=IFERROR(E10,0)", "G10": "=COUNT(E1:E20)"]).run("--raw")
    #expect(outcome.lines.last == ",,,,#UNKNOWN!,#UNKNOWN!,#UNKNOWN!")
    #expect(outcome.errors.contains("3 cells cannot be computed: E10 \(cause)"))
  }
}
