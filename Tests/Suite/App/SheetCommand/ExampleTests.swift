import Testing

@testable import TestSupport

/// A command of the docs, and what they show under it.
struct DocExample: CustomTestStringConvertible {
  let command: String
  var output: [String] = []

  var testDescription: String { command }
}

private func lines(of name: String, continuedBy mark: String) -> [String] {
  let text = String(decoding: contents(of: projectRoot + "/" + name), as: UTF8.self)
  let joined = text.replacing(mark + "\n", with: "").replacing(#"\(aq"#, with: "'").replacing(#"\e"#, with: #"\"#)
  return joined.split(separator: "\n").map(String.init)
}

/// The commands that run the program or git, in the displays between `opening` and `closing` lines.
private func examples(in lines: [String], opening: String, closing: String) -> [DocExample] {
  var examples: [DocExample] = []
  var (isInDisplay, isUnderPrompt) = (false, false)
  for line in lines {
    if line == closing, isInDisplay {
      (isInDisplay, isUnderPrompt) = (false, false)
    } else if line.hasPrefix(opening) {
      isInDisplay = true
    } else if line.hasPrefix(".Dl sheetview ") {
      examples.append(DocExample(command: String(line.dropFirst(4))))
    } else if isUnderPrompt {
      examples[examples.count - 1].output.append(line)
    } else if isInDisplay, line.contains(#/^(\$ |.*[|&] )?sheetview |^git |^printf /#) {
      isUnderPrompt = line.hasPrefix("$ ")
      examples.append(DocExample(command: String(line.trimmingPrefix("$ "))))
    }
  }
  return examples
}

private let ofManual = examples(
  in: lines(of: "man/sheetview.1", continuedBy: #"\e"#), opening: ".Bd -literal", closing: ".Ed")
private let ofReadme = examples(in: lines(of: "README.md", continuedBy: #"\"#), opening: "```sh", closing: "```")

/// Stand-ins for the programs that would never end, or would touch a real process.
private let standIns = [
  "ps": #"printf 'USER  PID COMMAND\nann   101 vi\nbob   202 top\n'"#,
  "kill": #"echo "killed $1""#,
  "tail": #"cat "$2""#,
  "samples/load-log.sh": "exit",
]

/// One list is run in one folder, in its order. That is a repository, in which one table has changed.
@Test(arguments: [ofManual, ofReadme]) func theExamplesOfTheDocsRun(examples: [DocExample]) throws {
  #expect(examples.count > 12)
  let folder = Scratch()
  let enter = "cd \(folder.path); export PATH=$PWD:$PATH HOME=$PWD"
  let setup = """
    \(enter); mkdir samples; cp \(projectRoot)/samples/*.* .; cp *.* samples; ln -s "$sv" sheetview
    cp orders.csv load.csv; git init -q; git add orders.csv model.xlsx
    git -c user.name=Test -c user.email=test@example.com commit -qm First; sed -i 2d orders.csv
    """
  try Pty(setup).expect("status 0")
  for (name, script) in standIns { folder.write("#!/bin/sh\n" + script + "\n", to: name) }
  try Pty("\(enter); chmod +x \(standIns.keys.joined(separator: " "))").expect("status 0")
  for example in examples {
    let command = example.command
    let script = folder.write(command.replacing(">load.csv", with: ">>load.csv") + "\n", to: "example.sh")
    let terminal = try Pty("\(enter); bash \(script) >output 2>errors")
    if command.contains("--pick") {
      try terminal.expect("top")
      terminal.type("j\r")
    }
    try terminal.expect("status ")
    let status = try terminal.expect("\r")
    // A comparison and a check exit with 1 for what they find.
    let mayFind = command.hasPrefix("sheetview") && (command.contains("--diff") || command.contains("--check"))
    #expect(status == "0" || (mayFind && status == "1"), "\(command)\n\(folder.read("errors"))")
    let output = folder.read("output")
    let isSilent = command.contains(/\s>+[\w.]+( |$)|^git config/)
    #expect(
      isSilent || output.split(separator: "\n").count > 1 || output.hasPrefix("{") || output == "killed 202\n",
      "\(command)")
    if !example.output.isEmpty { #expect(output.split(separator: "\n").map(String.init) == example.output) }
  }
}
