import SheetBase
import SheetTable

/// Taking lists and calls apart where there is no table yet to parse them by.
extension Expression {
  /// The trimmed parts between the commas that are outside quotes, brackets and parentheses.
  package static func split(_ list: String) -> [String] {
    var parts: [String] = []
    var start = list.startIndex
    for mark in marks(in: list) where mark.depth == 0 && list[mark.index] == "," {
      parts.append(String(list[start..<mark.index]).trimmed)
      start = list.index(after: mark.index)
    }
    return parts + [String(list[start...]).trimmed]
  }

  /// The name and what is in the parentheses, if all of `source` is one call such as `mean(a + b)`.
  package static func call(in source: String) -> (name: String, argument: String)? {
    let text = source.trimmed
    let outermost = marks(in: text).filter { $0.depth == 0 }.map(\.index)
    guard outermost.map({ text[$0] }) == ["(", ")"], text.index(after: outermost[1]) == text.endIndex else {
      return nil
    }
    let name = String(text[..<outermost[0]]).trimmed
    guard name.first?.isLetter ?? false, name.allSatisfy({ $0.isLetter || $0.isNumber }) else { return nil }
    return (name, String(text[outermost[0]..<outermost[1]].dropFirst()).trimmed)
  }

  /// The parenthesis, or with `atCommas` also the comma, that ends the item of a list with which `text` starts.
  static func endOfItem(in text: Substring, atCommas: Bool) -> String.Index? {
    var depth = 0
    for index in marks(in: text).map(\.index) {
      if text[index] == "(" { depth += 1 }
      if depth == 0, atCommas || text[index] == ")" { return index }
      if text[index] == ")" { depth -= 1 }
    }
    return nil
  }

  /// The commas and parentheses outside quotes and brackets, each with the number of parentheses around it.
  static func marks<Text: StringProtocol>(in source: Text) -> [(index: String.Index, depth: Int)]
  where Text.SubSequence == Substring {
    var marks: [(index: String.Index, depth: Int)] = []
    var depth = 0
    var rest = source[...]
    var isInWord = false
    while let character = rest.first {
      if character == ")" { depth = max(0, depth - 1) }
      if "(),".contains(character) { marks.append((rest.startIndex, depth)) }
      if character == "(" { depth += 1 }
      // A quote or a bracket in the middle of a name is an ordinary character.
      let taken = (isInWord ? nil : enclosed(at: rest)) ?? rest.prefix(1)
      isInWord = character.isLetter || character.isNumber
      rest = rest[taken.endIndex...]
    }
    return marks
  }

  /// The name in brackets or the text in quotes that `text` starts with. A doubled quote is taken as the end of one
  /// text and the start of another, which comes to the same.
  package static func enclosed(at text: Substring) -> Substring? {
    guard let quote = text.first, quote == "'" || quote == "\"" else { return ColumnName.bracketed(at: text) }
    return text.dropFirst().firstIndex(of: quote).map { text[...$0] }
  }
}
