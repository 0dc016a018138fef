import CUchardet
import SheetBase

extension EncodingGuess {
  /// Files are mostly written in Windows's extension of the standard that uchardet names.
  private static let supersets: [String: String] = [
    "shift_jis": "cp932", "euc-kr": "cp949", "uhc": "cp949", "big5": "cp950", "gb2312": "gb18030", "tis-620": "cp874",
    "iso-8859-9": "windows-1254", "iso-8859-13": "windows-1257", "iso-8859-8": "windows-1255", "iso-8859-11": "cp874",
    "iso-8859-1": western, "iso-8859-15": western, "": western, utf8: western,
  ]

  /// What uchardet makes of bytes that are not UTF-8.
  package static func codePage(of sample: Bytes) -> String {
    guard let detector = uchardet_new() else { return western }
    defer { uchardet_delete(detector) }
    sample.withMemoryRebound(to: CChar.self) { _ = uchardet_handle_data(detector, $0.baseAddress, $0.count) }
    uchardet_data_end(detector)
    let name = uchardet_get_charset(detector).map { String(cString: $0).lowercased() } ?? ""
    return supersets[name] ?? name
  }
}
