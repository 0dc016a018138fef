import SheetBase
import SheetFormats
import SheetIO
import SheetOptions
import SheetPlatform
import SheetSQL
import SheetSteps
import SheetTable
import SheetWork

/// Documents whose steps read several files: as one table, or by name in a query.
extension Document {
  /// For options that gather all `paths`.
  package init(gathering paths: [String], options: ViewOptions, _ work: WorkHandle, deadline: Double? = nil) throws {
    var gathering = Gathering(paths: paths)
    try gathering.open(for: options, reloads: false, work, deadline: deadline)
    self.init(from: gathering, options: options)
  }

  private init(from gathering: Gathering, options: ViewOptions) {
    let paths = gathering.allPaths
    let isOfSeveral = gathering.union != nil && paths.count > 1
    let name = isOfSeveral ? paths.count.counted("file") : Self.name(ofPath: gathering.paths[0])
    self.init(name: name, table: gathering.firstTable)
    input = gathering.queried.first?.input
    isGathered = true
    self.gathering = gathering
    self.options = options
  }

  /// Whether its rows come from files, as against a table that the program made for a panel.
  package var isOfFiles: Bool { input != nil || isGathered }

  package var canBeReloaded: Bool { input?.canBeReopened ?? isGathered }

  package var queryFiles: [QueryFile] { isGathered ? gathering?.queryFiles ?? [] : [] }

  /// Whether a slow pipe among the files of a query was opened before it had sent its sample.
  var awaitsSamples: Bool { isGathered && parts.contains(where: \.base.schema.isProvisional) }

  /// As a command line would name its files.
  package var paths: [String] {
    if isGathered, let gathering { return gathering.allPaths }
    return input.map { [$0.path ?? Self.standardInputPath] } ?? []
  }

  /// The files of a union, and those in the folders that it reads.
  package var unitedPaths: [String] {
    ([base] + parts.map(\.base)).flatMap { ($0 as? ConcatenatedTable)?.paths ?? [] }.withoutRepeats()
  }

  /// The documents of single files that its table reads: itself, or those that its query can name.
  package var parts: [Document] { isGathered ? gathering?.queried ?? [] : [self] }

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

  func regathered(for wanted: ViewOptions, reloads: Bool, _ work: WorkHandle) throws -> Document {
    var gathering = currentGathering
    guard wanted.gathersFiles else {
      var file = try gathering.firstFile(for: wanted, reloads: reloads, work)
      file.gathering = gathering
      return file
    }
    if isGathered, !reloads, !awaitsSamples, options.gathersSame(as: wanted) { return self }
    try gathering.open(for: wanted, reloads: reloads, work)
    return Document(from: gathering, options: wanted)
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
  /// Whether both read the same files in the same way. A new query may name a tab that has been opened since.
  func gathersSame(as other: ViewOptions) -> Bool {
    let joinsSame = steps.contains(ConcatStep.self) == other.steps.contains(ConcatStep.self)
    let queriesSame =
      steps.all(SQLStep.self) == other.steps.all(SQLStep.self) && startsWithQuery == other.startsWithQuery
    return joinsSame && queriesSame && readingOfSource == other.readingOfSource && liveness == other.liveness
  }

  /// Whether no other step reads the files before a query does.
  var startsWithQuery: Bool {
    steps.steps.first { !($0 is ConcatStep) } is SQLStep
  }
}
