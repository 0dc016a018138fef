import CSQLite
import SheetSQLite
import SheetWork

/// Serves one table to a connection, which owns it. A module is a table of its own name, so nothing is ever created.
final class Module {
  /// What the modules of one query share.
  final class Shared {
    let work: WorkHandle
    let budget: MemoryBudget = MemoryBudget(for: "this query")
    var mostRows: Double = 0

    init(_ work: WorkHandle) { self.work = work }
  }

  let table: VirtualTable
  unowned let connection: Connection
  private let shared: Shared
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
    plans.append(Plan(for: table, isLargest: table.estimatedRows == shared.mostRows, question: question))
  }

  func stream(for plan: Plan) -> BatchStream { BatchStream(of: table, columns: plan.columns, within: shared.work) }

  func groupedRows(for plan: Plan) throws -> GroupedRows {
    if let grouped = plan.groupedRows { return grouped }
    let grouped = try GroupedRows(
      stream(for: plan), keys: plan.groupKeys, columnCount: plan.columns.count, budget: shared.budget,
      idle: connection.mayGoOn)
    plan.groupedRows = grouped
    return grouped
  }

  func heldRows(for plan: Plan) throws -> HeldRows {
    if let held = plan.heldRows { return held }
    let held = try HeldRows(
      stream(for: plan), keys: plan.keys, order: table.order, budget: shared.budget, idle: connection.mayGoOn)
    plan.heldRows = held
    return held
  }
}
