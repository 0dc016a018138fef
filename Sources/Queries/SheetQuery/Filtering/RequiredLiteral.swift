import SheetBase

/// Finds text that every match of a PCRE2 pattern contains. Where in doubt, it finds none.
enum RequiredLiteral {
  static func of(_ pattern: [UInt8]) -> [UInt8] {
    var (runs, rest) = ([[UInt8]()], pattern[...])
    var depth = 0
    while let byte = rest.popFirst() {
      var plain: UInt8?
      switch Unicode.Scalar(byte) {
      case "\\":
        guard let next = rest.popFirst(), !next.isDigit, !next.isLetter || "dwsb".utf8.contains(next.lowercased) else {
          return []
        }
        if !next.isLetter { plain = next }
      case "[": guard skipClass(&rest) else { return [] }
      case "(":
        if rest.starts(with: "?:".utf8) {
          rest.removeFirst(2)
        } else if rest.first == 63 || rest.first == 42 {
          return []
        }
        depth += 1
      case ")": depth -= 1
      case "|": if depth == 0 { return [] }
      case "*", "?", "{", "+":
        if byte != "+" { _ = runs[runs.count - 1].popLast() }
        if byte == "{" {
          rest = rest.drop { $0.isDigit || $0 == "," }
          guard rest.popFirst() == 125 else { return [] }
        }
      case ".", "^", "$": break
      default: plain = byte
      }
      if let plain, depth == 0 { runs[runs.count - 1].append(plain) } else { runs.append([]) }
    }
    return runs.max { $0.count < $1.count } ?? []
  }

  /// Passes the rest of a class, unless it is of a kind whose end is hard to be sure of.
  private static func skipClass(_ rest: inout ArraySlice<UInt8>) -> Bool {
    let inside = rest.prefix { $0 != "]" }
    let escapes = zip(inside, inside.dropFirst() + [93]).filter { $0.0 == "\\" }.map(\.1.lowercased)
    rest = rest.dropFirst(inside.count + 1)
    return !inside.isEmpty && inside != [94] && !inside.contains(91) && escapes.allSatisfy("dws.-".utf8.contains)
  }
}
