import Glibc
import SheetBase
import SheetCommand
import SheetFormats
import SheetIO
import SheetPlatform
import SheetStore
import SheetTable
import SheetWork

let projectRoot = "/" + #filePath.split(separator: "/").dropLast(4).joined(separator: "/")

struct Outcome {
  var status: Int32
  var output: String
  var errors: String

  var lines: [String] { output.split(separator: "\n", omittingEmptySubsequences: false).dropLast().map(String.init) }
}

/// Runs the whole program in this process.
func sheetview(_ arguments: [String], folders: UserFolders = UserFolders()) -> Outcome {
  let (output, errors) = (Locked<[UInt8]>([]), Locked(""))
  let streams = Streams(
    output: { bytes in output.with { $0 += bytes } }, error: { text in errors.with { $0 += text } })
  let status = Program(streams: streams, folders: folders).run(arguments).rawValue
  return Outcome(status: status, output: String(decoding: output.current, as: UTF8.self), errors: errors.current)
}

/// `flags` are split at spaces; `more` are taken whole.
func run(_ table: String, _ flags: String = "", _ more: String...) -> Outcome {
  run(Array(table.utf8), words(flags) + more)
}

func run(_ bytes: [UInt8], _ arguments: [String]) -> Outcome {
  let folder = Scratch()
  var outcome = sheetview([folder.write(bytes)] + arguments)
  outcome.errors = outcome.errors.replacing(folder.path + "/", with: "")
  return outcome
}

func words(_ flags: String) -> [String] { flags.split(separator: " ").map(String.init) }

func csv(_ table: String, _ flags: String = "", _ more: String...) -> [String] {
  run(Array(table.utf8), words(flags) + more + ["--to", "csv"]).lines
}

/// Without its empty last lines.
func screen(of table: String, _ flags: String = "", keys: String = "", size: String) -> String {
  let lines = run(table, flags, "--dump-screen", "--size", size, "--keys", keys).lines
  return lines.reversed().drop(while: \.isEmpty).reversed().joined(separator: "\n")
}

/// A temporary folder that goes when the test is done with it.
final class Scratch: Sendable {
  let path: String

  init() {
    var template = Array("/tmp/sheetview-test.XXXXXX".utf8CString)
    path = String(cString: mkdtemp(&template))
  }

  var userFolders: UserFolders { UserFolders(configuration: path + "/settings", state: path + "/state") }

  deinit { Self.remove(path) }

  private static func remove(_ path: String) {
    Path.remove(path)
    guard FileStamp(path: path)?.isFolder ?? false else { return }
    for name in names(in: path) { remove(path + "/" + name) }
    rmdir(path)
  }

  @discardableResult func write(_ bytes: some Sequence<UInt8>, to name: String = "t.csv", flags: Int32 = O_TRUNC)
    -> String
  {
    for slash in name.indices where name[slash] == "/" { mkdir(path + "/" + name[..<slash], 0o755) }
    let file = try! Descriptor(path: path + "/" + name, flags: O_WRONLY | O_CREAT | flags, mode: 0o644)
    try! Array(bytes).withUnsafeBufferPointer(file.write)
    return path + "/" + name
  }

  @discardableResult func write(_ text: String, to name: String = "t.csv") -> String { write(text.utf8, to: name) }

  func append(_ text: String) { write(text.utf8, flags: O_APPEND) }

  func read(_ name: String) -> String { String(decoding: contents(of: path + "/" + name), as: UTF8.self) }
}

func contents(of path: String) -> [UInt8] { try! Input(path: path, signal: testSignal).source.whole() }

func names(in folder: String) -> [String] { ((try? Folder.names(in: folder)) ?? []).sorted() }

extension ByteSource {
  func whole() throws -> [UInt8] { try read(0..<wait(forSize: .max, WorkHandle()).size) }
}

/// One signal serves all tests: a thread that is woken for another test's sake only checks its condition again.
let testSignal = ProgressSignal()

extension WorkHandle {
  convenience init() { self.init(signal: testSignal) }
}

extension [Notice] {
  var texts: [String] { map(\.description) }
}

func open(_ bytes: [UInt8]) throws -> OpenedTable {
  try OpenedTable(Input(source: MemorySource(bytes)), options: ReadingOptions(), WorkHandle())
}

/// A file that another program has written.
func written(_ name: String) -> String { "\(projectRoot)/Tests/Written/\(name)" }

/// What the program prints, where that may be no text.
func converted(_ path: String, _ flags: String) -> [UInt8] {
  let output = Locked<[UInt8]>([])
  let streams = Streams(output: { bytes in output.with { $0 += bytes } }, error: { _ in })
  _ = Program(streams: streams, folders: UserFolders()).run([path] + words(flags))
  return output.current
}
