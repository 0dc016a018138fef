import SheetBase
import SheetSQLite
import SheetWork

/// Where one loop of a query stands in a table.
final class Cursor {
  /// Where the row after the current one comes from.
  private enum Supply {
    case stream(BatchStream)
    case held(HeldRows, nextBatch: Int)
    case grouped(GroupedRows, nextBatch: Int)
    case matches(HeldRows, hash: UInt64, entry: Int?)
  }

  unowned let module: Module
  /// Nil after the last row.
  private(set) var batch: Batch?
  private var row: Int = 0
  private var places: [Int?] = []
  private var supply: Supply?
  /// Where the run of rows ends that need no look at `supply`.
  private var endOfRun: Int = 0

  init(in module: Module) { self.module = module }

  var rowID: Int { (batch?.index(ofRow: row) ?? 0) + 1 }

  /// A first pass streams the rows. They are held only for a look-up, for groups, or where the pass turns out to be repeated.
  func start(_ plan: Plan, key: [ValueReference]) throws {
    places = plan.places
    defer { plan.wasUsed = true }
    // A look-up such as `id = (select max(id) ...)` comes only once, and SQLite tests each row anyway.
    let isWorthIndexing = plan.wasUsed || !plan.isOfLargestTable
    if !plan.keys.isEmpty, isWorthIndexing {
      var hash = KeyHash(order: module.table.order)
      for value in key { hash.add(value) }
      supply = .matches(try module.heldRows(for: plan), hash: hash.bits, entry: nil)
    } else if !plan.groupKeys.isEmpty {
      supply = .grouped(try module.groupedRows(for: plan), nextBatch: 0)
    } else if plan.wasUsed {
      supply = .held(try module.heldRows(for: plan), nextBatch: 0)
    } else {
      supply = .stream(module.stream(for: plan))
    }
    try startRun()
  }

  /// False where the next row takes `startRun`.
  @inline(__always) func stepWithinRun() -> Bool {
    row &+= 1
    return row < endOfRun
  }

  func startRun() throws {
    row = 0
    switch supply {
    case nil:
      batch = nil
    case .stream(let stream):
      batch = try stream.next(idle: module.connection.mayGoOn)
    case .held(let held, let nextBatch):
      batch = held.batches[ifPresent: nextBatch]
      supply = .held(held, nextBatch: nextBatch + 1)
    case .grouped(let grouped, let nextBatch):
      batch = grouped.batch(at: nextBatch)
      supply = .grouped(grouped, nextBatch: nextBatch + 1)
    case .matches(let held, let hash, let previous):
      let entry = held.entry(with: hash, after: previous)
      supply = .matches(held, hash: hash, entry: entry)
      batch = entry.map { held.batches[Int(held[$0].batch)] }
      row = entry.map { Int(held[$0].row) } ?? 0
      endOfRun = row + 1
      return
    }
    endOfRun = batch?.rowCount ?? 0
  }

  @inline(__always) func give(column: Int, to context: OpaquePointer?) {
    guard column < places.count, let place = places[column] else { return }
    batch?.give(row: row, place: place, to: FunctionCall(context))
  }
}
