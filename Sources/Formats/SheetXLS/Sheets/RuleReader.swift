import SheetBase
import SheetTable
import SheetWorkbook

/// Reads the conditional formats of BIFF8: a record of ranges, and then one for each of their rules.
struct RuleReader {
  private static let comparisonKind: Int = 1
  /// Of the head that starts each record which came with Excel 2007.
  private static let newHeadSize: Int = 12
  private static let comparisons: [Int: ConditionalFormat.Test.Kind] = [
    1: .between, 2: .notBetween, 3: .comparison("="), 4: .comparison("<>"), 5: .comparison(">"), 6: .comparison("<"),
    7: .comparison(">="), 8: .comparison("<="),
  ]

  private let formulas: FormulaDecoder.Context
  private let palette: IndexedColours
  private var ranges: [CellRange] = []
  /// By their IDs, for the rules that are added to them further on.
  private var earlierRanges: [Int: [CellRange]] = [:]
  private(set) var formats: [ConditionalFormat] = []

  init(formulas: FormulaDecoder.Context, palette: IndexedColours) {
    self.formulas = formulas
    self.palette = palette
  }

  mutating func read(_ record: Record) throws {
    var fields = record.fields
    switch record.kind {
    case .ruleRanges: try readRanges(&fields)
    case .newRuleRanges:
      try fields.skip(Self.newHeadSize)
      try readRanges(&fields)
    case .ruleExtension:
      try fields.skip(Self.newHeadSize + MemoryLayout<UInt32>.size)
      ranges = earlierRanges[try fields.word()] ?? []
    case .rule, .newRule:
      guard var format = ConditionalFormat(.other, ranges: ranges) else { return }
      format.priority = formats.count
      // In Excel 2003 a cell takes only the first rule that holds.
      format.isFinal = true
      // One that cannot be read is kept, so that it is counted among those that are not shown.
      try? readRule(&fields, isNew: record.kind == .newRule, into: &format)
      formats.append(format)
    default: break
    }
  }

  private mutating func readRanges(_ fields: inout Fields) throws {
    let boundsSize = 8
    ranges = []
    _ = try fields.word()  // How many rules follow.
    let id = try fields.word().bits(1...15)
    try fields.skip(boundsSize)
    ranges = try (0..<fields.word()).map { _ in try CellRange(from: &fields) }
    earlierRanges[id] = ranges
  }

  private func readRule(_ fields: inout Fields, isNew: Bool, into format: inout ConditionalFormat) throws {
    if isNew { try fields.skip(Self.newHeadSize) }
    let kind = try fields.byte()
    let comparison = Self.comparisons[try fields.byte()]
    let sizes = [try fields.word(), try fields.word()]
    format.change = try isNew ? sizedChange(&fields) : LookChange(from: &fields, palette: palette)
    let origin = Place(row: format.anchor.number - 1, column: format.anchor.column.index)
    func spell(_ tokens: Bytes) throws -> String {
      let formula = StoredFormula(tokens: tokens)
      guard let text = FormulaDecoder.text(of: formula, at: origin, in: formulas) else { throw Fields.Malformed() }
      return text
    }
    let operands = try sizes.filter { $0 > 0 }.map { try spell(fields.take($0)) }
    if let graded = GradedRule.Kind(rawValue: kind), isNew {
      let flagsAndTemplateSize = 5
      try fields.skip(fields.word() + flagsAndTemplateSize)
      try fields.skip(fields.byte())
      var rule = GradedRule(fields: fields, palette: palette, spell: spell)
      format.test = try rule.test(of: graded)
      // It shows beside whatever other rule holds.
      (format.priority, format.isFinal) = (-1, false)
    } else if kind == Self.comparisonKind {
      if let comparison { format.test = ConditionalFormat.Test(comparison, of: format.anchor, operands: operands) }
    } else if let formula = operands.first {
      format.test = .formula(formula)
    }
  }

  /// A size of 0 is followed by padding.
  private func sizedChange(_ fields: inout Fields) throws -> LookChange {
    let size = try fields.long()
    var change = Fields(try fields.take(max(size, MemoryLayout<UInt16>.size)))
    return size == 0 ? LookChange() : try LookChange(from: &change, palette: palette)
  }
}

extension LookChange {
  private enum Bit {
    static let keepsGround: Int = 18
    static let hasNumberFormat: Int = 25
    static let hasFont: Int = 26
    static let hasAlignment: Int = 27
    static let hasBorders: Int = 28
    static let hasFill: Int = 29
    static let hasProtection: Int = 30
  }

  private enum FontOffset {
    static let flags: Int = 68
    static let weight: Int = 72
    static let underline: Int = 76
    static let colour: Int = 80
    static let keptFlags: Int = 88
    static let keepsUnderline: Int = 96
    static let keepsWeight: Int = 100
    static let end: Int = 118
  }

  /// From a DXFN structure, which has only the blocks that its flags name.
  fileprivate init(from fields: inout Fields, palette: IndexedColours) throws {
    self.init()
    let blockSize = 8
    let flags = try fields.long()
    let spellsFormat = try fields.word().bit(0)
    if flags.bit(Bit.hasNumberFormat) {
      // A code starts with its size, which counts itself.
      let size = try fields.word()
      if spellsFormat { try fields.skip(size - MemoryLayout<UInt16>.size) }
    }
    if flags.bit(Bit.hasFont) { readFont(try fields.take(FontOffset.end), palette: palette) }
    if flags.bit(Bit.hasAlignment) { try fields.skip(blockSize) }
    if flags.bit(Bit.hasBorders) { try fields.skip(blockSize) }
    if flags.bit(Bit.hasFill) {
      // A rule has its solid colour where a style has a pattern's background.
      let ground = try fields.long().bits(23...29)
      if !flags.bit(Bit.keepsGround) { fill = palette[ground] }
    }
    if flags.bit(Bit.hasProtection) { _ = try fields.word() }
  }

  private mutating func readFont(_ font: Bytes, palette: IndexedColours) {
    typealias Font = StyleLists.Font
    func field(_ offset: Int) -> Int { Int(font.integer(UInt16.self, at: offset)) }
    let flags = field(FontOffset.flags)
    let kept = field(FontOffset.keptFlags)
    if !kept.bit(Font.italicBit) { isItalic = flags.bit(Font.italicBit) }
    let struckBit = 7
    if !kept.bit(struckBit) { isStruck = flags.bit(struckBit) }
    if field(FontOffset.keepsWeight) == 0 { isBold = field(FontOffset.weight) >= CellStyle.leastBoldWeight }
    if field(FontOffset.keepsUnderline) == 0 { isUnderlined = font[FontOffset.underline] != 0 }
    colour = palette[field(FontOffset.colour)]
  }
}
