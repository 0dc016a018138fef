import SheetBase

/// The test in brackets that chooses a section, as in `[>=100]`.
struct FormatCondition {
  var takesLess: Bool = false
  var takesEqual: Bool = false
  var takesGreater: Bool = false
  var operand: Double = 0

  func accepts(_ value: Double) -> Bool {
    if value < operand { return takesLess }
    if value > operand { return takesGreater }
    return takesEqual
  }

  var takesNoPositive: Bool { !takesGreater && operand <= 0 }
  var takesEveryPositive: Bool { takesGreater && operand <= 0 }
}

extension FormatCondition {
  init?(_ text: Bytes) {
    let signs = text.prefix { $0 == "<" || $0 == "=" || $0 == ">" }
    guard !signs.isEmpty, let operand = DecimalDigits(text.part(from: signs.count).trimmed) else { return nil }
    self.init(
      takesLess: signs.contains { $0 == "<" }, takesEqual: signs.contains { $0 == "=" },
      takesGreater: signs.contains { $0 == ">" }, operand: operand.double)
  }
}
