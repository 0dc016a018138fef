import SheetBase

/// Finds text that every match of a PCRE2 pattern contains. Where in doubt, it finds none.
enum RequiredLiteral {
  static func of(_ pattern: [UInt8]) -> [UInt8] {
    var runs: [[UInt8]] = [[]]
    var rest = pattern[...]
    var depth = 0
    while let byte = rest.popFirst() {
      var plain: UInt8?
      switch Unicode.Scalar(byte) {
      case "\\":
        guard let escaped = rest.popFirst(), !escaped.isDigit else { return [] }
        if escaped.isLetter {
          // Other escapes, such as `\x41`, may go on into the bytes that follow.
          guard "dwsb".utf8.contains(escaped.lowercased) else { return [] }
        } else {
          plain = escaped
        }
      case "[": guard skipClass(&rest) else { return [] }
      case "(":
        if rest.starts(with: "?:".utf8) {
          rest.removeFirst(2)
        } else if let next = rest.first, next == "?" || next == "*" {
          return []
        }
        depth += 1
      case ")": depth -= 1
      case "|": if depth == 0 { return [] }
      case "*", "?", "{", "+":
        let mayOmitLast = byte != "+"
        if mayOmitLast { _ = runs[runs.count - 1].popLast() }
        if byte == "{" {
          rest = rest.drop { $0.isDigit || $0 == "," }
          guard rest.popFirst() == UInt8(ascii: "}") else { return [] }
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
    rest = rest.dropFirst(inside.count + 1)
    // In `[]a]` and `[^]a]` the first bracket is a member, and in `[[:alpha:]]` it ends a name.
    guard !inside.isEmpty, !inside.elementsEqual("^".utf8), !inside.contains(UInt8(ascii: "[")) else { return false }
    let successors = inside.dropFirst() + [UInt8(ascii: "]")]
    return zip(inside, successors).allSatisfy { byte, next in byte != "\\" || "dws.-".utf8.contains(next.lowercased) }
  }
}
