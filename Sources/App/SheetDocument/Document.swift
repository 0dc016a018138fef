import SheetDiff
import SheetFormats
import SheetIO
import SheetOptions
import SheetPlatform
import SheetSteps
import SheetTable
import SheetWork

/// An input, the table that some options read from it, and the other files that the steps of a view may read.
package struct Document: StepFiles {
  /// How far the input had come when a table was guessed from it.
  private struct InputState: Equatable {
    var size: Int = 0
    var phase: Extent.Phase = .done

    init() {}

    init(_ input: Input) {
      let status = input.source.status
      size = status.size
      phase = status.phase
    }
  }

  private struct NamedError: Error, CustomStringConvertible {
    let description: String
  }

  /// What stands for standard input among the paths.
  package static let standardInputPath: String = "-"

  /// For titles and messages.
  package let name: String
  /// Nil for a union, and for a table that the program made. A query has that of its first file.
  package internal(set) var input: Input?
  package private(set) var opened: OpenedTable
  private var guessedFrom: InputState = InputState()
  private(set) var others: OtherInputs = OtherInputs()
  /// In a `sibling`, the index of the input's table that was opened first.
  private var home: Int?
  /// The columns of a followed file before it was rotated, for a successor that has no header of its own.
  private var predecessor: Schema?
  var options: ViewOptions = ViewOptions()
  /// It is kept when the view stops gathering, for an undo.
  var gathering: Gathering?
  /// Whether its table is made from `gathering`.
  var isGathered: Bool = false

  package init(name: String, table: any Table) {
    self.name = name
    opened = OpenedTable(table)
  }

  package init(path: String, options: ViewOptions, _ work: WorkHandle, deadline: Double? = nil) throws {
    let name = Self.name(ofPath: path)
    let input = try Self.naming(name) { try Self.input(at: path, mode: Self.mode(for: options), work) }
    try self.init(name: name, input: input, options: options, work, deadline: deadline)
  }

  private init(
    name: String, input: Input, options: ViewOptions, after predecessor: Schema? = nil, _ work: WorkHandle,
    deadline: Double?
  ) throws {
    self.name = name
    self.input = input
    self.predecessor = predecessor
    self.options.reading = options.readingOfSource
    guessedFrom = InputState(input)
    // A guess that was hurried after the input had ended would never be revised.
    let deadline = guessedFrom.phase == .done ? nil : deadline
    opened = try Self.naming(name) {
      try OpenedTable(input, options: options.readingOfSource, after: predecessor, work, deadline: deadline)
    }
  }

  /// The table as it was read, before any step.
  package var base: any Table { opened.table }

  /// What the first of `steps` is given: the data rows, unless it is a comparison, a check or a trace, which see all.
  func source(for steps: StepList, _ work: WorkHandle) throws -> any Table {
    guard let first = steps.steps.first(where: { !($0 is ConcatStep) }),
      !first.kind.seesEveryRow
    else { return base }
    return try opened.records(work)
  }

  /// Whether the guesses were made from less than is there now, or is about to be.
  package var canBeRevised: Bool {
    guard base.schema.isProvisional, !isGathered, let input else { return false }
    return InputState(input) != guessedFrom
  }

  /// Another table of the same input, which is left for `updated` to open.
  package func sibling(at index: Int) -> Document {
    var sibling = Document(name: name, table: base)
    sibling.input = input
    sibling.others = others
    sibling.home = opened.index
    sibling.opened = opened.placeholder(at: index)
    return sibling
  }

  package func suits(_ wanted: ViewOptions) -> Bool {
    guard isOfFiles else { return true }
    guard !opened.isPostponed else { return false }
    guard options.otherPaths == wanted.otherPaths, isGathered == wanted.gathersFiles else { return false }
    guard let input, !isGathered else { return options.gathersSame(as: wanted) }
    let isModeRight = !input.canBeReopened || input.mode == Self.mode(for: wanted)
    return isModeRight && options.readingOfSource == wanted.readingOfSource
  }

  /// The document for `wanted`. With `reloads`, its files are opened afresh.
  package func updated(for wanted: ViewOptions, reloads: Bool = false, _ work: WorkHandle, deadline: Double? = nil)
    throws -> Document
  {
    guard isOfFiles, reloads || canBeRevised || awaitsSamples || !suits(wanted) else { return self }
    var next = self
    if isGathered || wanted.gathersFiles {
      next = try regathered(for: wanted, reloads: reloads, work)
    } else if let input {
      next = try reread(input, for: wanted, reloads: reloads, work, deadline: deadline)
      next.gathering = gathering
    }
    next.options = wanted
    next.others = others
    next.home = home
    let stillJoined = reloads ? [] : options.joinedPaths.filter(wanted.joinedPaths.contains)
    if reloads || options.otherPaths != wanted.otherPaths { others.closeFiles(but: stillJoined) }
    return next
  }

  /// Throws where what has been read may be a mix of two versions of a file.
  package func checkNotRewritten() throws {
    let other = options.otherPaths.first { others[$0]?.wasRewritten ?? false }
    let name = parts.first(where: \.wasRewritten)?.name ?? other
    if let name { throw Self.named(Failure.inputChanged, name) }
  }

  /// Puts the file's name before what `body` throws.
  package static func naming<Result>(_ name: String, _ body: () throws -> Result) throws -> Result {
    do { return try body() } catch { throw named(error, name) }
  }

  package static func named(_ error: any Error, _ name: String) -> any Error {
    let isNotAboutFile = error is WorkHandle.Stopped || error is Descriptor.WriteError
    guard !isNotAboutFile, !(error is NamedError) else { return error }
    return NamedError(description: "\(name): \(error)")
  }

  /// For a query to read. Nil keeps its options.
  func readAgain(for wanted: ViewOptions? = nil, reloads: Bool, _ work: WorkHandle) throws -> Document {
    guard let input else { return self }
    var reading = wanted ?? options
    if wanted == nil { reading.liveness = input.mode == .once ? nil : .watch }
    return try reread(input, for: reading, reloads: reloads, work, deadline: nil)
  }

  private func reread(_ current: Input, for wanted: ViewOptions, reloads: Bool, _ work: WorkHandle, deadline: Double?)
    throws -> Document
  {
    let mode = Self.mode(for: wanted)
    var input = current
    if let path = input.path, input.canBeReopened, reloads || input.mode != mode {
      input = try Self.naming(name) { try Input(path: path, mode: mode, signal: work.signal) }
    }
    let isSameReading = options.readingOfSource == wanted.readingOfSource
    guard input !== current || !isSameReading || base.schema.isProvisional else { return self }
    var earlierSchema: Schema?
    if mode == .follow, isSameReading { earlierSchema = reloads ? base.schema : predecessor }
    let patience = wanted.diff == nil ? deadline : nil
    return try Document(name: name, input: input, options: wanted, after: earlierSchema, work, deadline: patience)
  }

  package func differences(of table: any Table, fromFileAt path: String, rules: ComparisonRules, _ work: WorkHandle)
    throws
    -> Differences
  {
    try checkReadOnce(path)
    // What a step has made has no other sheets beside it.
    let isAsRead = table === base
    let scope = isAsRead ? scopeOfComparison : .chosen
    // A union has no input, and no other tables that one would be needed for.
    let input = input ?? Input(source: MemorySource([]))
    var reading = options.reading
    if isAsRead, !isGathered { reading.compare(with: path) }
    let new = ComparedInput(
      name: name, input: input, reading: reading, opened: isAsRead ? opened : OpenedTable(table))
    let old = try ComparedInput(
      old: Self.naming(path) { try others.input(at: path, mode: .once, work) }, name: path,
      sheet: scope == .chosen ? options.reading.sheet : nil, like: new, work)
    return try Self.naming(name) { try Differences(old: old, new: new, scope: scope, rules: rules, work) }
  }

  /// A tab names its sheet only to open it.
  var isChosenByName: Bool { options.reading.sheet != nil && home == nil }

  private var scopeOfComparison: Differences.Scope {
    if isGathered { return .chosen }
    if let home { return .namesake(home: home) }
    return options.reading.sheet == nil ? .everySheet : .chosen
  }

  func checkReadOnce(_ otherPath: String) throws {
    guard otherPath == Self.standardInputPath, paths.contains(otherPath) else { return }
    throw Failure("only one of the two tables can be standard input")
  }

  package static func stamp(ofPath path: String) -> FileStamp? {
    path == standardInputPath ? FileStamp(.standardInput) : FileStamp(path: path)
  }

  static func name(ofPath path: String) -> String { path == standardInputPath ? "standard input" : path }

  static func input(at path: String, mode: Input.Mode, _ work: WorkHandle) throws -> Input {
    try Input(path: path == standardInputPath ? nil : path, mode: mode, signal: work.signal)
  }

  private static func mode(for options: ViewOptions) -> Input.Mode {
    switch options.liveness {
    case nil: .once
    case .watch: .snapshot
    // A comparison and a query need a table that holds still, so following one means watching it.
    case .follow: options.steps.steps.contains(where: \.kind.readsFiles) ? .snapshot : .follow
    }
  }
}

extension ViewOptions {
  /// The files that its steps read besides the input.
  package var otherPaths: [String] { steps.all(DiffStep.self).map(\.path) + joinedPaths }

  package var joinedPaths: [String] { steps.all(JoinStep.self).compactMap(\.input?.path) }
}

extension Input {
  /// False for a pipe and for standard input.
  package var canBeReopened: Bool { path != nil && stamp != nil }
}
