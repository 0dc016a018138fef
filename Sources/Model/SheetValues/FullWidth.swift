import SheetBase

/// The wide forms of ASCII that East Asian text uses, as in `１２０`.
enum FullWidth {
  private static let forms: ClosedRange<UInt32> = 0xFF01...0xFF5E
  private static let distanceFromASCII: UInt32 = 0xFEE0

  static func hasDigit(_ text: Bytes) -> Bool {
    // The digits are EF BC 90 to EF BC 99.
    guard text.position(of: 0xEF) != nil else { return false }
    return text.indices.dropLast(2).contains {
      text[$0] == 0xEF && text[$0 + 1] == 0xBC && (0x90...0x99).contains(text[$0 + 2])
    }
  }

  static func narrowed(_ text: Bytes) -> [UInt8] {
    text.string.unicodeScalars.flatMap { scalar in
      forms.contains(scalar.value) ? [UInt8(scalar.value - distanceFromASCII)] : Array(scalar.utf8)
    }
  }
}

extension Bytes {
  /// Whether it might be a number or a date.
  package var hasDigit: Bool { contains(where: \.isDigit) || FullWidth.hasDigit(self) }
}
