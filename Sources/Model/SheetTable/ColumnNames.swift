import SheetBase
import SheetPlatform

extension Schema {
  /// The column that a flag or a command means: by name, by capital letters, or by place as in `@3`.
  /// `width` allows for columns that turned up after the sample.
  package func column(named reference: String, width: Int = 0) throws -> ColumnID {
    let width = max(width, columns.count)
    if let index = columns.firstIndex(where: { $0.name == reference }) { return ColumnID(index) }
    let name = ColumnName.unbracketed(reference.trimmed)
    let loose = name.trimmed.lowercased()
    if let index = columns.firstIndex(where: { $0.name == name })
      ?? columns.firstIndex(where: { $0.name.lowercased() == loose })
    {
      return ColumnID(index)
    }
    if let id = ColumnID(letters: name), id.index < width { return id }
    if name.hasPrefix("@"), let place = Int(name.dropFirst()) {
      guard place >= 1, place <= width else { throw Failure("no column \(name): there are \(width.grouped)") }
      return ColumnID(place - 1)
    }
    let hint = name.nearest(among: columns.map(\.name)).map { "; did you mean '\($0.abridged)'?" } ?? ""
    throw Failure("no column named '\(name.abridged)'\(hint)")
  }
}

/// How a column's name is written where other text surrounds it.
package enum ColumnName {
  /// In brackets, with `]` doubled, unless it is one plain word.
  package static func written(_ name: String) -> String {
    let isWord = name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == "_" || $0 >= 128 }
    let isReserved = ["and", "or", "not", "is", "contains", "empty"].contains(name.lowercased())
    return isWord && !isReserved && !name.isEmpty ? name : "[" + name.replacing("]", with: "]]") + "]"
  }

  /// Splits at each `separator` that is outside brackets.
  package static func split(_ list: String, at separator: Character = ",") -> [String] {
    var parts = [""]
    var rest = list[...]
    while let character = rest.first {
      let isFresh = parts[parts.count - 1].trimmed.isEmpty
      let taken = (isFresh ? bracketed(at: rest) : nil) ?? rest.prefix(1)
      if character == separator { parts.append("") } else { parts[parts.count - 1] += taken }
      rest = rest[taken.endIndex...]
    }
    return parts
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

  static func unbracketed(_ text: String) -> String {
    guard text.first == "[", text.last == "]" else { return text }
    return String(text.dropFirst().dropLast()).replacing("]]", with: "]")
  }
}
