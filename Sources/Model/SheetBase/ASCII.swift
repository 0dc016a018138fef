extension UInt8 {
  @inlinable package static var tab: UInt8 { UInt8(ascii: "\t") }
  @inlinable package static var lineFeed: UInt8 { UInt8(ascii: "\n") }
  @inlinable package static var carriageReturn: UInt8 { UInt8(ascii: "\r") }
  @inlinable package static var space: UInt8 { UInt8(ascii: " ") }
  @inlinable package static var doubleQuote: UInt8 { UInt8(ascii: "\"") }

  /// Set in a small letter, and clear in its capital.
  @inlinable package static var lowercaseBit: UInt8 { 0x20 }

  /// The character for a value from 0 to 9.
  @inlinable @inline(__always) package init(digit value: UInt8) { self = UInt8(ascii: "0") &+ value }

  /// From 0 to 9 for a digit, and higher for any other byte.
  @inlinable @inline(__always) package var digitValue: UInt8 { self &- UInt8(ascii: "0") }

  @inlinable package var isASCII: Bool { self < 0x80 }
  @inlinable package var isPrintableASCII: Bool { isBetween(" ", and: "~") }
  @inlinable package var isDigit: Bool { isBetween("0", and: "9") }
  @inlinable package var isLetter: Bool { (self | .lowercaseBit).isBetween("a", and: "z") }
  @inlinable package var isCapital: Bool { isBetween("A", and: "Z") }
  @inlinable package var isPlusOrMinus: Bool { self == "+" || self == "-" }
  @inlinable package var isBlank: Bool { self == .space || isBetween("\t", and: "\r") }
  @inlinable package var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
  @inlinable package var lowercased: UInt8 { isCapital ? self | .lowercaseBit : self }

  /// One comparison is enough, since a byte below `first` wraps round to a high one.
  @inlinable @inline(__always) func isBetween(_ first: Unicode.Scalar, and last: Unicode.Scalar) -> Bool {
    self &- UInt8(ascii: first) <= UInt8(ascii: last) &- UInt8(ascii: first)
  }

  @inlinable @inline(__always) package static func == (byte: UInt8, scalar: Unicode.Scalar) -> Bool {
    UInt32(byte) == scalar.value
  }

  @inlinable @inline(__always) package static func != (byte: UInt8, scalar: Unicode.Scalar) -> Bool {
    UInt32(byte) != scalar.value
  }
}

extension Optional where Wrapped == UInt8 {
  @inlinable package static func == (byte: UInt8?, character: Unicode.Scalar) -> Bool {
    byte.map(UInt32.init) == character.value
  }
  @inlinable package static func != (byte: UInt8?, character: Unicode.Scalar) -> Bool { !(byte == character) }
}
