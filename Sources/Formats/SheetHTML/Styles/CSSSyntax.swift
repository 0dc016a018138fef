import SheetBase
import SheetIO
import SheetWorkbook

/// Cuts CSS into rules and declarations.
enum CSSSyntax {
  typealias Declaration = (property: String, value: String)

  /// Those within at-rules are left out, since they are for print or for other sizes of screen.
  static func forEachRule(in sheet: Bytes, _ visit: (_ selectors: String, [Declaration]) -> Void) {
    var depth = 0
    var selectors = ""
    var declarations: [Declaration] = []
    forEachPiece(of: sheet) { piece, mark in
      if mark == "{" {
        if depth == 0 { selectors = piece }
        depth += 1
        return
      }
      if depth == 1, let declaration = declaration(piece) { declarations.append(declaration) }
      guard mark == "}", depth > 0 else { return }
      depth -= 1
      guard depth == 0 else { return }
      if !selectors.hasPrefix("@") { visit(selectors, declarations) }
      declarations = []
    }
  }

  /// Of a `style` attribute.
  static func declarations(in text: Bytes) -> [Declaration] {
    var declarations: [Declaration] = []
    forEachPiece(of: text) { piece, _ in
      if let declaration = declaration(piece) { declarations.append(declaration) }
    }
    return declarations
  }

  /// A value without its quotes, in which `\.` has become a point and `\0022` a quotation mark.
  static func unescaped(_ value: String) -> String {
    var rest = value.unicodeScalars[...]
    if let quote = rest.first, quote == "\"" || quote == "'", rest.dropFirst().last == quote {
      rest = rest.dropFirst().dropLast()
    }
    var result = String.UnicodeScalarView()
    while let scalar = rest.popFirst() {
      guard scalar == "\\" else {
        result.append(scalar)
        continue
      }
      // Office writes four digits, and the next character may well be a digit too.
      let digits = String(rest.prefix(4).prefix(while: \.properties.isASCIIHexDigit))
      if digits.count == 4, let meant = UInt32(digits, radix: 16).flatMap(Unicode.Scalar.init) {
        result.append(meant)
        rest = rest.dropFirst(digits.count)
      } else if let literal = rest.popFirst() {
        result.append(literal)
      }
    }
    return String(result)
  }

  private static func declaration(_ text: String) -> Declaration? {
    guard let colon = text.firstIndex(of: ":") else { return nil }
    let priority = "!important"
    let value = text[colon...].dropFirst().dropLast(text.hasSuffix(priority) ? priority.count : 0)
    return (String(text[..<colon]).withoutOuterBlanks.lowercased(), String(value).withoutOuterBlanks)
  }

  /// Visits the text before each brace and semicolon, and before the end, without comments and outer blanks.
  private static func forEachPiece(of text: Bytes, _ visit: (_ piece: String, _ mark: UInt8?) -> Void) {
    var piece: [UInt8] = []
    var quote: UInt8?
    var index = 0
    func flush(at mark: UInt8?) {
      visit(String(decoding: piece, as: UTF8.self).withoutOuterBlanks, mark)
      piece = []
    }
    while index < text.count {
      if quote == nil, let end = endOfComment(at: index, in: text) {
        index = end
        continue
      }
      let byte = text[index]
      let length = byte == "\\" ? min(2, text.count - index) : 1
      if quote == nil, byte == "{" || byte == "}" || byte == ";" {
        flush(at: byte)
      } else {
        piece += text.part(index, index + length)
      }
      if byte == quote {
        quote = nil
      } else if quote == nil, byte == "\"" || byte == "'" {
        quote = byte
      }
      index += length
    }
    flush(at: nil)
  }

  /// The marks of an HTML comment count as comments too, though what lies between them does not.
  private static func endOfComment(at index: Int, in text: Bytes) -> Int? {
    switch text[index] {
    case UInt8(ascii: "/") where text.has(caseless: "/*", at: index):
      text.position(ofCaseless: "*/", from: index + 2).map { $0 + 2 } ?? text.count
    case UInt8(ascii: "<") where text.has(caseless: "<!--", at: index): index + "<!--".utf8.count
    case UInt8(ascii: "-") where text.has(caseless: "-->", at: index): index + "-->".utf8.count
    default: nil
    }
  }
}

extension StringProtocol {
  /// Nil unless all of it is a decimal number.
  var number: Double? { String(hasPrefix(".") ? "0" + self : String(self)).withBytes(\.spelledNumber) }
}
