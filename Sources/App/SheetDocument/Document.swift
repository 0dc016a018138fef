import SheetDiff
import SheetIO
import SheetOptions
import SheetPlatform
import SheetTable
import SheetWork

/// An input, the table that some options read from it, and what it is compared with.
package struct Document: Sendable {
  /// For titles and messages.
  package let name: String
  /// Nil for a table that the program made.
  package private(set) var input: Input?
  package private(set) var base: any Table
  package private(set) var diff: DiffTable?
  /// What changed at the last reload of a watched file.
  package private(set) var marks: Comparison?
  /// How many bytes the input had when `base` was guessed, and whether that was all.
  private var seen: (size: Int, phase: Extent.Phase) = (0, .done)
  private var old: Input?
  /// The columns of a followed file before it was rotated, for a successor that has no header of its own.
  private var predecessor: Schema?
  private var options: ViewOptions = ViewOptions()

  package init(name: String, table: any Table, input: Input? = nil) {
    self.name = name
    self.input = input
    base = table
  }

  /// `-` is standard input. A comparison is left for `updated`, since it is long work.
  package init(path: String, options: ViewOptions, _ work: WorkHandle, deadline: Double? = nil) throws {
    let name = path == "-" ? "standard input" : path
    let input = try Self.naming(name) {
      try Input(path: path == "-" ? nil : path, mode: Self.mode(for: options), signal: work.signal)
    }
    try self.init(name: name, input: input, options: options, work, deadline: deadline)
  }

  package init(
    name: String, input: Input, options: ViewOptions, after predecessor: Schema? = nil, _ work: WorkHandle,
    deadline: Double? = nil
  ) throws {
    let status = input.source.status
    self.init(
      name: name,
      table: try Self.naming(name) { try input.table(options.reading, after: predecessor, work, deadline: deadline) },
      input: input)
    self.options.reading = options.reading
    (seen, self.predecessor) = ((status.size, status.phase), predecessor)
  }

  package var table: any Table { diff ?? base }

  /// Whether the guesses were made from less than is there now, or is about to be.
  package var canBeRevised: Bool {
    guard base.schema.isProvisional, let status = input?.source.status else { return false }
    return (status.size, status.phase) != seen
  }

  package func suits(_ wanted: ViewOptions) -> Bool {
    guard let input else { return true }
    let isModeRight = input.stamp == nil || input.path == nil || input.mode == Self.mode(for: wanted)
    return isModeRight && options.reading == wanted.reading && options.diff == wanted.diff
      && (diff == nil || options.key == wanted.key)
  }

  /// The document for `wanted`. With `reloads`, a file is opened afresh, and a watched one is marked.
  package func updated(for wanted: ViewOptions, reloads: Bool = false, _ work: WorkHandle, deadline: Double? = nil)
    throws
    -> Document
  {
    guard var input, reloads || canBeRevised || !suits(wanted) else { return self }
    var next = self
    let mode = Self.mode(for: wanted)
    if let path = input.path, input.stamp != nil, reloads || input.mode != mode {
      input = try Self.naming(name) { try Input(path: path, mode: mode, signal: work.signal) }
    }
    if input !== self.input || options.reading != wanted.reading || base.schema.isProvisional {
      let before = mode != .follow || options.reading != wanted.reading ? nil : reloads ? base.schema : predecessor
      next = try Document(
        name: name, input: input, options: wanted, after: before, work, deadline: wanted.diff == nil ? deadline : nil)
    }
    (next.options, next.diff) = (wanted, nil)
    if let path = wanted.diff {
      guard input.path != nil || path != "-" else { throw Failure("only one of the two tables can be standard input") }
      let kept = options.diff == path && !(reloads && old?.stamp != nil) ? old : nil
      let old = try kept ?? Self.naming(path) { try Input(path: path == "-" ? nil : path, signal: work.signal) }
      let before = try Self.naming(path) { try next.oldTable(old, work) }
      next.old = old
      next.diff = try Self.naming(name) {
        DiffTable(try Comparison(old: before, new: next.base, key: wanted.key, work))
      }
    } else if reloads, wanted.liveness == .watch {
      // A half-written file may lack the key, and then it is simply not marked.
      let marks = try? Comparison(old: base, new: next.base, key: wanted.key, work)
      try work.check()
      next.marks = marks
    }
    return next
  }

  /// Throws what ended the reading early, if anything did.
  package func checkWhole() throws {
    if let failure = table.extent.failure { try Self.naming(name) { throw failure } }
  }

  /// Puts the file's name before what `body` throws.
  package static func naming<Result>(_ name: String, _ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch  where !(error is WorkHandle.Stopped || error is Descriptor.WriteError || error is Named) {
      throw Named(description: "\(name): \(error)")
    }
  }

  private struct Named: Error, CustomStringConvertible { let description: String }

  /// The old file may be of another kind, so only what is said about the table's shape applies to it too.
  private func oldTable(_ old: Input, _ work: WorkHandle) throws -> any Table {
    var reading = options.reading
    reading.types = []
    let given = Result { try old.table(reading, work) }
    let names = Set(base.schema.columns.map(\.name))
    var table = try? given.get()
    if table?.schema.columns.contains(where: { names.contains($0.name) }) != true {
      (reading.delimiter, reading.quote, reading.encoding, reading.sheet) = (nil, nil, nil, nil)
      table = try? old.table(reading, work)
    }
    let chosen = try table ?? given.get()
    try chosen.finish(work)
    return chosen
  }

  private static func mode(for options: ViewOptions) -> Input.Mode {
    // A comparison needs a table that holds still, so following one means watching it.
    options.liveness == nil ? .once : options.liveness == .watch || options.diff != nil ? .snapshot : .follow
  }
}
