import SheetBase
import SheetText
import SheetWorkbook
import SheetXML

/// Follows the runs of a cell's text, which is being gathered in a buffer. Only their raised marks are kept.
struct TextRuns {
  /// Whether the text is a reading aid, and no part of the cell's.
  private(set) var isPhonetic: Bool = false
  /// Where a raised run began.
  private var raisedStart: Int?

  @inline(__always) mutating func start(_ name: Bytes, _ attributes: XMLAttributes, after text: Buffer<UInt8>) {
    switch name {
    case "rPh": isPhonetic = true
    case "vertAlign": if attributes.string("val") == "superscript" { raisedStart = text.count }
    default: break
    }
  }

  @inline(__always) mutating func end(_ name: Bytes, in text: Buffer<UInt8>) {
    if isPhonetic, "rPh" ~= name { isPhonetic = false }
    guard let start = raisedStart, "r" ~= name else { return }
    raisedStart = nil
    guard start <= text.count, let mark = Superscript.raise(text.contents.part(from: start)) else { return }
    text.count = start
    text.append(mark)
  }
}
