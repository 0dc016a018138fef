import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetValues

/// Turns expressions into tests, by reading their literals as their columns' types.
struct TestBuilder {
  private let types: ColumnTypes
  private let matching: TextPattern.Options
  private var columnsWithCountedMisfits: Set<ColumnID> = []

  init(types: ColumnTypes, matching: TextPattern.Options) {
    self.types = types
    self.matching = matching
  }

  /// `source` is the expression as it was typed, for messages.
  mutating func test(for expression: Expression, source: String) throws -> any RowTest {
    switch expression {
    case .all(let parts):
      return CombinedTest(try parts.map { try test(for: $0, source: source) }, needsAll: true)
    case .any(let parts):
      return CombinedTest(try parts.map { try test(for: $0, source: source) }, needsAll: false)
    case .not(let part):
      return NegatedTest(try test(for: part, source: source))
    case .isEmpty(let column):
      guard types[column].kind != .text else { return TextTest(column, emptiesNulls: true) { $0.trimmed.isEmpty } }
      return TextTest(column, emptiesNulls: true) { Word.isMissing($0.trimmed) }
    case .compareColumns(let left, let comparison, let right):
      let isAlike = types[left].kind == types[right].kind
      let leftOperand = operand(left, type: isAlike ? types[left] : .text)
      let rightOperand = operand(right, type: isAlike ? types[right] : .text)
      return ColumnPairTest(leftOperand, Outcomes(comparison), rightOperand)
    case .compare(let column, let comparison, let literal, let offset):
      do {
        return try test(of: column, comparison, literal: literal)
      } catch {
        throw Expression.Fault(source: source, place: offset, cause: "\(error)")
      }
    }
  }

  private mutating func operand(_ column: ColumnID, type: ColumnType) -> Operand {
    Operand(column, type: type, countsMisfits: columnsWithCountedMisfits.insert(column).inserted)
  }

  private mutating func test(of column: ColumnID, _ comparison: Expression.Operator, literal: String) throws
    -> any RowTest
  {
    let isText = types[column].kind == .text
    switch comparison {
    case .matches, .contains:
      var options = matching
      options.isRegex = comparison == .matches
      let matcher = Matcher(try TextPattern(literal, options: options))
      return TextTest(column) { try !$0.trimmed.isEmpty && matcher.matches($0) }
    case .spelled:
      return spellingTest(of: column, literal: literal, foldsCase: false)
    case .equal where isText || literal.trimmed.isEmpty:
      return spellingTest(of: column, literal: literal, foldsCase: matching.ignoresCase)
    case .unequal where isText || literal.trimmed.isEmpty:
      return NegatedTest(spellingTest(of: column, literal: literal, foldsCase: matching.ignoresCase))
    default:
      guard !isText else { return textOrderTest(of: column, Outcomes(comparison), literal: literal) }
      return try valueTest(of: column, Outcomes(comparison), literal: types.stored(literal, in: column))
    }
  }

  private func spellingTest(of column: ColumnID, literal: String, foldsCase: Bool) -> TextTest {
    let normalizer = TextNormalizer()
    func normalized(_ text: Bytes) -> Bytes { foldsCase ? normalizer.lowercased(text) : normalizer.canonical(text) }
    let wanted = Buffer<UInt8>()
    literal.withBytes { wanted.append(normalized($0)) }
    return TextTest(column) { normalized($0).equals(wanted.contents) }
  }

  private func textOrderTest(of column: ColumnID, _ outcomes: Outcomes, literal: String) -> TextTest {
    let operand = Operand(column, type: .text, countsMisfits: false)
    let bound = Buffer<UInt8>()
    literal.trimmed.withBytes { bound.append(operand.sortKey(of: $0) ?? .none) }
    return TextTest(column, emptiesNulls: true) { cell in
      guard let key = operand.sortKey(of: cell.trimmed) else { return outcomes.unordered }
      return outcomes[key.compare(bound.contents)]
    }
  }

  private mutating func valueTest(of column: ColumnID, _ outcomes: Outcomes, literal: String) throws -> any RowTest {
    let type = types[column]
    let operand = operand(column, type: type)
    return try literal.trimmed.withBytes { text in
      let literalType = Self.type(ofLiteral: text, inColumnOf: type)
      guard let bound = literalType.key(text) else {
        throw Failure("'\(literal.abridged)' is not a \(type.kind.rawValue) like \(Self.example(of: type.kind))")
      }
      if type.kind == .date, let moment = Moment(text, order: type.dateOrder), !moment.hasTime {
        return DayTest(operand, outcomes, day: moment.day)
      }
      let exactBound = Buffer<UInt8>()
      literalType.appendExactKey(text, to: exactBound)
      return withExtendedLifetime(exactBound) {
        ValueTest(operand, outcomes, bound: bound, exactBound: Array(exactBound.contents))
      }
    }
  }

  /// A literal is plain, but may also be spelled as the column spells its values.
  private static func type(ofLiteral text: Bytes, inColumnOf type: ColumnType) -> ColumnType {
    var type = type
    type.isLiteral = true
    var plain = type
    plain.decimal = .point
    let hasColumnsComma = type.decimal == .comma && text.contains(UInt8(ascii: ","))
    return plain.key(text) != nil && !hasColumnsComma ? plain : type
  }

  private static func example(of kind: ColumnType.Kind) -> String {
    switch kind {
    case .number: "1234.5"
    case .date: "2025-03-01"
    case .boolean, .text: "true"
    }
  }
}
