import Testing

@testable import TestSupport

@Suite struct AuditTests {
  private let sound: [String: String] = {
    var cells = ["A1": "item", "B1": "qty", "C1": "cost", "A8": "Total", "B8": "=SUM(B2:B7)", "C8": "=SUM(C2:C7)"]
    for (row, name) in zip(2...7, ["bolt", "nut", "pin", "rod", "cap", "tap"]) {
      cells.merge(["A\(row)": name, "B\(row)": String(row * row + 10), "C\(row)": "=B\(row)*3"]) { $1 }
    }
    return cells
  }()

  private func findings(_ changes: [String: String]) -> [String] {
    Array(
      Model(sound.merging(changes) { $1 }).run(
        "--check", "--where", "kind in (error, formula)", "--columns", "kind,address,detail"
      ).lines.dropFirst())
  }

  @Test func staysQuietOnASoundModel() {
    #expect(Model(sound).run("--check").status == 0)
    #expect(plan.run("--check").lines == ["kind,address,detail,sheet"])
  }

  @Test func findsWhatBreaksARun() {
    #expect(findings(["C4": "80"]) == [#"formula,C4,"a typed number, where its neighbours would have =B4*3""#])
    #expect(findings(["C4": "=B3*3"]) == [#"formula,C4,"=B3*3, where its neighbours would have =B4*3""#])
  }

  @Test func findsASumThatStopsShort() {
    #expect(findings(["C8": "=SUM(C2:C6)"]) == ["formula,C8,the sum of C2:C6 stops short of C7"])
  }

  @Test func findsACircle() {
    #expect(findings(["E2": "=E3", "E3": "=E2"]) == ["formula,E2,a circle: its formula rests on its own result"])
  }

  @Test func namesAnErrorOnlyWhereItArises() {
    #expect(findings(["B4": "=1/0"]) == ["error,B4,#DIV/0! from =1/0; it reaches 3 cells"])
    let outcome = Model(sheets: ["Front": ["A1": "=Back!A1+1"], "Back": ["A1": "=SQRT(-1)"]]).run("--check")
    #expect(outcome.lines.dropFirst() == ["error,A1,#NUM! from =SQRT(-1); it reaches 1 cell,Back"])
    #expect(outcome.status == 1)
  }

  @Test func findsAStaleResultOnce() {
    let outcome = run(Book(["a,b,c", "2,5=A2*2,6=B2+1"]).bytes, words("--check --to csv"))
    #expect(outcome.lines.dropFirst() == [#"formula,B2,"the file has 5, but its formula gives 4",Data"#])
  }

  @Test func namesAnErrorValueInAText() {
    #expect(csv("a,b\nx,1\ny,#DIV/0!\nz,3\nw,4", "--check") == ["kind,address,detail,sheet", "error,B3,#DIV/0! in b,"])
  }

  @Test func findsTheOneMistakeOfTheSample() {
    let outcome = sheetview([projectRoot + "/samples/model.xlsx"] + words("--check --columns kind,address --to csv"))
    #expect(outcome.lines == ["kind,address", "formula,E8"])
  }
}
