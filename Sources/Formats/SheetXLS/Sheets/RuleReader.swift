import SheetBase
import SheetTable
import SheetWorkbook

/// Reads the conditional formats of BIFF8: a record of ranges, and then one for each of their rules.
struct RuleReader {
  private static let comparisonKind: Int = 1
  private static let comparisons: [Int: ConditionalFormat.Test.Kind] = [
    1: .between, 2: .notBetween, 3: .comparison("="), 4: .comparison("<>"), 5: .comparison(">"), 6: .comparison("<"),
    7: .comparison(">="), 8: .comparison("<="),
  ]

  private let formulas: FormulaDecoder.Context
  private let palette: IndexedColours
  private var ranges: [CellRange] = []
  private(set) var formats: [ConditionalFormat] = []

  init(formulas: FormulaDecoder.Context, palette: IndexedColours) {
    self.formulas = formulas
    self.palette = palette
  }

  mutating func read(_ record: Record) throws {
    var fields = record.fields
    switch record.kind {
    case .ruleRanges:
      let countAndBoundsSize = 12
      ranges = []
      try fields.skip(countAndBoundsSize)
      ranges = try (0..<fields.word()).map { _ in try CellRange(from: &fields) }
    case .rule:
      guard var format = ConditionalFormat(.other, ranges: ranges) else { return }
      // One that cannot be read is kept, so that it is counted among those that are not shown.
      try? readRule(&fields, into: &format)
      format.priority = formats.count
      // In Excel 2003 a cell takes only the first rule that holds.
      format.isFinal = true
      formats.append(format)
    default: break
    }
  }

  private func readRule(_ fields: inout Fields, into format: inout ConditionalFormat) throws {
    let isComparison = try fields.byte() == Self.comparisonKind
    let comparison = Self.comparisons[try fields.byte()]
    let sizes = [try fields.word(), try fields.word()]
    format.change = try LookChange(from: &fields, palette: palette)
    let origin = Place(row: format.anchor.number - 1, column: format.anchor.column.index)
    let operands = try sizes.filter { $0 > 0 }.map { size in
      let formula = StoredFormula(tokens: try fields.take(size))
      guard let text = FormulaDecoder.text(of: formula, at: origin, in: formulas) else { throw Fields.Malformed() }
      return text
    }
    if isComparison, let comparison {
      format.test = ConditionalFormat.Test(comparison, of: format.anchor, operands: operands)
    } else if !isComparison, let formula = operands.first {
      format.test = .formula(formula)
    }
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
    if field(FontOffset.keepsWeight) == 0 { isBold = field(FontOffset.weight) >= Font.leastBoldWeight }
    if field(FontOffset.keepsUnderline) == 0 { isUnderlined = font[FontOffset.underline] != 0 }
    colour = palette[field(FontOffset.colour)]
  }
}
