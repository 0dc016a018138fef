import SheetFormats
import SheetIO
import SheetOptions
import SheetPlatform
import SheetSQL
import SheetSteps
import SheetTable
import SheetWork

/// The files that one table is made from, by `--concat`, by `--sql`, or by a query of their union.
///
/// Each of its documents is of one file alone.
struct Gathering: Sendable {
  /// The document's own, and then those that the command line gave with it. The view's options say how to read them.
  let paths: [String]
  /// One for each of `paths`, once a query has needed them.
  var files: [Document] = []
  /// The files of the other tabs, as they are read there.
  var neighbours: [Document] = []
  private(set) var union: (table: ConcatenatedTable, reading: ReadingOptions)?
  /// Whether a union has taken a pipe's bytes, which no one else can have then.
  private var hasSpentPipe: Bool = false

  init(paths: [String], files: [Document] = []) {
    self.paths = paths
    self.files = files
  }

  var allPaths: [String] { paths + neighbours.flatMap(\.paths) }

  /// The documents that the table reads, unless it reads their union.
  var queried: [Document] { union == nil ? files + neighbours : [] }

  /// Opens what `view` needs, or reads it again. After `deadline`, a slow pipe gives a provisional table.
  mutating func open(for view: ViewOptions, reloads: Bool, _ work: WorkHandle, deadline: Double? = nil) throws {
    guard !view.steps.contains(ConcatStep.self) else { return try join(for: view, reloads: reloads, work) }
    union = nil
    files = try paths.indices.map { place in
      var options = Self.options(at: place, under: view)
      guard place == 0, view.hasTypesBeforeQuery else {
        return try file(at: place, for: options, reloads, work, deadline)
      }
      let known = try files.first ?? file(at: place, for: options, reloads, work, nil)
      options.reading.types = view.types(of: known.base.schema)
      return try known.readAgain(for: options, reloads: reloads, work)
    }
    neighbours = try neighbours.map { try $0.readAgain(reloads: reloads, work) }
  }

  /// What the first step is given, once they are open.
  var firstTable: any Table { union?.table ?? files.first?.base ?? MemoryTable.placeholder() }

  var queryFiles: [QueryFile] {
    if let union {
      return [QueryFile(path: allPaths.count == 1 ? paths[0] : "t", table: union.table, source: nil, index: 0)]
    }
    return queried.map { file in
      let path = file.paths == [Document.standardInputPath] ? "stdin" : file.name
      return QueryFile(path: path, table: file.base, source: file.opened.source, index: file.opened.index)
    }
  }

  /// The document's own file, for a view that no longer gathers.
  func firstFile(for view: ViewOptions, reloads: Bool, _ work: WorkHandle) throws -> Document {
    try file(at: 0, for: view, reloads, work, nil)
  }

  private func file(at place: Int, for options: ViewOptions, _ reloads: Bool, _ work: WorkHandle, _ deadline: Double?)
    throws -> Document
  {
    if place < files.count { return try files[place].readAgain(for: options, reloads: reloads, work) }
    guard !hasSpentPipe else { throw Failure.spentPipe }
    return try Document(path: paths[place], options: options, work, deadline: deadline)
  }

  private mutating func join(for view: ViewOptions, reloads: Bool, _ work: WorkHandle) throws {
    guard view.liveness == nil else { throw Failure("--concat cannot be watched or followed; reload it instead") }
    var reading = view.readingOfSource
    if view.steps.contains(SQLStep.self) { reading.types = [] }
    if view.hasTypesBeforeQuery {
      if union == nil { try join(reading: reading, reloads: reloads, work) }
      reading.types = view.types(of: firstTable.schema)
    }
    try join(reading: reading, reloads: reloads, work)
  }

  private mutating func join(reading: ReadingOptions, reloads: Bool, _ work: WorkHandle) throws {
    guard reloads || union?.reading != reading else { return }
    let isPipeRead = (files + neighbours).contains { !$0.canBeReloaded }
    guard !hasSpentPipe, !isPipeRead else { throw Failure.spentPipe }
    union = (try ConcatenatedTable(paths: allPaths, options: reading, work), reading)
    hasSpentPipe = allPaths.contains { $0 == Document.standardInputPath || FileStamp(path: $0)?.isNamedPipe ?? false }
  }

  /// How the file at `place` is read for a query.
  private static func options(at place: Int, under view: ViewOptions) -> ViewOptions {
    var options = ViewOptions()
    options.reading = view.reading
    // These may name a column of any file or of the result, so the query applies them.
    options.reading.types = []
    if place > 0 {
      options.reading.forgetTable()
      options.reading.edits = []
    }
    // A query needs tables that hold still, so following them means watching them.
    if view.liveness != nil { options.liveness = .watch }
    return options
  }
}

extension ViewOptions {
  /// Whether the steps before a query need types that the query cannot apply for them.
  fileprivate var hasTypesBeforeQuery: Bool {
    steps.contains(SQLStep.self) && !startsWithQuery && !readingOfSource.types.isEmpty
  }

  /// The others may be meant for the result of a query.
  fileprivate func types(of schema: Schema) -> [ReadingOptions.TypeRule] {
    readingOfSource.types.filter { (try? schema.column(named: $0.column)) != nil }
  }
}

extension Failure {
  package static var spentPipe: Failure { Failure("a pipe cannot be read again") }
}
