import SheetBase

/// The encoding of HTML or XML: the user's choice, a byte-order mark, what the document declares, or else a guess.
package struct MarkupEncoding: Sendable {
  private static let sampleSize: Int = 64 << 10

  /// Labels that documents use for a wider encoding than they name, or that iconv does not know.
  private static let meanings: [String: String] = [
    "iso-8859-1": EncodingGuess.western, "latin1": EncodingGuess.western, "us-ascii": EncodingGuess.western,
    "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "shift-jis": "cp932", "x-sjis": "cp932",
    "euc-kr": "cp949", "ks_c_5601-1987": "cp949", "iso-8859-9": "windows-1254", "iso-8859-8-i": "iso-8859-8",
  ]

  package let name: String
  /// The length of the byte-order mark.
  package let markLength: Int
  package let notices: [Notice]

  /// `text` is the document or its start, and `declared` the label that it has for itself.
  package init(_ text: Bytes, given: String?, declared: String?) {
    var guess = EncodingGuess(text.part(0, min(text.count, Self.sampleSize)), given: given)
    if given == nil, guess.markLength == 0, !guess.isWide {
      // Style sheets and scripts may fill many a sample before any text.
      let foreign = text.firstIndex { !$0.isASCII } ?? 0
      let start = text[..<foreign].suffix(Self.sampleSize / 2).startIndex
      let sample = text.part(start, min(text.count, start + Self.sampleSize))
      guess = EncodingGuess(sample, given: declared.flatMap(Self.codePage))
    }
    name = guess.name
    markLength = guess.markLength
    notices = guess.notices
  }

  /// Nil for a label of Unicode, which the bytes themselves prove or disprove, and for an unknown one.
  private static func codePage(labelled label: String) -> String? {
    let name = meanings[label.lowercased()] ?? label.lowercased()
    let isUnicode = ["utf", "ucs", "unicode"].contains(where: name.hasPrefix)
    guard !name.isEmpty, !isUnicode, (try? Transcoder(from: name)) != nil else { return nil }
    return name
  }

  /// What follows `key` and an equals sign, as in `charset=utf-8` or `encoding="utf-8"`.
  package static func label(after key: String, in tag: Bytes) -> String? {
    guard let start = tag.position(ofCaseless: key) else { return nil }
    let rest = tag.dropFirst(start + key.utf8.count).drop { $0.isBlank || $0 == "=" || $0 == "\"" || $0 == "'" }
    return String(decoding: rest.prefix { $0.isLetter || $0.isDigit || $0 == "-" || $0 == "_" }, as: UTF8.self)
  }
}
