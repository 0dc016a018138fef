import FoundationEssentials
import Glibc
import SheetExport
import SheetPlatform
import Testing

@testable import TestSupport

private let folder = projectRoot + "/Tests/Cases"

private struct Expectation: Decodable {
  var rows: [[String]]?
  var error: String?
  /// How each line on standard error starts, after the file's name. There may be no others.
  var notices: [String]?
  var args: [String]?
}

/// Each file of Tests/Cases has its right result beside it.
@Test(arguments: names(in: folder).filter { !$0.hasSuffix(".expect.json") })
func awkwardFileReadsRightByNameAndFromAPipe(name: String) throws {
  let json = Data(contents(of: "\(folder)/\(name.prefix { $0 != "." }).expect.json"))
  let expected = try JSONDecoder().decode(Expectation.self, from: json)
  let (bytes, scratch) = (contents(of: "\(folder)/\(name)"), Scratch())
  try #require(mkfifo(scratch.path + "/pipe", 0o600) == 0)
  signal(SIGPIPE, SIG_IGN)
  NativeThread.detach {
    let pipe = open(scratch.path + "/pipe", O_WRONLY | O_CLOEXEC)
    write(pipe, bytes, bytes.count)
    close(pipe)
  }
  for path in ["\(folder)/\(name)", scratch.path + "/pipe"] {
    let outcome = sheetview([path, "--to", "csv"] + (expected.args ?? []))
    if let error = expected.error {
      #expect(outcome.status == 2)
      #expect(try outcome.errors.contains(Regex(error).ignoresCase()))
      continue
    }
    let trim = { (row: [String]) in Array(row.reversed().drop(while: \.isEmpty).reversed()) }
    #expect(outcome.status == 0)
    #expect(rfc4180Rows(outcome.output).map(trim) == expected.rows?.map(trim))
    let (told, wanted) = (outcome.errors.split(separator: "\n"), expected.notices ?? [])
    #expect(told.count == wanted.count, "\(outcome.errors)")
    for (line, start) in zip(told, wanted) { #expect(line.hasPrefix("sheetview: \(path): \(start)")) }
  }
}
