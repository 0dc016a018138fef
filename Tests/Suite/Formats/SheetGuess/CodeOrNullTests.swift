import Testing

@testable import TestSupport

private func table(_ codes: String) -> String {
  "code,n\nNA,1\n" + words(codes).enumerated().map { "\($1),\($0 == 0 ? "NA" : "2")\n" }.joined()
}

@Test(arguments: ["US DE FR", "EU APAC SA", "EU EU EU"]) func naAmongCodesIsACode(codes: String) {
  #expect(csv(table(codes), "--count --where", "code is empty") == ["0"])
  #expect(csv(table(codes), "--count --where", "n is empty") == ["1"])
  #expect(csv(table(codes), "--aggregate count(code),count(n),sum(n)").last == "4,3,5")
}

@Test(arguments: ["Oslo Rome Pisa", "N1 N2 N3", "M F M", "OPEN PAID LATE"]) func naAmongOtherTextsIsEmpty(texts: String)
{
  #expect(csv(table(texts), "--count --where", "code is empty") == ["1"])
}

@Test func theUserCanSayThatNAIsEmptyAmongCodesToo() {
  #expect(csv(table("US DE FR"), "--null NA --count --where", "code is empty") == ["1"])
}

@Test func aLoneLetterMakesCodesOfTAndF() {
  let table = "sex\nf\nunknown\n" + String(repeating: "f\n", count: 200) + "m\n"
  #expect(csv(table, "--stats")[1].hasPrefix("sex,text,"))
}

@Test func aLateColumnTakesNoNameThatIsInUse() {
  let table = "C,x\n" + String(repeating: "1,2\n", count: 5000) + "5,6,7\n"
  #expect(run(table, "--to jsonl").lines.last == #"{"C":"5","x":"6","C_2":"7"}"#)
}
