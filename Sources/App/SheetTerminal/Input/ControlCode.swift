/// The ASCII control codes that have a meaning in a terminal's input.
enum ControlCode {
  static let bell: UInt8 = 0x07
  static let escape: UInt8 = 0x1B
  static let delete: UInt8 = 0x7F

  static func includes(_ byte: UInt8) -> Bool { byte < UInt8(ascii: " ") || byte == delete }
}
