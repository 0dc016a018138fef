import SheetBase
import SheetTable

/// A formula as a file spells it.
package struct FormulaText: Sendable {
  typealias Token = ArraySlice<UInt8>

  let bytes: [UInt8]

  /// What files put before the names of functions and parameters that are newer than their format.
  private static let prefixes: [String] = ["_xlfn.", "_xlws.", "_xlpm.", "_xlop.", "_xleta.", "_xludf.", "_xll."]

  package init(_ bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }

  /// A token is a word, something in quotes or brackets, or one sign.
  var tokens: some Sequence<Token> {
    sequence(state: 0) { start in
      guard start < bytes.count else { return nil }
      let token = bytes[start..<endOfToken(at: start)]
      start = token.endIndex
      return token
    }
  }

  /// As its author typed it.
  package var shown: String {
    guard bytes.contains(UInt8(ascii: "_")) else { return String(decoding: bytes, as: UTF8.self) }
    var result: [UInt8] = []
    for var token in tokens {
      while token.first == "_", let prefix = Self.prefixes.first(where: { token.starts(with: $0.utf8) }) {
        token.removeFirst(prefix.utf8.count)
      }
      result += token
    }
    return String(decoding: result, as: UTF8.self)
  }

  /// With the references that have no `$` moved along, as when it is copied to another cell.
  func shifted(rows: Int, columns: Int) -> FormulaText { respelled { $0.shifted(rows: rows, columns: columns) } }

  /// As a name states it: for the cell A1, where what lies above or to the left of `origin` comes in at the far edge.
  package func inFirstCell(from origin: Address?) -> String {
    respelled { $0.shifted(rows: 1 - (origin?.number ?? 1), columns: -(origin?.column.index ?? 0)).wrapped }.shown
  }

  private func respelled(_ change: (CellReference) -> CellReference) -> FormulaText {
    FormulaText(tokens.flatMap { reference(in: $0).map { Array(change($0).text.utf8)[...] } ?? $0 })
  }

  /// Appends bytes that are the same for all the copies of a formula. It stands in the cell `origin`.
  func appendRelativeForm(in origin: Address, to form: Buffer<UInt8>) {
    for token in tokens {
      guard let moved = reference(in: token)?.shifted(rows: 1 - origin.number, columns: -origin.column.index) else {
        token.withUnsafeBufferPointer { form.append($0) }
        continue
      }
      for part in [moved.column.map { ($0.index, $0.isFixed) }, moved.row.map { ($0.number, $0.isFixed) }] {
        form.append(part.map { $0.1 ? 1 : 2 } ?? 3)
        form.append(bitsOf: Int32(part?.0 ?? 0))
      }
    }
  }

  /// `LOG10(` is a function and `Q1!` a sheet, and letters or digits alone refer to nothing outside a range.
  func reference(in token: Token) -> CellReference? {
    let before = bytes[ifPresent: token.startIndex - 1] ?? 0
    let after = bytes[ifPresent: token.endIndex] ?? 0
    guard after != "(", after != "!", after != "[", let reference = CellReference(token) else { return nil }
    guard !reference.isCell else { return reference }
    return before == ":" || (after == ":" && !isSheet(at: token.endIndex + 1)) ? reference : nil
  }

  /// In `Jan:Dec!A1` it shows that `Jan` is no column.
  private func isSheet(at start: Int) -> Bool { start < bytes.count && bytes[ifPresent: endOfToken(at: start)] == "!" }

  /// Where `formula` is a call of `HYPERLINK` that spells its target out.
  package static func linkTarget(of formula: Bytes) -> String? {
    let call = "hyperlink(".utf8
    guard formula.starts(with: call, by: { $0.lowercased == $1 }) else { return nil }
    let arguments = FormulaText(formula.dropFirst(call.count)).tokens.lazy.filter { $0.first != .space }
    let start = Array(arguments.prefix(2))
    guard start.count == 2, start[0].first == .doubleQuote else { return nil }
    let endsArgument = start[1].first == "," || start[1].first == ")"
    return endsArgument ? unquoted(start[0]) : nil
  }

  /// Of a token in either kind of quotes.
  static func unquoted(_ token: Token) -> String {
    var text: [UInt8] = []
    var rest = token.dropFirst().dropLast()
    while let byte = rest.popFirst() {
      text.append(byte)
      if byte == token.first { rest = rest.dropFirst() }
    }
    return String(decoding: text, as: UTF8.self)
  }

  private func endOfToken(at start: Int) -> Int {
    let first = bytes[start]
    guard first == "\"" || first == "'" || first == "[" else {
      return max(bytes[start...].prefix(while: Self.isPartOfWord).endIndex, start + 1)
    }
    guard first != "[" else { return endOfBrackets(at: start) }
    var end = start
    // A doubled quote stands for one, and goes on.
    repeat {
      guard let last = bytes[(end + 1)...].firstIndex(of: first) else { return bytes.count }
      end = last + 1
    } while bytes[ifPresent: end] == first
    return end
  }

  /// They may hold others. In the name of a table's column, an apostrophe makes the next sign ordinary.
  private func endOfBrackets(at start: Int) -> Int {
    var (end, depth) = (start, 0)
    repeat {
      if bytes[end] == "[" { depth += 1 }
      if bytes[end] == "]" { depth -= 1 }
      end += bytes[end] == "'" ? 2 : 1
    } while depth > 0 && end < bytes.count
    return min(end, bytes.count)
  }

  private static func isPartOfWord(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.isDigit || byte == "$" || byte == "_" || byte == "." || byte == "\\" || byte == "?"
      || !byte.isASCII
  }
}
