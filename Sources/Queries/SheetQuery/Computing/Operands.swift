import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// How a `ComputedTable` reads the columns of its base: by the sample's types, until a value does not fit one.
/// That column is then read whole to decide again, so a clean one never is.
final class Operands: Sendable {
  private struct State {
    var computation: Computation
    var revision: Int = 0
    /// The columns that have been read whole.
    var settled: Set<ColumnID> = []
    var notices: [Notice] = []
  }

  private let base: any Table
  private let matching: TextPattern.Options
  /// Of the base's columns and the added ones.
  private let names: [String]
  private let state: Locked<State>
  /// Held while a column is read, which the screen must not have to wait for.
  private let settling: Gate = Gate(0)

  /// `known` are the types of the base.
  init(of added: AddedColumns, known: ColumnTypes, matching: TextPattern.Options, _ work: WorkHandle) throws {
    base = known.table
    self.matching = matching
    names = base.schema.columns.prefix(added.places.lowerBound).map(\.name) + added.definitions.map(\.name)
    let typed = added.typedOperands.filter(added.isOfBase)
    var types = known
    try types.settle(typed.filter { types.guess($0).basis != .seen }, work)
    let computation = try? Computation(added, baseTypes: types, matching: matching)
    // An operand is refused only by the type of its whole column.
    if computation == nil { try types.settle(typed, work) }
    state = Locked(State(computation: try computation ?? Computation(added, baseTypes: types, matching: matching)))
    note(typed.flatMap { types.notices(for: $0, Misfits()) } + types.noticesOfUnits(in: typed))
    note(OperandDoubts(added: added, types: types).notices)
  }

  var computation: Computation { state.with { $0.computation } }

  var revision: Int { state.with { $0.revision } }

  var notices: [Notice] {
    let (computation, notices) = state.with { ($0.computation, $0.notices) }
    let misfits = computation.ledger.misfits
    return notices + misfits.noticesOfComputedTexts
      + misfits.columns.flatMap { misfits.notices($0, name: names[$0.index], kind: computation.types[$0].kind) }
  }

  /// Decides again the types of `doubted`, where `used` has met unreadable values. True if its results are out of date.
  func reconsider(_ doubted: [ColumnID], after used: Computation) throws -> Bool {
    // The end of a pipe may never come.
    guard !doubted.isEmpty, let work = Threads.currentWork, !base.extent.isOpenPipe else { return false }
    try settling.with { _ in
      let columns = state.with { state in doubted.filter { used.added.isOfBase($0) && !state.settled.contains($0) } }
      guard !columns.isEmpty else { return }
      try settle(columns, WorkHandle(within: work, reports: false))
      state.with { $0.settled.formUnion(columns) }
    }
    return computation !== used
  }

  private func settle(_ columns: [ColumnID], _ work: WorkHandle) throws {
    let old = computation
    var types = old.baseTypes
    try types.settle(columns, work)
    let changed = columns.filter { types[$0] != old.baseTypes[$0] }
    guard !changed.isEmpty else { return }
    // The added columns have their types already, so an operand has to keep its kind.
    let keepsKinds = changed.allSatisfy { types[$0].kind == old.baseTypes[$0].kind }
    guard keepsKinds, let revised = try? Computation(old.added, baseTypes: types, matching: matching) else { return }
    state.with { state in
      state.computation = revised
      state.revision += 1
    }
    note(changed.flatMap { types.notices(for: $0, Misfits()) } + types.noticesOfUnits(in: changed))
    note(changed.compactMap { Self.notice(of: names[$0.index], from: old.baseTypes[$0], to: types[$0]) })
  }

  /// Rows that were printed before cannot be taken back.
  private static func notice(of name: String, from old: ValueType, to new: ValueType) -> Notice? {
    let summary = "\(name.abridged): later rows are spelled otherwise than the first, which may have been misread"
    if old.kind == .date, old.spelling.dateOrder != new.spelling.dateOrder {
      return Notice(summary, remedy: "--date-order \(new.spelling.dateOrder) reads all alike")
    }
    guard old.kind == .number, old.spelling.decimal != new.spelling.decimal else { return nil }
    return Notice(summary, remedy: "--decimal \(new.spelling.decimal) reads all alike")
  }

  private func note(_ notices: [Notice]) { state.with { $0.notices = ($0.notices + notices).withoutRepeats() } }

  /// The computed cells of one row of the base. A failure leaves them empty, with a notice.
  /// `index` is nil for a row that is not the table's own, whose misfits do not count.
  func cells(of row: Row, at index: Int?, needed: [Bool], schema: Schema) -> [(shown: String, value: String)] {
    let computation = computation
    let block = Block([row], of: schema)
    block.firstRow = index ?? 0
    block.preferVectors(for: computation.added.baseOperands, of: row)
    do {
      let misfits = try computation.widen(block, needed: needed)
      if index != nil { computation.ledger.enter(misfits, of: block, types: computation.types) }
    } catch {
      note([Notice("some cells are left empty: \(error)")])
      return []
    }
    defer { withExtendedLifetime(block) {} }
    return computation.added.places.map { place in
      let value = block.mayStoreValues(in: place) ? block.value(0, place) : block.cell(0, place)
      let style = schema.columns[place].style
      return (style?.text(ofValue: value) ?? block.cell(0, place).string, value.string)
    }
  }
}

extension Block {
  /// For a block that was made of `row` alone. Its vectors then say what a typed table's would of each cell.
  func preferVectors(for columns: [ColumnID], of row: Row) {
    preferVectors(for: columns, width: row.count)
    for column in columns {
      if let form = row.forms[ifPresent: column.index], form.kind == .nested { vector(column.index)?.kind = form.kind }
    }
  }
}
