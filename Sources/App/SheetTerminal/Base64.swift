import SheetBase

enum Base64 {
  private static let alphabet: [UInt8] = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
  private static let padding: UInt8 = UInt8(ascii: "=")
  private static let bytesInGroup: Int = 3
  private static let lettersInGroup: Int = 4
  private static let bitsInLetter: Int = 6

  static func encoded(_ bytes: [UInt8]) -> String {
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
