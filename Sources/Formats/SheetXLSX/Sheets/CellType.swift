import SheetBase
import SheetWorkbook
import SheetXML

/// The `t` attribute of a cell.
enum CellType {
  case number, sharedString, text, boolean, error, date

  @inline(__always) init(_ name: Bytes) {
    switch name {
    case "n": self = .number
    case "s": self = .sharedString
    case "b": self = .boolean
    case "e": self = .error
    case "d": self = .date
    default: self = .text
    }
  }

  /// What a cell's `content` means. A value that is not what its type says is kept as text.
  @inline(__always) func value(of content: Buffer<UInt8>) -> SheetCell.Value {
    if self == .text {
      content.decodeEscapes()
      return .text(content.contents)
    }
    let text = content.contents.trimmed
    guard !text.isEmpty else { return self == .number ? .empty : .text(text) }
    switch self {
    case .number: return .spelledNumber(text)
    case .sharedString: return text.wholeNumber.map { .sharedText($0) } ?? .text(text)
    case .boolean: return .boolean(text.isTrue)
    case .date: return .isoDate(text)
    case .error, .text: return .error(text)
    }
  }
}
