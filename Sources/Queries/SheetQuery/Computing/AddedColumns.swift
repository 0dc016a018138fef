import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// The columns that a `ComputedTable` adds, parsed, and where they stand among those of its base.
/// They follow the columns that the base had when they were added. Any that it gains later come after them.
struct AddedColumns: Sendable {
  /// The indexes of their `ColumnID`s.
  let places: Range<Int>
  let definitions: [ColumnDefinition]
  let expressions: [Expression]
  /// The columns that each of them reads.
  private let operands: [[ColumnID]]

  init(_ definitions: [ColumnDefinition], to base: Schema) throws {
    var schema = base
    let expressions = try definitions.map { definition in
      try schema.checkUnused(name: definition.name)
      let expression = try ExpressionParser.parse(definition.source, schema: schema, needsTest: false)
      // Its type is not known yet, and the parser asks only whether it may be a boolean.
      schema.columns.append(Column(name: definition.name, guess: TypeGuess(ValueType(.boolean), basis: .nothing)))
      return expression
    }
    try self.init(definitions, parsed: expressions, to: base)
  }

  init(_ definitions: [ColumnDefinition], parsed expressions: [Expression], to base: Schema) throws {
    self.definitions = definitions
    self.expressions = expressions
    places = base.columns.count..<base.columns.count + definitions.count
    guard places.upperBound <= Limit.columns else {
      throw Failure("over the limit of \(Limit.columns.grouped) columns")
    }
    operands = expressions.map { $0.columns.withoutRepeats() }
  }

  /// The columns whose types decide some value. A copy keeps its spelling, whatever its type.
  var typedOperands: [ColumnID] { Set(expressions.filter { $0.column == nil }.flatMap(\.typedColumns)).sorted() }

  /// The columns of the base that any of them reads, in order.
  var baseOperands: [ColumnID] { Set(operands.joined().filter(isOfBase)).sorted() }

  func isOfBase(_ column: ColumnID) -> Bool { !places.contains(column.index) }

  /// Where a column of the base stands.
  func place(ofBase index: Int) -> Int { index < places.lowerBound ? index : index + places.count }

  /// Which column of the base stands there.
  func baseColumn(at column: ColumnID) -> ColumnID {
    column.index < places.lowerBound ? column : ColumnID(column.index - places.count)
  }

  /// What it takes to give `columns`, or all for nil: whether each added column is needed, and which of the base's.
  func needs(of columns: [ColumnID]?) -> (added: [Bool], base: [ColumnID]?) {
    guard let columns else { return (places.map { _ in true }, nil) }
    var added = places.map { _ in false }
    var base: [ColumnID] = []
    func need(_ column: ColumnID) {
      guard !isOfBase(column) else { return base.append(baseColumn(at: column)) }
      added[column.index - places.lowerBound] = true
    }
    columns.forEach(need)
    for index in added.indices.reversed() where added[index] { operands[index].forEach(need) }
    return (added, base)
  }
}

extension Schema {
  func checkUnused(name: String) throws {
    guard columns.contains(where: { $0.name == name }) else { return }
    throw Failure("there is a column named '\(name.abridged)' already")
  }
}
