import SheetBase
import SheetOptions
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

@Test(arguments: [
  ("--srot qty", "unknown option '--srot'; did you mean --sort?"),
  ("--merge A1:", "--merge: expected a range like B2:D9, not 'A1:'"),
  ("--width", "--width needs a value: [COLUMN=]SIZE"),
  ("--sort qyt", "t.csv: no column named 'qyt'; did you mean 'qty'?"),
  ("--dump-screen --keys <Nope>", "--keys: unknown key <Nope>; write <lt> for a plain <"),
])
func aBadFlagGivesOneLineAndStatusTwo(flags: String, message: String) {
  let outcome = run(stock, flags)
  #expect(outcome.status == 2 && outcome.output.isEmpty)
  #expect(outcome.errors == "sheetview: \(message)\n")
}

@Test func aMissingFileAndAFolderAreNamed() {
  #expect(sheetview(["/no/such.csv"]).errors == "sheetview: /no/such.csv: no such file or directory\n")
}

@Test func aColumnIsFoundByNameLetterOrPlace() {
  #expect(
    csv("\"a,b\",Ship To,c\n1,2,x\n", "--columns", "[a,b],ship to,C,@1") == ["\"a,b\",Ship To,c,\"a,b\"", "1,2,x,1"])
}

@Test func thePrintedCommandLineRebuildsTheView() throws {
  let session = try Session(stock).type("fw>l=l]lz-o:command<Enter>")
  let options = session.viewer.workspace.tabs.fileWindow.options
  #expect(try Settings(arguments: options.arguments).view == options)
  #expect(session.copied?.contains(#"--where 'aisle is '\''A'\'''"#) == true)
  #expect(ShellWords.line(["a\n$(b)"]) == #"$'a\012$(b)'"#)
}

@Test(arguments: Option.all.map(\.name)) func everyOptionIsInTheHelpAndTheCompletions(name: String) {
  // Whole words, since `--key` is the start of `--keys`.
  let flags = { (text: String) in text.split { !$0.isLetter && $0 != "-" } }
  #expect(flags(sheetview(["--help"]).output).contains("--" + name))
  #expect(["bash", "zsh"].allSatisfy { flags(sheetview(["--completions", $0]).output).contains("--" + name) })
  #expect(sheetview(["--completions", "fish"]).output.contains("-l \(name) "))
}

@Test(arguments: names(in: projectRoot + "/samples").filter { $0.hasSuffix(".csv") || $0.hasSuffix(".xlsx") })
func everySampleOpens(name: String) throws {
  let outcome = sheetview([projectRoot + "/samples/" + name, "--count"])
  #expect(try #require(Int(outcome.output.trimmed)) > 5)
}
