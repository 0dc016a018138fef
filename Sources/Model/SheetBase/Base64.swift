package enum Base64 {
  private static let alphabet: [UInt8] = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
  private static let padding: UInt8 = UInt8(ascii: "=")
  private static let bytesInGroup: Int = 3
  private static let lettersInGroup: Int = 4
  private static let bitsInLetter: Int = 6

  /// Nil where it has a letter that does not belong.
  package static func decoded(_ text: String) -> [UInt8]? {
    var bytes: [UInt8] = []
    var group = 0
    var bitCount = 0
    for letter in text.utf8.prefix(while: { $0 != padding }) {
      guard let value = alphabet.firstIndex(of: letter) else { return nil }
      group = (group << bitsInLetter | value) & 0xFFFF
      bitCount += bitsInLetter
      guard bitCount >= UInt8.bitWidth else { continue }
      bitCount -= UInt8.bitWidth
      bytes.append(UInt8(truncatingIfNeeded: group >> bitCount))
    }
    return bytes
  }

  package static func encoded(_ bytes: [UInt8]) -> String {
    var letters: [UInt8] = []
    for start in stride(from: 0, to: bytes.count, by: bytesInGroup) {
      var group = 0
      for index in start..<start + bytesInGroup {
        group = group << UInt8.bitWidth | Int(bytes[ifPresent: index] ?? 0)
      }
      let lettersNeeded = bytes.count - start + 1
      for index in 0..<lettersInGroup {
        let shift = (lettersInGroup - 1 - index) * bitsInLetter
        let letter = alphabet[(group >> shift) % alphabet.count]
        letters.append(index < lettersNeeded ? letter : padding)
      }
    }
    return String(decoding: letters, as: UTF8.self)
  }
}
