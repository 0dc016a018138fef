import SheetBase
import SheetIO
import SheetTable
import SheetWork

/// What the viewer can do with a cell that holds JSON.
package enum JSONText {
  private static let indentWidth: Int = 2

  /// With each member and element on a line of its own. Any text but an object or a list is returned as it is.
  package static func indented(_ text: String) -> String {
    guard let compact = compacted(text) else { return text }
    let lexer = Lexer(compact)
    let output = Buffer<UInt8>()
    var depth = 0
    func startLine() {
      output.append(.lineFeed)
      output.append(.space, times: depth * indentWidth)
    }
    var position = 0
    while position < lexer.count {
      let token = lexer.bytes(position, endOfToken(at: position, lexer))
      position += token.count
      let mark = token.count == 1 ? token[0] : 0
      if mark == "}" || mark == "]" {
        depth -= 1
        startLine()
      }
      output.append(token)
      if mark.opensContainer { depth += 1 }
      if mark.opensContainer || mark == "," { startLine() }
      if mark == ":" { output.append(.space) }
    }
    return withExtendedLifetime((compact, output)) { output.contents.string }
  }

  /// A row for each element. Nil unless `text` is a list that has some.
  package static func table(of text: String, _ work: WorkHandle) throws -> (any Table)? {
    guard let compact = compacted(text), compact[0] == "[", compact[1] != "]" else { return nil }
    var options = ReadingOptions()
    options.format = .json
    options.encoding = EncodingGuess.utf8
    let bytes = withExtendedLifetime(compact) { MemorySource(Array(compact.contents)) }
    let table = try JSONSource(Opening(bytes: bytes, options: options, work: work)).openTable(at: 0, work)
    try table.finish(work)
    return table
  }

  /// Whether `text` is one object or list.
  package static func isNested(_ text: Bytes) -> Bool {
    guard text.first?.opensContainer ?? false else { return false }
    let bytes = Buffer<UInt8>(capacity: text.count + 1)
    bytes.append(text)
    return withExtendedLifetime(bytes) { Lexer(bytes).soleValue != nil }
  }

  /// Nil unless `text` is one object or list.
  private static func compacted(_ text: String) -> Buffer<UInt8>? {
    let bytes = Buffer<UInt8>()
    defer { withExtendedLifetime(bytes) {} }
    bytes.append(text)
    let lexer = Lexer(bytes)
    guard let whole = lexer.soleValue, lexer[whole.lowerBound].opensContainer else { return nil }
    let compact = Buffer<UInt8>()
    compact.append(compacting: lexer, whole)
    return compact
  }

  /// A string is one token, and so is an empty object or list. Every other byte is its own.
  private static func endOfToken(at start: Int, _ lexer: Lexer) -> Int {
    if lexer[start] == .doubleQuote, let end = try? lexer.endOfString(at: start) { return end }
    let isEmpty = lexer[start].opensContainer && (lexer[start + 1] == "}" || lexer[start + 1] == "]")
    return start + (isEmpty ? 2 : 1)
  }
}
