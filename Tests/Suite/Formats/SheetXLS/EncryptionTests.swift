import SheetPlatform
import Testing

@testable import TestSupport

private let pay = ["name,pay", "Ada,120", "Bob,95"]

@Test(arguments: ["agile.xlsx", "standard.xlsx", "rc4.xls"]) func aPasswordOpensAWorkbook(name: String) {
  Keyring.shared.add("secret")
  #expect(sheetview([written(name), "--to", "csv"]).lines == pay)
}

@Test func excelsOwnPasswordIsNotAskedFor() {
  #expect(sheetview([written("default.xlsx"), "--to", "csv"]).lines == pay)
}

@Test func aScriptIsToldHowToGiveAPassword() {
  let outcome = sheetview([written("locked.xlsx"), "--to", "csv"])
  #expect(outcome.status == 2)
  #expect(outcome.errors.contains("has a password; open it from a terminal, or set SHEETVIEW_PASSWORD"))
}

@Test func damageIsToldFromAWrongPassword() {
  var bytes = contents(of: written("default.xlsx"))
  for index in bytes.count - 2000..<bytes.count - 1000 { bytes[index] ^= 1 }
  let outcome = run(bytes, words("--to csv"))
  #expect(outcome.status != 0)
  #expect(outcome.errors.contains("damaged"))
}

@Test func aPasswordIsAskedForAndNotShown() throws {
  let terminal = try Pty("$sv \(written("locked.xlsx")) --to csv")
  try terminal.expect("Password of the workbook: ")
  terminal.type("guess\n")
  #expect(try !terminal.expect("That is not it. Password: ").contains("guess"))
  terminal.type("pässword\n")
  #expect(try !terminal.expect("Bob,95").contains("pässword"))
}

@Test(arguments: [("pässword", "Bob,95"), ("guess", "the password of the workbook is wrong")])
func aPasswordIsTakenFromTheEnvironment(password: String, result: String) throws {
  try Pty("$sv \(written("locked.xlsx")) --to csv 2>&1 | cat", environment: ["SHEETVIEW_PASSWORD=" + password]).expect(
    result)
}
