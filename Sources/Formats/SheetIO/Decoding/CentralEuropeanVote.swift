import SheetBase

/// Tells Windows-1250 from Windows-1252 in a text too short for letter frequencies.
///
/// Many bytes are a letter in both, but of different kinds: the Czech `č` stands beside a vowel, and the French `è` of
/// the same byte between consonants. Each such byte votes by its neighbours.
struct CentralEuropeanVote {
  /// č ř ň ć ď, and è ø ò æ ï in the West.
  private static let consonantsOrWesternVowels: [UInt8] = [0xE8, 0xF8, 0xF2, 0xE6, 0xEF]
  /// ě ů, and ì ù, which in the West only end a word.
  private static let innerOrFinalVowels: [UInt8] = [0xEC, 0xF9]
  /// ś ź ť Ś Ź Ť ł Ł ą Ą ż Ż ľ ş ţ ý, which in the West are signs, or very rare inside a word.
  private static let centralOnly: [UInt8] = [
    0x9C, 0x9F, 0x9D, 0x8C, 0x8F, 0x8D, 0xB3, 0xA3, 0xB9, 0xA5, 0xBF, 0xAF, 0xBE, 0xBA, 0xFE, 0xFD,
  ]
  /// à å ñ ã ê, which are common in the West, and rare or else outvoted in the East.
  private static let mostlyWestern: [UInt8] = [0xE0, 0xE5, 0xF1, 0xE3, 0xEA]
  /// á é í ó ú, in both.
  private static let sharedVowels: [UInt8] = [0xE1, 0xE9, 0xED, 0xF3, 0xFA, 0xFD]
  private static let firstAccentedLetter: UInt8 = 0xC0
  private static let ligatureOE: UInt8 = 0x9C

  let sample: Bytes

  var isWon: Bool {
    let votes = sample.indices.map(vote)
    let inFavour = votes.count { $0 > 0 }
    return inFavour >= 2 && inFavour > 2 * votes.count { $0 < 0 }
  }

  /// Positive for the East, negative for the West.
  private func vote(at offset: Int) -> Int {
    guard !sample[offset].isASCII else { return 0 }
    let byte = letter(at: offset)
    let before = letter(at: offset - 1)
    let after = letter(at: offset + 1)
    if byte == Self.ligatureOE, after == "u" || after == "i" { return -1 }
    if Self.centralOnly.contains(byte) { return isLetter(before) && isLetter(after) ? 1 : 0 }
    if Self.innerOrFinalVowels.contains(byte) { return isLetter(after) ? 1 : 0 }
    if Self.mostlyWestern.contains(byte) { return -1 }
    guard Self.consonantsOrWesternVowels.contains(byte) else { return 0 }
    // The French `ière` and `naïve` do have vowels there.
    let isFrench = (byte == 0xE8 && (before == "i" || before == "u")) || byte == 0xEF
    if isFrench { return 0 }
    return isVowel(before) || isVowel(after) ? 1 : -1
  }

  /// In lower case; zero outside the sample.
  private func letter(at offset: Int) -> UInt8 {
    guard sample.indices.contains(offset) else { return 0 }
    let byte = sample[offset]
    return byte >= Self.firstAccentedLetter ? byte | .lowercaseBit : byte.lowercased
  }

  private func isLetter(_ byte: UInt8) -> Bool { byte.isLetter || byte >= Self.firstAccentedLetter }

  private func isVowel(_ byte: UInt8) -> Bool { "aeiou".utf8.contains(byte) || Self.sharedVowels.contains(byte) }
}
