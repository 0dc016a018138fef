import SheetBase

extension Bytes {
  /// Whether it is digits with a leading zero, as `007` is, which a number would lose. It is trimmed.
  package var isCode: Bool {
    guard let first else { return false }
    let digits = part(from: first.isPlusOrMinus ? 1 : 0)
    return digits.count > 1 && digits[0] == "0" && digits[1].isDigit && digits.position(of: UInt8(ascii: ":")) == nil
  }
}
