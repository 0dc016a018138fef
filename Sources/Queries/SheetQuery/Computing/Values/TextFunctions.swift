import SheetBase

/// What the functions of text do to one value.
extension Buffer where Element == UInt8 {
  func append(lowercased text: Bytes) {
    guard text.isASCII else { return append(text.string.lowercased()) }
    for byte in text { append(byte.lowercased) }
  }

  func append(uppercased text: Bytes) {
    guard text.isASCII else { return append(text.string.uppercased()) }
    let distance = UInt8(ascii: "a") - UInt8(ascii: "A")
    for byte in text { append(byte.isLetter ? byte.lowercased - distance : byte) }
  }

  func append(_ text: Bytes, replacing old: Bytes, with new: Bytes) throws {
    var copied = 0
    var searched = 0
    while let first = old.first, let found = text.position(of: first, from: searched) {
      searched = found + 1
      guard text.part(found, min(found + old.count, text.count)).equals(old) else { continue }
      append(text.part(copied, found))
      append(new)
      try TextArena.checkLength(count)
      copied = found + old.count
      searched = copied
    }
    append(text.part(from: copied))
  }
}

extension Bytes {
  /// As a reader would count them: a letter with its accents is one.
  var characterCount: Int { isASCII ? count : string.count }
}
