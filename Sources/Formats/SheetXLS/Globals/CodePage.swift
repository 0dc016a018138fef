import SheetBase
import SheetIO

/// The encoding of the text in a workbook from before Excel 97.
struct CodePage: Sendable {
  private static let sampleSize: Int = 64 << 10
  /// What precedes the text of a label: its row, column, style and length.
  private static let labelHeadSize: Int = 8

  /// As iconv knows it.
  let name: String
  private(set) var notices: [Notice] = []

  /// As the user has `given` it, else as the stream states it, else as its labels suggest.
  init(of stream: Bytes, given: String?) {
    if let known = given ?? Self.stated(in: stream) {
      name = known
      return
    }
    let guess = Self.labels(in: stream).withUnsafeBufferPointer { EncodingGuess($0, given: nil) }
    name = guess.isWide ? EncodingGuess.western : guess.name
    if guess.isStatistical {
      notices = [
        Notice.routine("the workbook names no known code page: read as \(name)", remedy: "--encoding changes that")
      ]
    }
  }

  private static func records(in stream: Bytes) -> some Sequence<Record> {
    sequence(state: Record(at: 0, in: stream)) { record in
      defer { record = record?.next }
      return record
    }
  }

  private static func stated(in stream: Bytes) -> String? {
    guard let record = records(in: stream).first(where: { $0.kind == .codePage || $0.kind == .end }) else { return nil }
    var fields = record.fields
    guard let number = try? fields.word(), let name = name(of: number) else { return nil }
    return (try? Transcoder(from: name)) == nil ? nil : name
  }

  /// Nil for ASCII and UTF-16, which writers state whatever their bytes are.
  private static func name(of number: Int) -> String? {
    switch number {
    case 367, 1200: nil
    case 1250...1258: "windows-\(number)"
    case 10000, 32768: "macintosh"
    case 10007: "mac-cyrillic"
    case 10029: "mac-centraleurope"
    case 32769: EncodingGuess.western
    case 65001: EncodingGuess.utf8
    default: "cp\(number)"
    }
  }

  /// Only those with bytes beyond ASCII, a line each.
  private static func labels(in stream: Bytes) -> [UInt8] {
    var sample: [UInt8] = []
    for record in records(in: stream) where record.kind == .label || record.kind == .label2 {
      let text = record.body.part(from: min(labelHeadSize, record.body.count))
      guard !text.isASCII else { continue }
      sample += text
      sample.append(.lineFeed)
      if sample.count >= sampleSize { break }
    }
    return sample
  }
}
