import SheetBase
import SheetSQLite

/// Where one loop of a query stands in a table.
final class Cursor {
  /// Where the row after the current one comes from.
  private enum Supply {
    case stream(BatchStream)
    case held(HeldRows, nextBatch: Int)
  }

  unowned(unsafe) let module: Module
  /// Nil after the last row.
  private(set) var cells: Batch.Cells?
  /// What keeps those, but for a look-up.
  private var batch: Batch?
  /// Among `cells`.
  private(set) var row: Int = 0
  /// Where the run of rows ends that need no look at `supply`.
  private var endOfRun: Int = 0
  private var plan: Plan?
  /// Each column's place among the used ones, or -1.
  private let places: Buffer<Int> = Buffer()
  private var supply: Supply?
  /// Set in place of `supply` once the plan looks rows up.
  private var index: HeldRows?
  /// That of the current row in `index`.
  private var entry: Int?
  private var isHeld: Bool = false
  private var lookAhead: LookAhead?

  init(in module: Module) { self.module = module }

  /// How many columns `cells` have.
  var columnCount: Int { plan?.columns.count ?? 0 }

  var rowID: Int {
    let own = entry.flatMap { entry in index.map { $0.batches[Int($0[entry].batch)] } } ?? batch
    return (own?.index(ofRow: row) ?? 0) + 1
  }

  /// `number` is that of a plan.
  @inline(__always) func start(plan number: Int, key: some Sequence<ValueReference>) throws {
    if index == nil || plan?.number != number { try prepare(module.plans[number], key: Array(key)) }
    guard let index else { return try startRun() }
    lookAhead?.prepare(index)
    move(to: KeyHash(of: key, order: index.order).flatMap { index.firstEntry(with: $0.bits) }, in: index)
  }

  /// False where the next row takes `startRun`.
  @inline(__always) func stepWithinRun() -> Bool {
    row &+= 1
    return row < endOfRun
  }

  func startRun() throws {
    if let index { return move(to: entry.flatMap(index.entry(after:)), in: index) }
    switch supply {
    case nil:
      batch = nil
    case .stream(let stream):
      batch = try stream.next(idle: module.connection.mayGoOn)
    case .held(let held, let nextBatch):
      batch = held.batches[ifPresent: nextBatch]
      supply = .held(held, nextBatch: nextBatch + 1)
    }
    cells = batch?.cells
    row = 0
    endOfRun = batch?.rowCount ?? 0
  }

  @inline(__always) func give(column: Int, to context: OpaquePointer?) {
    guard column < places.count, places[column] >= 0 else { return }
    cells?.give(row: row, place: places[column], isHeld: isHeld, to: FunctionCall(context))
  }

  /// A first pass streams the rows. They are held only for a look-up, or where the pass turns out to be repeated.
  private func prepare(_ plan: Plan, key: [ValueReference]) throws {
    defer { plan.wasUsed = true }
    self.plan = plan
    places.count = 0
    for place in plan.places { places.append(place ?? -1) }
    (supply, index, entry, lookAhead, cells, isHeld) = (nil, nil, nil, nil, nil, true)
    // A look-up such as `id = (select max(id) ...)` comes only once, and SQLite tests each row anyway.
    let isWorthIndexing = plan.wasUsed || !plan.isOfLargestTable
    if plan.looksUp, isWorthIndexing, case let held = try module.heldRows(for: plan), held.isIndexed {
      index = held
      if let outer = module.shared.streamingCursor, !held.fitsCache {
        lookAhead = LookAhead(for: key, from: outer, order: held.order)
      }
    } else if !plan.groupKeys.isEmpty {
      supply = .stream(try module.groupedStream(for: plan))
      isHeld = false
    } else if plan.wasUsed {
      supply = .held(try module.heldRows(for: plan), nextBatch: 0)
    } else {
      supply = .stream(module.stream(for: plan))
      isHeld = false
    }
    if !isHeld { module.shared.streamingCursor = self }
  }

  @inline(__always) private func move(to found: Int?, in index: HeldRows) {
    entry = found
    // Not by `map`, whose nil a debug build of Swift 6.3 takes for a value of this type.
    guard let found else {
      (cells, row, endOfRun) = (nil, 0, 0)
      return
    }
    let own = index.cells[Int(index[found].batch)]
    cells = own
    row = Int(index[found].row)
    endOfRun = row &+ 1
    own.prefetchValues(row: row, columnCount: index.columnCount)
    own.prefetchTexts(row: row, columnCount: index.columnCount)
  }
}
