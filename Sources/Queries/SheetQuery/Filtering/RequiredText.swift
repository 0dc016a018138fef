import CKernels
import SheetBase
import SheetText

/// What every match of a PCRE2 pattern contains. Where in doubt, that is nothing.
struct RequiredText {
  /// A shorter run is in nearly every row, and a longer one rules out no more.
  private static var runLengths: ClosedRange<Int> { 3...16 }

  private(set) var literal: [UInt8] = []
  /// The longest repeat of a class of letters or digits, as in `[A-Z]{6}`.
  private(set) var run: Kernels.Run?

  init(literal: [UInt8]) { self.literal = literal }

  /// Nil for a pattern with a part that it does not follow.
  init?(pattern: [UInt8], foldsCase: Bool) {
    var literals: [[UInt8]] = [[]]
    var rest = pattern[...]
    var depth = 0
    while let byte = rest.popFirst() {
      var plain: UInt8?
      var members: ArraySlice<UInt8> = []
      switch Unicode.Scalar(byte) {
      case "\\":
        guard let escaped = rest.popFirst(), !escaped.isDigit else { return nil }
        if escaped.isLetter {
          // Other escapes, such as `\x41`, may go on into the bytes that follow.
          guard "dwsb".utf8.contains(escaped.lowercased) else { return nil }
          members = [byte, escaped]
        } else {
          plain = escaped
        }
      case "[":
        guard let inside = Self.takeClass(&rest) else { return nil }
        members = inside
      case "(":
        if rest.starts(with: "?:".utf8) {
          rest.removeFirst(2)
        } else if let next = rest.first, next == "?" || next == "*" {
          return nil
        }
        depth += 1
      case ")": depth -= 1
      case "|": if depth == 0 { return nil }
      case "*", "?", "{", "+":
        let mayOmitLast = byte != "+"
        if mayOmitLast { _ = literals[literals.count - 1].popLast() }
        if byte == "{" {
          rest = rest.drop { $0.isDigit || $0 == "," }
          guard rest.popFirst() == UInt8(ascii: "}") else { return nil }
        }
      case ".", "^", "$": break
      default: plain = byte
      }
      if let plain, depth == 0 {
        literals[literals.count - 1].append(foldsCase ? plain.lowercased : plain)
      } else {
        literals.append([])
      }
      if depth == 0, let own = Self.run(of: members, before: rest, foldsCase: foldsCase), own.length > run?.length ?? 0
      {
        run = own
      }
    }
    literal = literals.max { $0.count < $1.count } ?? []
  }

  /// Passes the rest of a class, and gives what is inside. Nil for a kind whose end is hard to be sure of.
  private static func takeClass(_ rest: inout ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
    let inside = rest.prefix { $0 != "]" }
    rest = rest.dropFirst(inside.count + 1)
    // In `[]a]` and `[^]a]` the first bracket is a member, and in `[[:alpha:]]` it ends a name.
    guard !inside.isEmpty, !inside.elementsEqual("^".utf8), !inside.contains(UInt8(ascii: "[")) else { return nil }
    let successors = inside.dropFirst() + [UInt8(ascii: "]")]
    let isPlain = zip(inside, successors).allSatisfy { $0 != "\\" || "dws.-".utf8.contains($1.lowercased) }
    return isPlain ? inside : nil
  }

  /// Nil unless `rest` starts with a count, and all `members` are letters or digits.
  private static func run(of members: ArraySlice<UInt8>, before rest: ArraySlice<UInt8>, foldsCase: Bool) -> Kernels
    .Run?
  {
    guard rest.first == UInt8(ascii: "{") else { return nil }
    let count = rest.dropFirst().prefix { $0 != "}" }
    let isRepeatedAgain = rest.dropFirst(count.count + 2).first.map("*?+{".utf8.contains) ?? false
    let least = Int(String(decoding: count.prefix(while: \.isDigit), as: UTF8.self)) ?? 0
    guard least >= runLengths.lowerBound, count.count(where: { $0 == "," }) < 2, !isRepeatedAgain else { return nil }
    var bytes: [UInt8] = []
    // Other scripts have digits too.
    var takesNonASCII = false
    var left = members
    while let first = left.popFirst() {
      var last = first
      if first == "\\", left.popFirst() == UInt8(ascii: "d") {
        bytes += "09".utf8
        takesNonASCII = true
        continue
      }
      if left.count > 1, left.first == UInt8(ascii: "-") { last = left.dropFirst().first ?? first }
      if last != first { left.removeFirst(2) }
      guard first <= last, (first...last).allSatisfy({ $0.isDigit || $0.isLetter }) else { return nil }
      bytes += [first, last].map { foldsCase ? $0.lowercased : $0 }
    }
    guard let low = bytes.min(), let high = bytes.max() else { return nil }
    let length = UInt8(min(least, runLengths.upperBound))
    return Kernels.Run(low: low, high: high, length: length, folds: foldsCase, takes_non_ascii: takesNonASCII)
  }
}
