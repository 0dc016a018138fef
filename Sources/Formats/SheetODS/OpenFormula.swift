import SheetBase
import SheetFormula
import SheetTable
import SheetWorkbook

/// Turns OpenDocument's formulas and addresses into those that people type.
enum OpenFormula {
  private static let foreignPrefixes: [String] = ["COM.MICROSOFT.", "ORG.LIBREOFFICE.", "ORG.OPENOFFICE."]

  static func translated(_ formula: String) -> String {
    let out = Buffer<UInt8>()
    formula.withBytes { translate($0, into: out) }
    return out.string
  }

  /// `of:=SUM([.A1:.B2];[$Rates.C1])` becomes `SUM(A1:B2,Rates!C1)`.
  static func translate(_ stated: Bytes, into out: Buffer<UInt8>) {
    var rest = stated
    let syntax = rest.prefix(while: \.isLetter)
    if rest.dropFirst(syntax.count).starts(with: ":=".utf8) { rest = rest.part(from: syntax.count + 1) }
    if rest.first == "=" { rest = rest.part(from: 1) }
    if syntax.elementsEqual("msoxl".utf8) { return out.append(rest) }
    while let byte = rest.first {
      var length = 1
      switch Unicode.Scalar(byte) {
      case "\"":
        length = (rest.position(of: byte, from: 1) ?? rest.count - 1) + 1
        out.append(rest.part(0, length))
      case "[":
        let end = position(of: "]", outsideQuotesIn: rest) ?? rest.count
        write(reference: rest.part(1, end), to: out)
        length = min(end + 1, rest.count)
      case ";": out.append(UInt8(ascii: ","))
      case "|": out.append(UInt8(ascii: ";"))
      default:
        let prefix = byte.isCapital ? foreignPrefixes.first { rest.starts(with: $0.utf8) } : nil
        if let prefix { length = prefix.utf8.count } else { out.append(byte) }
      }
      rest = rest.part(from: length)
    }
  }

  /// Of a list such as `Sales.A1:Sales.B9 'Old sales'.C1`.
  static func places(_ list: String) -> [(sheet: String, range: CellRange)] {
    list.splitOutsideQuotes(at: " ").compactMap { address in
      let ends = address.splitOutsideQuotes(at: ":").map { $0.splitOutsideQuotes(at: ".") }
      guard let range = CellRange(reference: ends.compactMap(\.last).joined(separator: ":")) else { return nil }
      let sheet = ends[0][0].drop { $0 == "$" }
      guard sheet.first == "'" else { return (String(sheet), range) }
      // Inside the quotes, one is doubled.
      return (sheet.split(separator: "'").joined(separator: "'"), range)
    }
  }

  /// A place in the workbook, as in `#Sheet2.A1`, gets its `!`.
  static func linkTarget(_ stated: String) -> String {
    guard stated.first == "#", let dot = stated.lastIndex(of: ".") else { return stated }
    let cell = stated[dot...].dropFirst()
    return CellRange(reference: cell) == nil ? stated : stated[..<dot] + "!" + cell
  }

  private static func write(reference: Bytes, to out: Buffer<UInt8>) {
    let colon = position(of: ":", outsideQuotesIn: reference)
    let first = parts(of: reference.part(0, colon ?? reference.count))
    let last = colon.map { parts(of: reference.part(from: $0 + 1)) }
    if let last, !last.sheet.isEmpty, !last.sheet.equals(first.sheet) {
      out.append(span(from: first.sheet, to: last.sheet))
    } else {
      out.append(first.sheet)
    }
    if !first.sheet.isEmpty { out.append(UInt8(ascii: "!")) }
    out.append(first.cell)
    guard let last else { return }
    out.append(UInt8(ascii: ":"))
    out.append(last.cell)
  }

  /// `Jan:Dec`, or `'Week 1:Week 9'` with one pair of quotes around both.
  private static func span(from first: Bytes, to last: Bytes) -> String {
    let names = [first.string, last.string]
    let joined = names.map { $0.first == "'" ? $0.dropFirst().dropLast() : $0[...] }.joined(separator: ":")
    return names.contains { $0.first == "'" } ? "'\(joined)'" : joined
  }

  private static func parts(of end: Bytes) -> (sheet: Bytes, cell: Bytes) {
    guard let dot = position(of: ".", outsideQuotesIn: end) else { return (.none, end) }
    return (end.part(end[0] == "$" ? 1 : 0, dot), end.part(from: dot + 1))
  }

  private static func position(of sign: Unicode.Scalar, outsideQuotesIn bytes: Bytes) -> Int? {
    var isQuoted = false
    return bytes.firstIndex { byte in
      if byte == "'" { isQuoted.toggle() }
      return byte == sign && !isQuoted
    }
  }
}

extension String {
  /// Nor is it split inside parentheses. There is always at least one piece.
  func splitOutsideQuotes(at separator: Character) -> [String] {
    var pieces = [""]
    var quote: Character?
    var depth = 0
    for character in self {
      if character == separator, quote == nil, depth == 0 {
        pieces.append("")
        continue
      }
      pieces[pieces.count - 1].append(character)
      switch character {
      case quote: quote = nil
      case _ where quote != nil: break
      case "'", "\"": quote = character
      case "(": depth += 1
      case ")": depth -= 1
      default: break
      }
    }
    return pieces
  }
}
