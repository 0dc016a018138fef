import SheetBase

/// How a column's name is written where other text surrounds it.
package enum ColumnName {
  /// The words that mean something of their own in an expression.
  private static let keywords: [String] = ["and", "or", "not", "is", "contains", "empty"]

  /// What stands between the ends of a range.
  package static let rangeDots: String = ".."

  /// In brackets, with `]` doubled, unless it is one plain word.
  package static func written(_ name: String) -> String {
    let isWord = !name.isEmpty && name.utf8.allSatisfy(isWordByte)
    if isWord, !keywords.contains(name.lowercased()) { return name }
    return inBrackets(name)
  }

  /// As `written`, for arithmetic, where a word that starts with a digit may be a number.
  package static func writtenAsOperand(_ name: String) -> String {
    name.utf8.first?.isDigit ?? false ? inBrackets(name) : written(name)
  }

  /// Whether it ends in a word for what tells rows apart, as `order_id` and `OrderID` do.
  package static func suggestsKey(_ name: String) -> Bool {
    let words: Set<Substring> = ["id", "key", "code", "no", "nr", "number", "sku", "ref", "uuid", "isbn"]
    let lastWord = name.lowercased().split { !$0.isLetter }.last ?? ""
    return words.contains(lastWord) || name.hasSuffix("Id") || (name.hasSuffix("ID") && name != name.uppercased())
  }

  /// Whether it starts or ends with a word for hours, or spells their format, as `Hours worked` and `Time (h:mm)` do.
  package static func suggestsHours(_ name: String) -> Bool {
    let words: Set<Substring> = ["hours", "hrs", "h", "hh", "stunden", "heures", "horas", "timmar", "uren"]
    let own = name.lowercased().split { !$0.isLetter }
    return (own.prefix(1) + own.suffix(1)).contains(where: words.contains) || name.lowercased().contains("h:mm")
  }

  package static func inBrackets(_ name: String) -> String { "[" + name.replacing("]", with: "]]") + "]" }

  /// Splits at each `separator` that is outside brackets.
  package static func split(_ list: String, at separator: Character = ",") -> [String] {
    var parts: [String] = []
    var part = ""
    var rest = list[...]
    while let character = rest.first {
      var taken = rest.prefix(1)
      // A bracket in the middle of a name is an ordinary character.
      let startsName = part.trimmed.isEmpty || (character == "[" && part.trimmed.hasSuffix(rangeDots))
      if startsName, let name = bracketed(at: rest) { taken = name }
      if character == separator {
        parts.append(part)
        part = ""
      } else {
        part += taken
      }
      rest = rest[taken.endIndex...]
    }
    return parts + [part]
  }

  /// What stands before and after the last `=` outside brackets, trimmed. Nil unless there is something on both sides.
  package static func sides(of text: String) -> (left: String, right: String)? {
    let parts = split(text, at: "=")
    let left = parts.dropLast().joined(separator: "=").trimmed
    guard !left.isEmpty, let right = parts.last?.trimmed, !unbracketed(right).isEmpty else { return nil }
    return (left, right)
  }

  /// The name in brackets that `text` starts with, brackets and all.
  package static func bracketed(at text: Substring) -> Substring? {
    guard text.first == "[" else { return nil }
    var rest = text.dropFirst()
    while let close = rest.firstIndex(of: "]") {
      rest = rest[close...].dropFirst()
      guard rest.first == "]" else { return text[..<rest.startIndex] }
      rest = rest.dropFirst()
    }
    return nil
  }

  package static func unbracketed(_ text: String) -> String {
    guard text.first == "[", text.last == "]" else { return text }
    return String(text.dropFirst().dropLast()).replacing("]]", with: "]")
  }

  private static func isWordByte(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.isDigit || byte == "_" || !UTF8.isASCII(byte)
  }
}

extension ColumnName {
  /// A second `name` becomes `name_2`, or the next such name that is free.
  package static func madeUnique(_ wanted: [String]) -> [String] {
    let spelled = Set(wanted)
    var copies: [String: Int] = [:]
    return wanted.map { name in
      var copy = copies[name, default: 0] + 1
      while copy > 1, spelled.contains("\(name)_\(copy)") { copy += 1 }
      copies[name] = copy
      return copy == 1 ? name : "\(name)_\(copy)"
    }
  }
}
