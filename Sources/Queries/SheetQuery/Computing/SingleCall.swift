import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// Calls a function for one set of values at a time, whose types are known only then, as SQL does. One thread at a time.
package final class SingleCall {
  /// It is spelled plainly. One that is empty has no kind.
  package typealias Value = (kind: ValueType.Kind?, text: Bytes)

  private struct Shape: Hashable {
    var kinds: [ValueType.Kind?]
    /// The texts after the first argument, where the function takes them only in quotes.
    var literals: [String?] = []
  }

  private typealias Prepared = Result<(writer: VectorWriter, kind: ValueType.Kind), any Error>

  private static var mostShapes: Int { 256 }

  private let function: Function
  private let matching: TextPattern.Options
  private let zone: TimeZone?
  private let block: Block = Block()
  private let result: ColumnVector = ColumnVector()
  private var prepared: [Shape: Prepared] = [:]

  package init(of function: Function, matching: TextPattern.Options, zone: TimeZone?) {
    self.function = function
    self.matching = matching
    self.zone = zone
  }

  /// It lives until the next call. A text where a number or a date is wanted is unreadable, and gives nothing.
  package func result(for arguments: [Value]) throws -> Value {
    var shape = Shape(kinds: arguments.map(\.kind))
    var outcome = preparation(for: shape)
    if case .failure = outcome {
      shape.literals = arguments.enumerated().map { $0 > 0 && $1.kind == .text ? $1.text.string : nil }
      outcome = preparation(for: shape)
    }
    if case .failure = outcome, shape.kinds.first == .text, !function.takesText { return (nil, .none) }
    let (writer, kind) = try outcome.get()
    block.dropVectors()
    for (index, argument) in arguments.enumerated() {
      let vector = block.makeVector(for: ColumnID(index), encoding: .text)
      vector.storage.append(argument.text)
      vector.endText()
      vector.pointTextsIntoStorage()
    }
    block.adoptVectors(count: 1)
    var misfits = Misfits()
    try writer.fill(result, from: block, misfits: &misfits)
    return (result.cells[0].isEmpty ? nil : kind, result.cells[0])
  }

  private func preparation(for shape: Shape) -> Prepared {
    if let known = prepared[shape] { return known }
    if prepared.count >= Self.mostShapes { prepared = [:] }
    let outcome = Prepared { try prepare(for: shape) }.mapError {
      ($0 as? Expression.Fault).map { Failure($0.cause) } ?? $0
    }
    prepared[shape] = outcome
    return outcome
  }

  private func prepare(for shape: Shape) throws -> (writer: VectorWriter, kind: ValueType.Kind) {
    let columns = shape.kinds.enumerated().map { index, kind in
      Column(
        name: "argument \(index + 1)",
        guess: TypeGuess(ValueType(kind ?? .text), basis: kind == nil ? .nothing : .given))
    }
    var schema = Schema(origin: .derived, columns: columns)
    schema.zone = zone
    let operands = columns.indices.map { index in
      shape.literals[ifPresent: index]?.map(Expression.quoted) ?? ColumnName.inBrackets(columns[index].name)
    }
    let source = "\(function.name)(\(operands.joined(separator: ", ")))"
    let expression = try ExpressionParser.parse(source, schema: schema, needsTest: false)
    var types = OperandTypes(ColumnTypes(MemoryTable(schema: schema, rows: [])), matching: matching)
    types.samplesTexts = false
    let tests = TestBuilder(types: types)
    let kind = try tests.checker.declaredType(of: expression)?.kind ?? .text
    return (try VectorWriter(columnOf: expression, tests: tests), kind)
  }
}
