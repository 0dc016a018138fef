import SheetBase
import SheetTable
import SheetValues

/// The cells of several columns as one. Where those spell their values differently, or count different things, each
/// cell stores its value plainly and with its currency, so that it still means what it did.
struct ColumnMix: Sendable {
  private let sources: [Column]
  private let storesPlainly: Bool

  init(_ columns: [Column]) {
    sources = columns.filter { $0.guess.basis != .nothing }
    let byKind = Dictionary(grouping: sources.map(\.type), by: \.kind).values
    storesPlainly = byKind.contains { types in types.contains { !$0.isSpelled(like: types[0]) } }
  }

  /// The type that all have. Nil where only their values can tell one.
  var sharedColumn: Column? {
    guard let first = sources.first, !storesPlainly, sources.allSatisfy({ $0.type.kind == first.type.kind }) else {
      return nil
    }
    var column = sources.first { $0.guess.basis == .seen } ?? first
    column.path = []
    column.guess.type.spelling.mayHaveCodes = sources.allSatisfy(\.type.spelling.mayHaveCodes)
    if sources.contains(where: { $0.style != column.style }) { column.style = column.type.unit.style }
    return column
  }

  /// For values that have given `evidence`.
  func column(by evidence: TypeEvidence, in schema: Schema) -> Column {
    var rules = (sources.first ?? schema.columns.first)?.guess.rules ?? TypeRules()
    rules.kind = nil
    rules.allowsCodes = sources.isEmpty || sources.contains { $0.type.kind == .text || $0.guess.basis != .given }
    if storesPlainly {
      rules.decimal = .point
      rules.joinsSources = true
    }
    var column = Column(name: "", guess: evidence.guess(rules))
    if sources.contains(where: { $0.style != nil }) { column.style = column.type.unit.style }
    return column
  }

  /// A cell of a column of `type`. What it returns may lie in `scratch`.
  func cell(_ given: BorrowedCell, of type: ValueType, scratch: Buffer<UInt8>) -> BorrowedCell {
    storesPlainly ? given.storingPlainly(as: type, decimal: .point, in: scratch) : given
  }
}

extension ValueType {
  /// Whether a cell would mean the same in a column of either. Both are of one kind.
  func isSpelled(like other: ValueType) -> Bool {
    switch kind {
    case .number:
      unit == other.unit && spelling.decimal == other.spelling.decimal && spelling.measure == other.spelling.measure
    case .date: spelling.dateOrder == other.spelling.dateOrder && spelling.takesEpochs == other.spelling.takesEpochs
    case .boolean, .text: true
    }
  }
}

extension BorrowedCell {
  /// With its value stored as any column would read it that has the `decimal` mark.
  func storingPlainly(as type: ValueType, decimal: DecimalMark, in scratch: Buffer<UInt8>) -> BorrowedCell {
    let spelled = SpelledValue(value: value, shown: text)
    scratch.count = 0
    if type.kind == .number, let number = type.number(spelled.value) {
      let digits = number.exact(from: spelled.value).description
      let currency = spelled.currency(of: number).or(type.unit.currency)
      scratch.append(currency.stored(with: decimal == .point ? digits : digits.replacing(".", with: ",")))
    } else if type.kind == .date {
      scratch.append(type.plainText(spelled.value))
    }
    guard scratch.count > 0, !scratch.contents.equals(value) else { return self }
    return BorrowedCell(text, stored: scratch.contents, form: form)
  }
}

extension Unit {
  fileprivate var style: FigureStyle? { self == .none ? nil : FigureStyle(unit: self) }
}
