import CUchardet
import SheetBase

extension EncodingGuess {
  /// Files are mostly written in Windows's extension of the standard that uchardet names.
  private static let supersets: [String: String] = [
    "shift_jis": "cp932", "euc-kr": "cp949", "uhc": "cp949", "big5": "cp950", "gb2312": "gb18030", "tis-620": "cp874",
    "iso-8859-9": "windows-1254", "iso-8859-13": "windows-1257", "iso-8859-8": "windows-1255", "iso-8859-11": "cp874",
  ]
  /// What it answers for a few Western names is right far more seldom than `western` is.
  private static let rarePages: Set<String> = [
    "", utf8, "iso-8859-1", "iso-8859-3", "iso-8859-4", "iso-8859-10", "iso-8859-15", "iso-8859-16", "ibm852", "ibm865",
    "mac-centraleurope", "viscii",
  ]
  /// ISO 8859 has only control characters here, where Windows has letters.
  private static let isoControls: Range<UInt8> = 0x80..<0xA0

  /// What uchardet makes of bytes that are not UTF-8.
  package static func codePage(of sample: Bytes) -> String {
    guard let detector = uchardet_new() else { return western }
    defer { uchardet_delete(detector) }
    sample.withMemoryRebound(to: CChar.self) { _ = uchardet_handle_data(detector, $0.baseAddress, $0.count) }
    uchardet_data_end(detector)
    let name = uchardet_get_charset(detector).map { String(cString: $0).lowercased() } ?? ""
    if name == "iso-8859-2", sample.contains(where: isoControls.contains) { return "windows-1250" }
    return rarePages.contains(name) ? western : supersets[name] ?? name
  }
}
