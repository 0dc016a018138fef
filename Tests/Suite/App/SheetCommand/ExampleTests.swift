import Testing

@testable import TestSupport

private func text(of name: String) -> String { String(decoding: contents(of: projectRoot + "/" + name), as: UTF8.self) }

/// The lines that start with the program's name, joined where they are continued. One list is run in one folder.
private func commands(in text: Substring, continuedBy mark: String) -> [String] {
  let lines = text.replacing(mark + "\n", with: "").replacing(#"\(aq"#, with: "'").split(separator: "\n")
  return lines.filter { $0.hasPrefix("sheetview ") }.map(String.init)
}

private func part(of name: String, from start: String, to end: String) -> Substring {
  text(of: name).split(separator: start)[1].split(separator: end)[0]
}

private let tour = commands(in: part(of: "man/sheetview.1", from: ".Ss A tour", to: ".Ss "), continuedBy: #"\e"#)
private let toTry = commands(in: part(of: "README.md", from: "## Things to try", to: "\n## "), continuedBy: #"\"#)

@Test(arguments: [tour, toTry]) func theExamplesOfTheDocsRunAndPrintATable(examples: [String]) throws {
  #expect(examples.count > 10)
  let folder = Scratch()
  let setup = "cd \(folder.path); ln -s \(projectRoot)/samples \(projectRoot)/samples/*.* .; ln -s \"$sv\" sheetview"
  try Pty(setup).expect("status 0")
  for example in examples {
    let script = folder.write(example + "\n", to: "example.sh")
    let terminal = try Pty("cd \(folder.path); PATH=$PWD:$PATH; bash \(script) >output 2>errors")
    try terminal.expect("status ")
    let status = try terminal.expect("\r")
    // A comparison and a check exit with 1 for what they find.
    let mayFind = example.contains("--diff") || example.contains("--check")
    #expect(status == "0" || (mayFind && status == "1"), "\(example)\n\(folder.read("errors"))")
    let isSaved = example.firstMatch(of: /\s>\w/) != nil
    #expect(isSaved || !folder.read("output").isEmpty, "\(example)")
  }
}
