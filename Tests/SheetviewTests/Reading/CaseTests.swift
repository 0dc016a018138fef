import FoundationEssentials
import Glibc
import SheetExport
import SheetPlatform
import Testing

private let folder = projectRoot + "/Tests/Cases"

private struct Expectation: Decodable {
  var rows: [[String]]?
  var error: String?
  var notice: Bool?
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
    #expect(expected.notice != true || !outcome.errors.isEmpty)
  }
}

/// Reads well-formed CSV without any of the product's code.
func rfc4180Rows(_ text: String) -> [[String]] {
  var (rows, row, cell, isQuoted, previous) = ([[String]](), [String](), [UInt8](), false, UInt8(0))
  for byte in text.utf8 {
    if byte == 34 {
      isQuoted.toggle()
      if isQuoted, previous == 34 { cell.append(byte) }
    } else if !isQuoted, byte == 44 || byte == 10 {
      row.append(String(decoding: cell, as: UTF8.self))
      cell = []
      if byte == 10 {
        rows.append(row)
        row = []
      }
    } else {
      cell.append(byte)
    }
    previous = byte
  }
  return rows
}
