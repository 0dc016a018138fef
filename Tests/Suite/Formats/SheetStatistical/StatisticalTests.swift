import Testing

@testable import TestSupport

@Test(arguments: ["dta", "sav", "zsav"]) func labelsStandForCodesAndMissingValuesAreEmpty(ending: String) {
  let path = written("survey." + ending)
  #expect(
    sheetview([path, "--to", "csv"]).lines == [
      "name,sex,pay,born", "Ada,female,1.5,2024-02-29", "Bob,male,,", "Cy,female,3,1959-12-31",
    ])
  #expect(sheetview([path] + words("--values stored --columns sex --to csv")).lines == ["sex", "1", "2", "1"])
}

@Test(arguments: ["dta", "sav", "zsav", "xpt"]) func aVariableHasItsLabelAndItsType(ending: String) throws {
  let path = written("survey." + ending)
  #expect(
    sheetview([path] + words("--where born<2000-01-01 --columns name,pay --to jsonl")).lines == [
      #"{"name":"Cy","pay":3}"#
    ])
  #expect(sheetview([path] + words("--dump-screen --size 120x10 --keys ll")).output.contains("Pay by the hour"))
}

@Test(arguments: ["dta", "sav", "zsav", "xpt"]) func aSurveyThatIsCutIsRefused(ending: String) {
  let whole = contents(of: written("survey." + ending))
  for lost in [whole.count / 3 + 1, 30] { #expect(run(whole.dropLast(lost), words("--to csv")).status != 0) }
}
