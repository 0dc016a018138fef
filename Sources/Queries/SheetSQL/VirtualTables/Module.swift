import CSQLite
import SheetBase
import SheetPlatform
import SheetSQLite
import SheetWork

/// Serves one table to a connection, which owns it. A module is a table of its own name, so nothing is ever created.
final class Module {
  /// What the modules of one query share.
  final class Shared {
    let work: WorkHandle
    let budget: MemoryBudget = MemoryBudget(for: "this query")
    var mostRows: Double = 0
    var computedKeys: [ComputedKeys.Key] = []
    /// The last that has begun to go through a table. A join's keys are likely to come from it.
    weak var streamingCursor: Cursor?

    init(_ work: WorkHandle) { self.work = work }
  }

  let table: VirtualTable
  unowned let connection: Connection
  let shared: Shared
  /// SQLite knows each by its index.
  private(set) var plans: [Plan] = []

  private init(_ table: VirtualTable, on connection: Connection, shared: Shared) {
    self.table = table
    self.connection = connection
    self.shared = shared
  }

  static func register(_ table: VirtualTable, on connection: Connection, shared: Shared) throws {
    shared.mostRows = max(shared.mostRows, table.estimatedRows)
    let module = Unmanaged.passRetained(Module(table, on: connection, shared: shared))
    let code = sqlite.sqlite3_create_module_v2(connection.handle, table.name, Callbacks.all, module.toOpaque()) {
      if let pointer = $0 { Unmanaged<Module>.fromOpaque(pointer).release() }
    }
    guard code == SQLITE_OK else { throw connection.lastError }
  }

  func answer(_ question: UnsafeMutablePointer<sqlite3_index_info>) {
    question.pointee.idxNum = Int32(plans.count)
    plans.append(
      Plan(number: plans.count, for: table, isLargest: table.estimatedRows == shared.mostRows, question: question))
  }

  func stream(for plan: Plan) -> BatchStream {
    BatchStream(within: shared.work) { [table, columns = plan.columns] in try table.scan(columns, $0, take: $1) }
  }

  func groupedStream(for plan: Plan) throws -> BatchStream {
    BatchStream(within: shared.work, make: try groupedRows(for: plan).merge)
  }

  private func groupedRows(for plan: Plan) throws -> GroupedRows {
    if let grouped = plan.groupedRows { return grouped }
    let grouping = Grouping(keys: plan.groupKeys, columnCount: plan.columns.count, dates: table.order)
    let stream = stream(for: plan)
    let grouped = try GroupedRows(grouping, budget: shared.budget, shared.work) {
      try connection.mayGoOn()
      return try stream.next(idle: connection.mayGoOn)
    }
    plan.groupedRows = grouped
    return grouped
  }

  func heldRows(for plan: Plan) throws -> HeldRows {
    if let held = plan.heldRows { return held }
    let held = try HeldRows(
      stream(for: plan), columnCount: plan.columns.count, order: table.order, budget: shared.budget,
      idle: connection.mayGoOn)
    if let key = plan.computedKey {
      // A row that the query would pass over may make the expression fail. The rows then go without an index.
      let values = try Statement(shared.computedKeys[key].query, on: connection)
      try? held.index(budget: shared.budget) { _, _ in
        guard try values.step() else { throw Failure.inputChanged }
        return KeyHash(of: CollectionOfOne(values.value(at: 0)), order: table.order)
      }
    } else if !plan.keys.isEmpty {
      try held.index(budget: shared.budget) { KeyHash(of: plan.keys, row: $1, in: $0, order: table.order) }
    }
    plan.heldRows = held
    return held
  }

  /// Nil unless the function stands for a key that is computed from this table.
  func computedKey(ofFunction name: String) -> Int? {
    ComputedKeys.index(ofFunction: name).flatMap {
      shared.computedKeys[ifPresent: $0]?.table == table.name.lowercased() ? $0 : nil
    }
  }
}
