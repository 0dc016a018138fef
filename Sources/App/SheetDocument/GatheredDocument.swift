import SheetBase
import SheetFormats
import SheetIO
import SheetOptions
import SheetPlatform
import SheetTable
import SheetWork

/// Documents whose table is made from several files, or by a query.
extension Document {
  /// For options that gather all `paths` into one table. A query is left for `updated`, since it is long work.
  package init(gathering paths: [String], options: ViewOptions, _ work: WorkHandle, deadline: Double? = nil) throws {
    var gathering = Gathering(paths: paths)
    try gathering.open(for: options, reloads: false, work, deadline: deadline)
    var unasked = options
    unasked.sql = nil
    unasked.diff = nil
    let table = options.sql == nil ? try gathering.table(for: options, work) : MemoryTable.placeholder()
    self.init(table, from: gathering, options: unasked)
  }

  private init(_ table: any Table, from gathering: Gathering, options: ViewOptions) {
    let paths = gathering.allPaths
    let isOfSeveral = options.concatenates && paths.count > 1
    self.init(name: isOfSeveral ? paths.count.counted("file") : Self.name(ofPath: gathering.paths[0]), table: table)
    input = gathering.queried.first?.input
    isGathered = true
    self.gathering = gathering
    self.options = options
  }

  /// Whether its rows come from files, as against a table that the program made for a panel.
  package var isOfFiles: Bool { input != nil || isGathered }

  package var canBeReloaded: Bool { input?.canBeReopened ?? isGathered }

  var noticesOfComparison: [Notice] {
    guard options.sql != nil, differences != nil else { return [] }
    return [Notice("the query's result is compared with the old file as it is; the query is not run on that")]
  }

  /// As a command line would name its files.
  package var paths: [String] {
    if isGathered, let gathering { return gathering.allPaths }
    return input.map { [$0.path ?? Self.standardInputPath] } ?? []
  }

  /// The files of a union, with those in its folders.
  package var joinedPaths: [String] { gathering?.union?.table.paths ?? [] }

  /// The documents of single files that its table reads: itself, or those that its query can name.
  var parts: [Document] { isGathered ? gathering?.queried ?? [] : [self] }

  /// The same, with the files of the other tabs for `:sql` and `:concat` to use.
  package func among(_ tabs: [Document]) -> Document {
    var gathering = currentGathering
    var known = Set(gathering.paths)
    let opened = tabs.compactMap(\.ownFile).filter { !$0.base.schema.traits.isPlaceholder || $0.opened.entries.isEmpty }
    gathering.neighbours = opened.filter { known.insert($0.paths[0]).inserted }
    var document = self
    document.gathering = gathering
    return document
  }

  /// Before any comparison.
  func regathered(for wanted: ViewOptions, reloads: Bool, _ work: WorkHandle) throws -> Document {
    var gathering = currentGathering
    guard wanted.gathersFiles else {
      var file = try gathering.firstFile(for: wanted, reloads: reloads, work)
      file.gathering = gathering
      return file
    }
    if isGathered, !reloads, options.gathersSame(as: wanted) { return self }
    try gathering.open(for: wanted, reloads: reloads, work)
    return Document(try gathering.table(for: wanted, work), from: gathering, options: wanted)
  }

  /// Nil for a union that was one from the start, and for a table that the program made.
  private var ownFile: Document? {
    guard !isGathered else { return gathering?.files.first }
    var file = self
    file.gathering = nil
    return input == nil ? nil : file
  }

  /// With its own file as it is read now.
  private var currentGathering: Gathering {
    var current = gathering ?? Gathering(paths: paths)
    if let ownFile { current.files = [ownFile] + current.files.dropFirst() }
    return current
  }
}

extension ViewOptions {
  /// Whether both make the same table of the same files.
  func gathersSame(as other: ViewOptions) -> Bool {
    sql == other.sql && concatenates == other.concatenates && reading == other.reading && liveness == other.liveness
  }
}
