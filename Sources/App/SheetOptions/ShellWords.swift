import SheetBase
import SheetPlatform

package enum ShellWords {
  private static let harmlessPunctuation: String = "-_./:,@%+="
  private static let octalEscapeDigits: Int = 3

  /// One line that any POSIX shell reads back as these words.
  package static func line(_ words: [String]) -> String { words.map(quoted).joined(separator: " ") }

  static func quoted(_ word: String) -> String {
    if isPlain(word) { return word }
    // A control character must not be pasted into a terminal as itself.
    return word.unicodeScalars.contains(where: isControl) ? dollarQuoted(word) : singleQuoted(word)
  }

  private static func isPlain(_ word: String) -> Bool {
    // zsh expands a word that starts with `=`.
    guard let first = word.utf8.first, first != "=" else { return false }
    return word.utf8.allSatisfy { $0.isLetter || $0.isDigit || harmlessPunctuation.utf8.contains($0) }
  }

  /// Or a byte of a name that is not UTF-8, which has to be escaped as well.
  static func isControl(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.generalCategory == .control || scalar.escapedByte != nil
  }

  private static func singleQuoted(_ word: String) -> String {
    let pieces = word.unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }
    return "'" + pieces.joined() + "'"
  }

  static func dollarQuoted(_ word: String) -> String {
    let pieces = word.unicodeScalars.map { scalar in
      let needsEscape = isControl(scalar) || scalar == "'" || scalar == "\\"
      return needsEscape ? String(scalar).systemBytes.map(octalEscape).joined() : String(scalar)
    }
    return "$'" + pieces.joined() + "'"
  }

  /// The reverse of `dollarQuoted`, which also takes `\n`, `\t` and `\r`. Nil for a word in any other form.
  static func dollarUnquoted(_ word: String) -> String? {
    let opening = "$'".utf8
    guard word.utf8.starts(with: opening), word.utf8.dropFirst(opening.count).last == "'" else { return nil }
    var rest = Array(word.utf8).dropFirst(opening.count).dropLast()
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() { bytes.append(byte == "\\" ? takeEscape(from: &rest) : byte) }
    return String(systemBytes: bytes)
  }

  private static func takeEscape(from rest: inout ArraySlice<UInt8>) -> UInt8 {
    let digits = rest.prefix(octalEscapeDigits).prefix(while: \.isDigit)
    if let byte = UInt8(String(decoding: digits, as: UTF8.self), radix: 8) {
      rest.removeFirst(digits.count)
      return byte
    }
    let letter = rest.popFirst() ?? UInt8(ascii: "\\")
    let controls: [Unicode.Scalar: Unicode.Scalar] = ["n": "\n", "t": "\t", "r": "\r"]
    return controls[Unicode.Scalar(letter)].map(UInt8.init(ascii:)) ?? letter
  }

  private static func octalEscape(_ byte: UInt8) -> String {
    let digits = String(byte, radix: 8)
    return "\\" + String(repeating: "0", count: octalEscapeDigits - digits.count) + digits
  }
}
