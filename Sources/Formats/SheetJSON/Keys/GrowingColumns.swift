import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// A table's keys and its schema, which grow together as runs with new keys are read.
final class GrowingColumns: Sendable {
  private struct State {
    var tree: KeyTree
    var schema: Schema
  }

  /// Types are guessed from about so many cells.
  private static let sampledCells: Int = 10_000
  private static let leastSampledRows: Int = 20

  private let state: Locked<State>
  private let options: ReadingOptions
  /// What a header calls the elements of records that are arrays.
  private let elementNames: [String]

  /// `schema` has no columns yet.
  init(schema: Schema, spreadsArrays: Bool, elementNames: [String], options: ReadingOptions) {
    state = Locked(State(tree: KeyTree(spreadsArrays: spreadsArrays), schema: schema))
    self.options = options
    self.elementNames = elementNames
  }

  var tree: KeyTree { state.with { $0.tree } }
  var schema: Schema { state.with { $0.schema } }
  var count: Int { state.with { $0.tree.columns.count } }

  /// `run` starts with row `number`. Only one thread calls it at a time.
  func takeKeys(of run: Run, number: Int, _ reader: RunReader) throws {
    let known = tree
    var schema = schema
    reader.adopt(known)
    let tree = try reader.survey(run, number: number, leastElements: elementNames.count)
    let added = known.columns.count..<tree.columns.count
    if !added.isEmpty {
      reader.adopt(tree)
      // A late key may be in any one of the rows.
      let cells = known.columns.isEmpty ? Self.sampledCells : RunReader.mostCells
      let rows = 0..<min(run.tally.rows, max(Self.leastSampledRows, cells / added.count))
      let block = Block()
      block.nullSpellings = schema.nullSpellings
      let request = ScanRequest(columns: added.map(ColumnID.init))
      _ = try reader.load(rows, in: run.range, isVerbatim: false, into: block, for: request)
      schema.append(typed: columns(added, of: tree))
      assignTypes(to: added, in: &schema, from: block)
    }
    schema.notices += Self.noticesOfOverflow(in: tree, since: known)
    state.with { $0 = State(tree: tree, schema: schema) }
  }

  private func columns(_ indexes: Range<Int>, of tree: KeyTree) -> [Column] {
    let elementIndexes = Dictionary(uniqueKeysWithValues: zip(tree.elements, 0...))
    return tree.columns[indexes].map { node in
      let path = elementIndexes[node].map { [name(ofElement: $0)] } ?? Self.path(of: node, in: tree)
      return Column(path: path, guess: TypeGuess(.text, basis: .nothing))
    }
  }

  /// For objects whose keys turned out to be data only after some had become columns.
  private static func noticesOfOverflow(in tree: KeyTree, since known: KeyTree) -> [Notice] {
    known.nodes.indices.compactMap { index in
      let node = tree.nodes[index]
      guard node.isOneCell, !known.nodes[index].isOneCell, !node.children.isEmpty else { return nil }
      guard let parent = node.parent, !tree.nodes[parent].isOneCell else { return nil }
      let name = tree.path(of: index).joined(separator: ".").abridged
      return Notice("\(name): of over \(KeySurvey.mostKeys) different keys, only the first have columns of their own")
    }
  }

  private func name(ofElement index: Int) -> String {
    let given = elementNames[ifPresent: index] ?? ""
    return given.isEmpty ? ColumnID(index).letters : given
  }

  private static func path(of node: Int, in tree: KeyTree) -> [String] {
    switch node {
    case KeyTree.strayLine: ["(line)"]
    case KeyTree.keyOfRecord: ["(key)"]
    case KeyTree.plainValue: [tree.columns.first == node ? "value" : "(value)"]
    default: tree.path(of: node)
    }
  }

  private func assignTypes(to columns: Range<Int>, in schema: inout Schema, from block: Block) {
    var given: [ColumnID: ValueType.Kind] = [:]
    for rule in options.types {
      if let column = try? schema.column(named: rule.column) { given[column] = rule.kind }
    }
    for column in columns {
      schema.columns[column].guess = TypeGuess(of: column, in: block, given: given[ColumnID(column)], options: options)
    }
  }
}
