import SheetBase

/// Spells one formula in A1 notation. Any token that it does not know makes it throw, so no text is ever a guess.
struct FormulaDecoder {
  /// What all formulas of a sheet are read by.
  struct Context {
    let version: Version
    let names: NameTable
    let sheet: Int
    let decoder: TextDecoder
  }

  private enum AttributeBit {
    static let jumpTable: Int = 2
    static let sum: Int = 4
  }

  private let context: Context
  private let place: Place
  private let isShared: Bool
  private var tokens: Fields
  private var constants: ConstantReader
  private var stack: OperandStack = OperandStack()

  static func text(of formula: StoredFormula, at place: Place, in context: Context) -> String? {
    var decoder = FormulaDecoder(
      context: context, place: place, isShared: formula.isShared, tokens: Fields(formula.tokens),
      constants: ConstantReader(extras: formula.extras, version: context.version, decoder: context.decoder))
    return try? decoder.readAll()
  }

  private var isBIFF8: Bool { context.version >= .biff8 }

  private mutating func readAll() throws -> String {
    while !tokens.rest.isEmpty {
      let code = try tokens.byte()
      if let operation = OperandStack.operators[code] {
        try stack.apply(operation)
      } else if let token = Token(code: code) {
        try read(token)
      } else {
        throw Fields.Malformed()
      }
    }
    return try stack.result()
  }

  private mutating func read(_ token: Token) throws {
    let cacheSize = 6
    switch token {
    case .plus: try stack.apply(sign: "+")
    case .minus: try stack.apply(sign: "-")
    case .percent: try stack.applyPercent()
    case .parentheses: try stack.push("(" + stack.pop() + ")")
    case .attribute: try readAttribute()
    case .fixedCall, .variableCall: try readCall(statesCount: token == .variableCall)
    // These only announce the tokens that follow.
    case .cachedAreas:
      try tokens.skip(cacheSize)
      try constants.skipCachedAreas()
    case .cachedError, .uncachedAreas: try tokens.skip(cacheSize)
    case .computedAreas: _ = try tokens.word()
    default:
      let text = try operand(token)
      try stack.push(text, binding: text.utf8.first == "-" ? .sign : .whole)
    }
  }

  private mutating func operand(_ token: Token) throws -> String {
    switch token {
    case .missingArgument: return ""
    case .text where context.version == .biff12:
      return ConstantReader.spelling(of: try tokens.wideString(count: tokens.word()))
    case .text: return ConstantReader.spelling(of: try context.decoder.string(.byte, from: &tokens))
    case .table where context.version == .biff12: return try context.names.tableReference(from: &tokens)
    case .error: return try ErrorCode.text(ofCode: tokens.byte()).string
    case .boolean: return ConstantReader.spelling(of: try tokens.byte() != 0)
    case .integer: return String(try tokens.word())
    case .number: return ConstantReader.spelling(of: try tokens.double())
    case .array:
      let unusedSize = context.version == .biff12 ? 14 : 7
      try tokens.skip(unusedSize)
      return try constants.array()
    case .name: return try context.names.name(nameNumber(), seenFrom: context.sheet)
    case .linkedName where isBIFF8:
      let range = try tokens.word()
      return try context.names.name(nameNumber(), inRange: range, seenFrom: context.sheet)
    case .cell, .area: return try reference(isArea: token == .area, isDistance: false)
    case .relativeCell, .relativeArea: return try reference(isArea: token == .relativeArea, isDistance: true)
    case .sheetCell, .sheetArea: return try sheetPrefix() + reference(isArea: token == .sheetArea, isDistance: isShared)
    case .lostCell, .lostArea: return try lostReference(isArea: token == .lostArea)
    case .lostSheetCell, .lostSheetArea: return try sheetPrefix() + lostReference(isArea: token == .lostSheetArea)
    default: throw Fields.Malformed()
    }
  }

  /// All but the sum of one argument are about spacing, or about the order of calculation.
  private mutating func readAttribute() throws {
    let flags = try tokens.byte()
    let value = try tokens.word()
    if flags.bit(AttributeBit.jumpTable) { try tokens.skip((value + 1) * MemoryLayout<UInt16>.size) }
    if flags.bit(AttributeBit.sum) { try stack.call("SUM", argumentCount: 1) }
  }

  private mutating func readCall(statesCount: Bool) throws {
    let stated = statesCount ? try tokens.byte() : nil
    let number = try tokens.word()
    let name = BuiltInFunctions.name(of: number)
    let isKnown = name != nil || number == BuiltInFunctions.named
    guard isKnown, let count = stated ?? BuiltInFunctions.argumentCount(of: number) else { throw Fields.Malformed() }
    try stack.call(name, argumentCount: count)
  }

  private mutating func nameNumber() throws -> Int {
    let number = try tokens.word()
    let unusedSize = isBIFF8 ? 2 : 12
    try tokens.skip(unusedSize)
    return number
  }

  private mutating func reference(isArea: Bool, isDistance: Bool) throws -> String {
    try Reference(from: &tokens, isArea: isArea, version: context.version, origin: isDistance ? place : nil).text
  }

  private mutating func lostReference(isArea: Bool) throws -> String {
    _ = try reference(isArea: isArea, isDistance: false)
    return ErrorCode.badReference
  }

  private mutating func sheetPrefix() throws -> String {
    if isBIFF8 { return try context.names.prefix(ofRange: tokens.word()) }
    let isInThisWorkbook = try tokens.signedWord() < 0
    guard isInThisWorkbook else { throw Fields.Malformed() }
    let unusedSize = 8
    try tokens.skip(unusedSize)
    return try context.names.prefix(first: tokens.signedWord(), last: tokens.signedWord())
  }
}
