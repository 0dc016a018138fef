import SheetBase

extension Bytes {
  /// Whether it has a zero before its digits, as `007` and `05.50` have, which a number would lose. It is trimmed.
  package var hasLeadingZero: Bool {
    guard let first else { return false }
    let digits = part(from: first.isPlusOrMinus ? 1 : 0)
    return digits.count > 1 && digits[0] == "0" && digits[1].isDigit && digits.position(of: UInt8(ascii: ":")) == nil
  }

  /// Whether its digits name something, as those of `007` and `+4712345678` do. It is trimmed.
  /// Two digits are more likely a month or an hour, and a few after a plus an increase.
  @inlinable @inline(__always) package var isCode: Bool {
    let shortestPhoneNumber = 9
    guard count > 2 else { return false }
    let startsAsCode = self[0] == "0" || (self[0] == "+" && count >= shortestPhoneNumber)
    return startsAsCode && dropFirst().allSatisfy(\.isDigit)
  }

  /// The `112` of `112 (3m ago)`. Nil where it does not end in words in brackets.
  package var beforeRemark: Bytes? {
    guard last == ")", let open = position(of: UInt8(ascii: "(")), open > 1, self[open - 1] == " " else { return nil }
    return part(from: open).contains(where: \.isLetter) ? part(0, open - 1) : nil
  }
}
