import CUchardet
import SheetBase

/// The encoding of a sample that is not Unicode: uchardet's answer, checked against the mistakes that it makes.
struct CodePageGuess {
  private static let western: String = EncodingGuess.western
  private static let japanese: String = "cp932"
  private static let chinese: String = "gb18030"
  /// Fewer bytes than this are too likely to pass as Japanese or Chinese by chance.
  private static let leastEastAsianBytes: Int = 8
  /// ISO 8859 has only control characters here, where the Windows code pages have letters.
  private static let isoControls: Range<UInt8> = 0x80..<0xA0
  /// How the half-width katakana, and their neighbours from U+FF40 to U+FFBF, start in UTF-8.
  private static let halfWidthKanaStarts: [(UInt8, UInt8)] = [(0xEF, 0xBD), (0xEF, 0xBE)]

  /// Windows writes its own extensions of the standard encodings.
  private static let supersets: [String: String] = [
    "shift_jis": "cp932", "euc-kr": "cp949", "uhc": "cp949", "big5": "cp950", "gb2312": "gb18030", "tis-620": "cp874",
    "iso-8859-9": "windows-1254", "iso-8859-13": "windows-1257", "iso-8859-8": "windows-1255", "iso-8859-11": "cp874",
    "mac-cyrillic": "windows-1251",
  ]

  private static let otherLatinPages: [String] = [
    western, "iso-8859-1", "iso-8859-3", "iso-8859-4", "iso-8859-10", "iso-8859-15", "iso-8859-16", "ibm852", "ibm865",
    "mac-centraleurope", "viscii", "windows-1258",
  ]

  /// Bytes that are common letters in each code page, and rare inside Western words.
  private static let latinTelltales: [String: [UInt8]] = [
    "windows-1250": [
      0x8C, 0x8D, 0x8F, 0x9A, 0x9D, 0x9E, 0x9F, 0xA3, 0xA5, 0xAF, 0xB3, 0xB9, 0xBE, 0xBF, 0xFB, 0xFD, 0xFE,
    ],
    "iso-8859-2": [0xA1, 0xA3, 0xA6, 0xA9, 0xAF, 0xB1, 0xB3, 0xB6, 0xB9, 0xBC, 0xBE, 0xBF, 0xFB, 0xFD, 0xFE],
    "windows-1254": [0xD0, 0xDD, 0xDE, 0xF0, 0xFD, 0xFE], "windows-1257": [0xD0, 0xDE, 0xF0, 0xFB, 0xFE],
  ]

  private let sample: Bytes
  /// The offsets of the bytes that are not ASCII.
  private let foreignOffsets: [Int]

  init(_ sample: Bytes) {
    self.sample = sample
    foreignOffsets = sample.indices.filter { Self.isForeign(sample[$0]) }
  }

  var name: String {
    let guessed = nameByFrequencies
    return guessed == Self.western && CentralEuropeanVote(sample: sample).isWon ? "windows-1250" : guessed
  }

  private var nameByFrequencies: String {
    let detected = detectedName
    // A few names are too little for uchardet to tell the Latin code pages apart.
    if let telltales = Self.latinTelltales[detected] { return hasInWords(anyOf: telltales) ? detected : Self.western }
    guard hasForeignWords else { return Self.western }
    let isLatinOrUnknown = detected.isEmpty || detected == EncodingGuess.utf8 || Self.otherLatinPages.contains(detected)
    if !isLatinOrUnknown, (try? Transcoder(from: detected)) != nil { return detected }
    guard foreignOffsets.count >= Self.leastEastAsianBytes else { return Self.western }
    return [Self.japanese, Self.chinese].first(where: decodesCleanly) ?? Self.western
  }

  private var detectedName: String {
    let foreignLines = sample.split(whereSeparator: \.isLineEnd).filter { $0.contains(where: Self.isForeign) }
    let answer = Self.askUchardet(about: Array(foreignLines.joined(separator: [.lineFeed]))).lowercased()
    if answer == "iso-8859-2", sample.contains(where: Self.isoControls.contains) { return "windows-1250" }
    return Self.supersets[answer] ?? answer
  }

  /// Other scripts have whole words of foreign bytes; accents come singly.
  private var hasForeignWords: Bool {
    let paired = foreignOffsets.count { hasNeighbour(at: $0, where: Self.isForeign) }
    return paired * 2 > foreignOffsets.count
  }

  private func hasInWords(anyOf bytes: [UInt8]) -> Bool {
    foreignOffsets.contains { bytes.contains(sample[$0]) && hasNeighbour(at: $0, where: \.isLetter) }
  }

  private func hasNeighbour(at offset: Int, where matches: (UInt8) -> Bool) -> Bool {
    if offset > 0, matches(sample[offset - 1]) { return true }
    return offset + 1 < sample.count && matches(sample[offset + 1])
  }

  private func decodesCleanly(as name: String) -> Bool {
    guard let transcoder = try? Transcoder(from: name) else { return false }
    var hasHalfWidthKana = false
    try? transcoder.convert(sample) { text in
      hasHalfWidthKana = hasHalfWidthKana || Self.containsHalfWidthKana(text)
    }
    // Almost any bytes pass as half-width katakana, so they speak against Japanese.
    if name == Self.japanese, hasHalfWidthKana { return false }
    return transcoder.replacements == 0
  }

  private static func containsHalfWidthKana(_ text: Bytes) -> Bool {
    zip(text, text.dropFirst()).contains { pair in halfWidthKanaStarts.contains { $0 == pair } }
  }

  private static func isForeign(_ byte: UInt8) -> Bool { !UTF8.isASCII(byte) }

  /// Empty where it has no answer.
  private static func askUchardet(about bytes: [UInt8]) -> String {
    guard let detector = uchardet_new() else { return "" }
    defer { uchardet_delete(detector) }
    let characters = bytes.map { CChar(truncatingIfNeeded: $0) }
    uchardet_handle_data(detector, characters, characters.count)
    uchardet_data_end(detector)
    guard let answer = uchardet_get_charset(detector) else { return "" }
    return String(cString: answer)
  }
}
