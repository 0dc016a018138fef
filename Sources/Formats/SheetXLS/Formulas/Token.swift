/// The kinds of the tokens of a formula that are not operators between two operands.
enum Token: Int {
  case sharedFormula = 0x01
  case plus = 0x12
  case minus = 0x13
  case percent = 0x14
  case parentheses = 0x15
  case missingArgument = 0x16
  case text = 0x17
  case table = 0x18
  case attribute = 0x19
  case error = 0x1C
  case boolean = 0x1D
  case integer = 0x1E
  case number = 0x1F
  case array = 0x20
  case fixedCall = 0x21
  case variableCall = 0x22
  case name = 0x23
  case cell = 0x24
  case area = 0x25
  case cachedAreas = 0x26
  case cachedError = 0x27
  case uncachedAreas = 0x28
  case computedAreas = 0x29
  case lostCell = 0x2A
  case lostArea = 0x2B
  case relativeCell = 0x2C
  case relativeArea = 0x2D
  case linkedName = 0x39
  case sheetCell = 0x3A
  case sheetArea = 0x3B
  case lostSheetCell = 0x3C
  case lostSheetArea = 0x3D

  /// From `array` on, each kind has three codes, for use as a reference, a value or an array. They read alike.
  init?(code: Int) {
    let hasClass = code.bits(5...6) != 0 && !code.bit(7)
    self.init(rawValue: hasClass ? Token.array.rawValue + code.bits(0...4) : code)
  }
}
