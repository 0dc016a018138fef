import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetValues

/// An expression made ready for one thread, with its literals read by their columns' types.
///
/// It answers for a whole block at a time, so that each test is one tight loop over one column.
final class Predicate {
  private indirect enum Node {
    case all([Node])
    case any([Node])
    case not(Node)
    case isEmpty(Int, countsWords: Bool)
    case matches(Int, Matcher)
    case equals(Int, [UInt8], foldsCase: Bool)
    case typed(ColumnID, ColumnType, Outcomes, Bound)
    case days(ColumnID, ColumnType, Outcomes, day: Int)
    case text(Int, Outcomes, key: [UInt8])
    case columns(ColumnID, ColumnType, Outcomes, ColumnID, ColumnType)
  }

  private struct Bound {
    var key: ValueKey
    var exact: [UInt8]
  }

  /// What a comparison gives for each order of its sides, and for a value that has none.
  private struct Outcomes {
    let less: Bool
    let equal: Bool
    let greater: Bool
    let unordered: Bool

    init(_ comparison: Expression.Operator) {
      less = [.less, .atMost, .unequal].contains(comparison)
      equal = [.equal, .atMost, .atLeast].contains(comparison)
      greater = [.greater, .atLeast, .unequal].contains(comparison)
      unordered = comparison == .unequal
    }

    @inline(__always) subscript(order: Int) -> Bool { order < 0 ? less : order > 0 ? greater : equal }
  }

  private(set) var misfits: Misfits = Misfits()
  private var root: Node = .all([])
  private let normalizer: TextNormalizer = TextNormalizer()
  private let key: Buffer<UInt8> = Buffer()
  private let otherKey: Buffer<UInt8> = Buffer()
  private let plainKeys: Buffer<UInt64> = Buffer()
  /// A column that is tested twice has its misfits counted once.
  private var countedColumns: [ColumnID] = []

  init(_ expressions: [(source: String, parsed: Expression)], types: ColumnTypes, matching: TextPattern.Options) throws
  {
    root = .all(try expressions.map { try bind($0.parsed, source: $0.source, types: types, matching: matching) })
  }

  /// For each row of `block`, whether it passes.
  func evaluate(_ block: Block) throws -> [Bool] {
    countedColumns.removeAll(keepingCapacity: true)
    return try evaluate(root, block)
  }

  private func bind(_ expression: Expression, source: String, types: ColumnTypes, matching: TextPattern.Options) throws
    -> Node
  {
    let bindPart = { try self.bind($0, source: source, types: types, matching: matching) }
    switch expression {
    case .all(let parts): return .all(try parts.map(bindPart))
    case .any(let parts): return .any(try parts.map(bindPart))
    case .not(let part): return .not(try bindPart(part))
    case .isEmpty(let column): return .isEmpty(column.index, countsWords: types[column].kind != .text)
    case .compareColumns(let left, let comparison, let right):
      let isAlike = types[left].kind == types[right].kind
      return .columns(left, isAlike ? types[left] : .text, Outcomes(comparison), right, isAlike ? types[right] : .text)
    case .compare(let column, let comparison, let literal, let place):
      do {
        return try bind(
          column, comparison, comparison.isTyped ? types.stored(literal, in: column) : literal, type: types[column],
          matching: matching)
      } catch {
        throw Expression.Fault(source: source, place: place, cause: "\(error)")
      }
    }
  }

  private func bind(
    _ column: ColumnID, _ comparison: Expression.Operator, _ literal: String, type: ColumnType,
    matching: TextPattern.Options
  ) throws -> Node {
    if comparison == .matches || comparison == .contains {
      var options = matching
      options.isRegex = comparison == .matches
      return .matches(column.index, Matcher(try TextPattern(literal, options: options)))
    }
    let isEquality = comparison == .equal || comparison == .unequal
    return try literal.trimmed.withBytes { text in
      if comparison == .spelled || (isEquality && (type.kind == .text || text.isEmpty)) {
        let foldsCase = matching.ignoresCase && comparison != .spelled
        let wanted = Array(foldsCase ? normalizer.lowercased(text) : normalizer.canonical(text))
        let node = Node.equals(column.index, wanted, foldsCase: foldsCase)
        return comparison == .unequal ? .not(node) : node
      }
      key.count = 0
      guard type.kind != .text else {
        normalizer.appendSortKey(text, to: key)
        return .text(column.index, Outcomes(comparison), key: Array(key.contents))
      }
      // A literal is plain, but may also be spelled as the column spells its values.
      var plain = type
      plain.decimal = .point
      let isPlain = plain.key(text) != nil && !(type.decimal == .comma && text.contains(44))
      let reader = isPlain ? plain : type
      guard let bound = reader.key(text) else {
        let example = type.kind == .number ? "1234.5" : type.kind == .date ? "2025-03-01" : "true"
        throw Failure("'\(literal.abridged)' is not a \(type.kind.rawValue) like \(example)")
      }
      if type.kind == .date, let moment = Moment(text, order: type.dateOrder), !moment.hasTime {
        return .days(column, type, Outcomes(comparison), day: moment.day)
      }
      reader.appendExactKey(text, to: key)
      return .typed(column, type, Outcomes(comparison), Bound(key: bound, exact: Array(key.contents)))
    }
  }

  private func evaluate(_ node: Node, _ block: Block) throws -> [Bool] {
    @inline(__always) func each(_ test: (Int) throws -> Bool) rethrows -> [Bool] {
      try [Bool](unsafeUninitializedCapacity: block.count) { results, count in
        for row in 0..<block.count { results[row] = try test(row) }
        count = block.count
      }
    }
    switch node {
    case .all(let parts): return try combine(parts, block, identity: true)
    case .any(let parts): return try combine(parts, block, identity: false)
    case .not(let part): return try evaluate(part, block).map(!)
    case .isEmpty(let column, let countsWords):
      return each {
        countsWords ? Word.isMissing(block.cell($0, column).trimmed) : block.cell($0, column).trimmed.isEmpty
      }
    case .matches(let column, let matcher):
      return try each { try !block.cell($0, column).trimmed.isEmpty && matcher.matches(block.cell($0, column)) }
    case .equals(let column, let wanted, let foldsCase):
      return wanted.withUnsafeBufferPointer { wanted in
        each {
          (foldsCase ? normalizer.lowercased(block.cell($0, column)) : normalizer.canonical(block.cell($0, column)))
            .equals(
              wanted)
        }
      }
    case .typed(let column, let type, let outcomes, let bound):
      let counts = isFirstTest(of: column)
      block.plainKeys(column: column.index, type: type, into: plainKeys)
      let (keys, bits) = (plainKeys.base, bound.key.bits)
      var results = each { keys[$0] < bits ? outcomes.less : outcomes.greater }
      for row in 0..<block.count where keys[row] == 0 || keys[row] == bits {
        let text = block.value(row, column.index).trimmed
        results[row] = order(of: text, type, to: bound).map { outcomes[$0] } ?? misfit(text, column, counts, outcomes)
      }
      return results
    case .days(let column, let type, let outcomes, let day):
      let counts = isFirstTest(of: column)
      return each { row in
        let text = block.value(row, column.index).trimmed
        guard let moment = Moment(text, order: type.dateOrder) else { return misfit(text, column, counts, outcomes) }
        return outcomes[moment.day - day]
      }
    case .text(let column, let outcomes, let bound):
      return bound.withUnsafeBufferPointer { bound in
        each {
          sortKey(block.cell($0, column).trimmed, .text, in: key).map { outcomes[$0.compare(bound)] }
            ?? outcomes.unordered
        }
      }
    case .columns(let left, let leftType, let outcomes, let right, let rightType):
      let counts = (isFirstTest(of: left), isFirstTest(of: right))
      return each { row in
        let (one, other) = (block.value(row, left.index).trimmed, block.value(row, right.index).trimmed)
        guard let oneKey = sortKey(one, leftType, in: key) else { return misfit(one, left, counts.0, outcomes) }
        guard let otherKey = sortKey(other, rightType, in: otherKey) else {
          return misfit(other, right, counts.1, outcomes)
        }
        let order = oneKey.compare(otherKey)
        return outcomes[
          order == 0 && leftType.kind == .text && outcomes.less == outcomes.greater
            ? one.string == other.string ? 0 : 1 : order]
      }
    }
  }

  /// Nil for a value that is empty or unreadable.
  private func order(of text: Bytes, _ type: ColumnType, to bound: Bound) -> Int? {
    guard let found = type.key(text) else { return nil }
    guard found.bits == bound.key.bits else { return found.bits < bound.key.bits ? -1 : 1 }
    guard !found.isExact || !bound.key.isExact else { return 0 }
    return bound.exact.withUnsafeBufferPointer { sortKey(text, type, in: key)?.compare($0) }
  }

  private func combine(_ parts: [Node], _ block: Block, identity: Bool) throws -> [Bool] {
    guard let first = parts.first else { return [Bool](repeating: identity, count: block.count) }
    return try parts.dropFirst().reduce(into: try evaluate(first, block)) { results, part in
      for (row, result) in try evaluate(part, block).enumerated() where result != identity { results[row] = result }
    }
  }

  private func isFirstTest(of column: ColumnID) -> Bool {
    defer { countedColumns.append(column) }
    return !countedColumns.contains(column)
  }

  @inline(__always) private func misfit(_ text: Bytes, _ column: ColumnID, _ counts: Bool, _ outcomes: Outcomes) -> Bool
  {
    if counts { misfits.note(text, in: column) }
    return outcomes.unordered
  }

  /// Nil for a value that is empty or unreadable.
  private func sortKey(_ text: Bytes, _ type: ColumnType, in buffer: Buffer<UInt8>) -> Bytes? {
    buffer.count = 0
    guard type.kind == .text ? !text.isEmpty : type.key(text) != nil else { return nil }
    if type.kind == .text { normalizer.appendSortKey(text, to: buffer) } else { type.appendExactKey(text, to: buffer) }
    return buffer.contents
  }
}
