import CUchardet
import SheetBase
import SheetText

/// The encoding of a sample, by its byte-order mark, its zeros, its being valid UTF-8, or else uchardet.
package struct EncodingGuess: Sendable {
  package var name: String
  /// The length of the byte-order mark.
  package var markLength: Int = 0
  /// Whether the name rests on letter frequencies, and so may be wrong.
  package var isStatistical: Bool = false

  package static let utf8: String = "utf-8"
  package static let western: String = "windows-1252"

  private static let marks: [(bytes: [UInt8], name: String)] = [
    ([0xEF, 0xBB, 0xBF], utf8), ([0xFF, 0xFE, 0, 0], "utf-32le"), ([0, 0, 0xFE, 0xFF], "utf-32be"),
    ([0xFF, 0xFE], "utf-16le"), ([0xFE, 0xFF], "utf-16be"),
  ]

  /// A `given` name wins, but a mark that belongs to it is still skipped.
  package init(_ sample: Bytes, given: String?) {
    let plain = { (name: String) in name.lowercased().filter { $0 != "-" && $0 != "_" } }
    let mark = Self.marks.first { sample.starts(with: $0.bytes) && plain($0.name).hasPrefix(plain(given ?? "")) }
    if let mark {
      (name, markLength) = (mark.name, mark.bytes.count)
    } else if let given {
      name = plain(given) == "utf8" ? Self.utf8 : given
    } else if let wide = Self.wideEncoding(of: sample) {
      name = wide
    } else {
      isStatistical = !Self.isMostlyUTF8(sample)
      name = isStatistical ? Self.codePage(of: sample) : Self.utf8
    }
  }

  /// Whether zero bytes are part of its ordinary text.
  package var isWide: Bool { name.hasPrefix("utf-16") || name.hasPrefix("utf-32") }

  /// True too where a few foreign bytes have strayed into UTF-8, or the sample cuts a character.
  package static func isMostlyUTF8(_ sample: Bytes) -> Bool {
    if Kernels.best.isUTF8(sample) { return true }
    var (index, good, bad) = (0, 0, 0)
    while index < sample.count {
      let length = sample.scalar(at: index)?.length
      let isCut =
        length == nil && sample[index] >= 0xC2 && sample.count - index < 4
        && sample[(index + 1)...].allSatisfy { $0 & 0xC0 == 0x80 }
      if isCut { break }
      if length == nil { bad += 1 } else if length != 1 { good += 1 }
      index += length ?? 1
    }
    return bad * 2 <= good
  }

  /// For bytes that are not UTF-8.
  package static func codePage(of sample: Bytes) -> String {
    let foreign = sample.indices.filter { sample[$0] >= 128 }
    let paired = foreign.count { $0 + 1 < sample.count && sample[$0 + 1] >= 128 || $0 > 0 && sample[$0 - 1] >= 128 }
    let lines = sample.split(whereSeparator: \.isLineEnd).filter { $0.contains { $0 >= 128 } }
    let answer = detect(Array(lines.joined(separator: [10]))).lowercased()
    // ISO 8859 has only control characters there.
    let isWindows = answer == "iso-8859-2" && foreign.contains { sample[$0] < 0xA0 }
    let name = isWindows ? "windows-1250" : supersets[answer] ?? answer
    if let telltales = latinTelltales[name] {
      // A few names are too little for uchardet to tell the Latin code pages apart.
      let inWords = foreign.filter {
        $0 > 0 && sample[$0 - 1].isLetter || $0 + 1 < sample.count && sample[$0 + 1].isLetter
      }
      return inWords.contains { telltales.contains(sample[$0]) } ? name : western
    }
    // Other scripts have whole words of foreign bytes; accents come singly.
    guard paired * 2 > foreign.count else { return western }
    let isOtherScript = !name.isEmpty && name != utf8 && !otherLatinPages.contains(name)
    if isOtherScript, (try? Transcoder(from: name)) != nil { return name }
    return foreign.count < 8 ? western : ["cp932", "gb18030"].first { decodes(sample, as: $0) } ?? western
  }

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

  private static func detect(_ bytes: [UInt8]) -> String {
    guard let detector = uchardet_new() else { return "" }
    defer { uchardet_delete(detector) }
    _ = bytes.map { CChar(truncatingIfNeeded: $0) }.withUnsafeBufferPointer {
      uchardet_handle_data(detector, $0.baseAddress, $0.count)
    }
    uchardet_data_end(detector)
    return uchardet_get_charset(detector).map { String(cString: $0) } ?? ""
  }

  private static func decodes(_ sample: Bytes, as name: String) -> Bool {
    guard let transcoder = try? Transcoder(from: name) else { return false }
    var hasHalfWidthKana = false
    // Almost any bytes pass as half-width katakana, so they speak against Japanese.
    try? transcoder.convert(sample) { text in
      hasHalfWidthKana =
        hasHalfWidthKana || zip(text, text.dropFirst()).contains { $0 == 0xEF && ($1 == 0xBD || $1 == 0xBE) }
    }
    return transcoder.replacements == 0 && !(hasHalfWidthKana && name == "cp932")
  }

  /// Without a mark, UTF-16 shows by a zero beside each delimiter and line end, always on the same side.
  private static func wideEncoding(of sample: Bytes) -> String? {
    let units = min(sample.count, 4096) / 2
    guard units >= 2, sample.position(of: 0) != nil else { return nil }
    for (low, order) in [(0, "le"), (1, "be")] {
      let isPlain = { (unit: Int) in sample[unit * 2 + 1 - low] == 0 && (9..<127).contains(sample[unit * 2 + low]) }
      let plain = (0..<units).count(where: isPlain)
      let zeros = (0..<units).count { sample[$0 * 2] == 0 && sample[$0 * 2 + 1] == 0 }
      let opposite = (0..<units).count { sample[$0 * 2 + low] == 0 }
      if plain * 6 >= units, opposite * 8 <= plain { return "utf-16" + order }
      if plain * 4 >= units, zeros * 2 >= units - 1, zeros * 2 <= units + 1 { return "utf-32" + order }
    }
    return nil
  }
}
