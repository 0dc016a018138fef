import SheetBase

/// A command as it is typed after `:`, or written in a file: a name, and all that follows it.
package struct CommandText: Equatable, Sendable, CustomStringConvertible {
  package var name: String
  /// As it was written, with any quotes.
  package private(set) var written: String

  package init(_ line: String) {
    let name = Self.name(in: line)
    self.name = String(name)
    written = String(line[name.endIndex...].dropFirst()).trimmed
  }

  /// A `value` of nil is none; any other reads back exactly.
  package init(name: String, value: String?) {
    self.name = name
    written = value.map { Self.readsBackPlain($0) ? $0 : ShellWords.dollarQuoted($0) } ?? ""
  }

  /// The colon and a flag's dashes are passed over.
  package static func name(in line: String) -> Substring {
    line.drop { $0 == "-" || $0 == ":" }.prefix { $0 != " " && $0 != "\t" && $0 != "=" }
  }

  package var hasValue: Bool { !written.isEmpty }

  /// Whether it is a cell of another sheet, such as `Rates!B2`.
  package var namesCellOfSheet: Bool { description.dropFirst().contains("!") && description.last?.isNumber ?? false }

  /// People quote values out of habit from the shell. A test may start and end with texts of its own.
  package var value: String {
    if let text = ShellWords.dollarUnquoted(written) { return text }
    guard name != "where", name != "having", written.count > 2, let quote = written.first, written.last == quote else {
      return written
    }
    return quote == "'" || quote == "\"" ? String(written.dropFirst().dropLast()) : written
  }

  package var description: String { hasValue ? "\(name) \(written)" : name }

  /// Without a comment at its end: a `#` between spaces, outside quotes and brackets, that is not the value itself.
  package func withoutComment(takesValue: Bool) -> CommandText {
    var command = self
    let isAllComment = !takesValue && written.utf8.first == "#"
    command.written = isAllComment ? "" : String(written[..<commentStart]).trimmed
    return command
  }

  /// It goes by bytes, since a combining mark would hide the quote before it.
  private var commentStart: String.Index {
    let closers: [Unicode.Scalar: Unicode.Scalar] = ["'": "'", "\"": "\"", "[": "]"]
    let blanks = " \t".utf8
    var rest = written.utf8[...]
    while let byte = rest.popFirst() {
      let isBeforeSign = blanks.contains(byte) && rest.first == "#"
      if isBeforeSign, rest.dropFirst().first.map(blanks.contains) ?? false { break }
      guard let closer = closers[Unicode.Scalar(byte)], let end = rest.firstIndex(of: UInt8(ascii: closer)) else {
        continue
      }
      rest = rest[end...].dropFirst()
    }
    return rest.startIndex
  }

  private static func readsBackPlain(_ value: String) -> Bool {
    guard let first = value.unicodeScalars.first, value.trimmed == value else { return false }
    // A combining mark would join the space before it.
    let startsOddly = "'\"$".unicodeScalars.contains(first) || (" " + value).first != " "
    return !startsOddly && !value.unicodeScalars.contains { $0 == "#" || ShellWords.isControl($0) }
  }
}
