import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// The columns that a `ComputedTable` adds, parsed.
struct AddedColumns: Sendable {
  let inserted: InsertedColumns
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
    inserted = try InsertedColumns(count: definitions.count, after: base)
    operands = expressions.map { $0.columns.withoutRepeats() }
  }

  /// The columns whose types decide some value. A copy keeps its spelling, whatever its type.
  var typedOperands: [ColumnID] { Set(expressions.filter { $0.column == nil }.flatMap(\.typedColumns)).sorted() }

  /// The columns of the base that any of them reads, in order.
  var baseOperands: [ColumnID] { Set(operands.joined().filter(isOfBase)).sorted() }

  var places: Range<Int> { inserted.places }

  func isOfBase(_ column: ColumnID) -> Bool { inserted.isOfBase(column) }

  /// What it takes to give `columns`, or all for nil: whether each added column is needed, and which of the base's.
  func needs(of columns: [ColumnID]?) -> (added: [Bool], base: [ColumnID]?) {
    guard let columns else { return (places.map { _ in true }, nil) }
    var added = places.map { _ in false }
    var base: [ColumnID] = []
    func need(_ column: ColumnID) {
      guard !isOfBase(column) else { return base.append(inserted.baseColumn(at: column)) }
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
