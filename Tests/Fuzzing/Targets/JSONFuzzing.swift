import SheetBase
import SheetExport
import SheetIO
import SheetJSON
import SheetPlatform
import SheetQuery
import SheetTable

package enum JSONFuzzing {
  /// So that a short input is indexed in many chunks.
  private static let blockSize: Int = 48
  private static let mostBrackets: Int = 150

  /// The input is read as a file in each layout, and as a value in a record, which must come back as it was.
  package static func fault(in input: [UInt8]) -> String? {
    FuzzTarget.read(input)
    for format in [ReadingOptions.Format.json, .jsonl] {
      let failure = records(of: input, as: format).failure
      if failure == .inputChanged { return "a load disagrees with the index" }
    }
    let text = String(decoding: input, as: UTF8.self)
    guard input.count(where: { $0 == "[" || $0 == "{" }) < mostBrackets else { return nil }
    guard PlainJSON(JSONText.indented(text)) == PlainJSON(text) else { return "indenting changes the value" }
    let wrapped = Array("[0,{\"v\":".utf8) + input + Array("}]".utf8)
    let read = records(of: wrapped, as: .json)
    guard case .list(let elements) = PlainJSON(String(decoding: wrapped, as: UTF8.self)) else {
      return read.failure == nil && !read.records.contains(where: isStrayLine) ? "bad JSON is taken" : nil
    }
    if let failure = read.failure { return "good JSON is refused: \(failure)" }
    return read.records[ifPresent: 1] == elements[1] ? nil : "the record does not come back"
  }

  /// Among lines that are records, one that is no JSON is kept in a column of its own.
  private static func isStrayLine(_ record: PlainJSON?) -> Bool {
    if case .object(let members) = record { members[Array("(line)".utf16)] != nil } else { false }
  }

  /// What `--to jsonl` gives for the first table, read back by the twin.
  package static func records(of bytes: [UInt8], as format: ReadingOptions.Format?, blockSize: Int = blockSize) -> (
    records: [PlainJSON?], failure: Failure?
  ) {
    let output = Locked<[UInt8]>([])
    var failure: Failure?
    do {
      let table = try open(MemorySource(bytes), as: format, blockSize: blockSize)
      try Export(Relation(table), as: .jsonl).write(FuzzTarget.work) { piece in output.with { $0 += piece } }
      try table.finish(FuzzTarget.work)
    } catch {
      failure = Failure(error)
    }
    let lines = output.current.split(separator: .lineFeed).map { String(decoding: $0, as: UTF8.self) }
    return (lines.map(PlainJSON.init), failure)
  }

  package static func open(_ bytes: any ByteSource, as format: ReadingOptions.Format?, blockSize: Int) throws
    -> any Table
  {
    var options = ReadingOptions()
    options.format = format
    options.encoding = EncodingGuess.utf8
    var source = try JSONSource(Opening(bytes: bytes, options: options, work: FuzzTarget.work))
    source.blockSize = blockSize
    return try source.openTable(at: 0, FuzzTarget.work)
  }
}
