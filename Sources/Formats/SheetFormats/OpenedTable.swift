import SheetBase
import SheetFormula
import SheetIO
import SheetPlatform
import SheetSQLite
import SheetTable
import SheetValues
import SheetWork
import SheetWorkbook

/// A table, and the others that its input has.
package struct OpenedTable: Sendable {
  package private(set) var table: any Table
  /// Which of `entries` it is.
  package let index: Int

  /// Nil unless it is a sheet of a workbook.
  package private(set) var book: SharedBook?
  /// Whether `table` only stands in for a sheet whose formulas take long to compute.
  package private(set) var isPostponed: Bool = false
  private let ownSource: (any Source)?
  /// Made once, so that the results of steps can be kept.
  private let knownRecords: Locked<(any Table)?> = Locked(nil)
  private var zone: TimeZone?
  /// Whether no table was asked for, so that others may have been passed over.
  private var isDefault: Bool = false

  package init(_ table: any Table) { self.init(table, of: nil, index: 0) }

  private init(_ table: any Table, of source: (any Source)?, index: Int) {
    self.table = table
    book = (table as? any CalculatedTable)?.book
    ownSource = source
    self.index = index
  }

  /// For opening the other tables. A query reads a database by itself, so that is given as it is.
  package var source: (any Source)? {
    guard let ownSource, let zone, !(ownSource is SQLiteSource) else { return ownSource }
    return ZonedSource(base: ownSource, zone: zone)
  }

  /// What the steps take of its table.
  package func records(_ work: WorkHandle) throws -> any Table {
    if let known = knownRecords.current { return known }
    let records = try table.records(work)
    return knownRecords.with { known in
      known = known ?? records
      return known ?? records
    }
  }

  /// The name of the sheet that is clearly the data, where none was asked for and this one is only a cover.
  package func sheetBehindCover(_ work: WorkHandle) throws -> String? {
    let (mostRowsOfCover, mostSheetsTried) = (30, 8)
    guard isDefault, table.design != nil, entries.count > 1, let source else { return nil }
    func hasFigures(_ table: any Table) -> Bool {
      !table.schema.header.isEmpty && table.schema.columns.contains { $0.type.kind == .number } && table.extent.rows > 1
    }
    let schema = table.schema
    let isNarrow = schema.columns.count { $0.guess.basis != .nothing } <= 2
    let isCover = isNarrow && (schema.header.isEmpty || table.extent.rows < 2 || schema.columns.count == 1)
    guard table.extent.phase == .done, table.extent.rows <= mostRowsOfCover, isCover else { return nil }
    let others = entries.indices.filter { $0 != index && !entries[$0].isHidden }.prefix(mostSheetsTried)
    return try others.first { try hasFigures(source.openTable(at: $0, work)) }.map { entries[$0].name }
  }

  /// Empty where the input is one table with no name. A text may turn out to have more as it is read.
  package var entries: [TableEntry] { ownSource?.entries ?? [] }

  /// Nil where the input is one table with no name.
  package var name: String? { entries[ifPresent: index]?.name }

  /// Whether its source knows all its tables from the start, as a workbook's does.
  package var listsAllTables: Bool { table.design != nil || ownSource is FolderSource }

  /// A text is read to its end for that, since each table shows where the next starts.
  package func allEntries(of input: Input, options: ReadingOptions, _ work: WorkHandle) throws -> [TableEntry] {
    var plain = options
    plain.types = []
    plain.forgetShape()
    var latest = self
    while !latest.listsAllTables {
      let ownNumber = latest.index + 1
      let isFollowed = try latest.table.finish(work).nextTableNumber != nil
      let lastNumber = max(latest.entries.count, isFollowed ? ownNumber + 1 : ownNumber)
      guard lastNumber > ownNumber else { break }
      plain.sheet = String(lastNumber)
      let next = try OpenedTable(input, options: plain, work)
      guard next.index > latest.index else { break }
      latest = next
    }
    return latest.entries
  }

  /// For one who sees no tabs, and may not know that a text has several tables.
  package var noticeOfOthers: Notice? {
    let entries = entries
    let archive = ownSource as? Archive
    let isWorkbook = table.design != nil && archive == nil
    guard isDefault, !isWorkbook, entries.count > 1 else { return archive?.notice }
    let summary = "the input has \(entries.count) tables, and this is '\(entries[index].name)'"
    let parts = [summary, archive?.notice?.description].compactMap(\.self)
    return Notice.routine(parts.joined(separator: "; "), remedy: "--sheet chooses another")
  }

  /// Stands in for another of the input's tables until that is opened.
  package func placeholder(at index: Int) -> OpenedTable {
    var other = OpenedTable(MemoryTable.placeholder(traits: table.schema.traits), of: ownSource, index: index)
    other.zone = zone
    return other
  }

  /// Tells the format by the content. A folder is its tables as one.
  /// After `deadline`, a slow pipe gives a provisional table.
  package init(
    _ input: Input, options: ReadingOptions, after predecessor: Schema? = nil, _ work: WorkHandle,
    deadline: Double? = nil
  ) throws {
    if let folder = input.folder {
      guard let source = try FolderSource(folder, options: options, work) else {
        try self.init(Self.table(ofFolder: folder, options: options, work))
        return
      }
      let index = try source.index(ofTable: options.sheet)
      self.init(try source.openTable(at: index, work), of: source, index: index)
    } else {
      try self.init(unconverted: input, options: options, after: predecessor, work, deadline: deadline)
    }
    zone = options.zone
    table = try table.shown(in: zone, work)
  }

  /// With its instants as the file spells them, whatever the zone.
  init(
    unconverted input: Input, options: ReadingOptions, after predecessor: Schema? = nil, _ work: WorkHandle,
    deadline: Double? = nil
  ) throws {
    var opening = Opening(bytes: input.source, options: options, work: work, deadline: deadline)
    opening.options.follows = input.mode == .follow
    opening.predecessor = predecessor
    if let compression = try opening.head().withUnsafeBufferPointer(Compression.init) {
      opening.bytes = input.unpacking(compression, signal: work.signal)
      opening.compression = compression.rawValue
    } else if input.stamp != nil {
      opening.path = input.path
    }
    guard let source = try Self.source(for: opening, of: input) else {
      self.init(MemoryTable.placeholder(isProvisional: true))
      return
    }
    let index = try source.index(ofTable: options.sheet)
    let table: (any Table)?
    do { table = try source.openTable(at: index, work) } catch is WorkHandle.Postponed { table = nil }
    self.init(table ?? MemoryTable.placeholder(isProvisional: true), of: source, index: index)
    isPostponed = table == nil
    isDefault = options.sheet == nil
    guard options.edits.isEmpty || book != nil || isPostponed else {
      throw Failure("--set is for the cells of a workbook")
    }
  }

  private static func table(ofFolder path: String, options: ReadingOptions, _ work: WorkHandle) throws -> any Table {
    do {
      return try ConcatenatedTable(paths: [path], options: options, work)
    } catch let failure as Failure {
      // The caller names the input.
      throw Failure(String(failure.description.trimmingPrefix(path + ": ")))
    }
  }

  /// Nil where more input has to come first.
  private static func source(for opening: Opening, of input: Input) throws -> (any Source)? {
    var options = opening.options
    // An edit that names no sheet is of the one that is asked for.
    if options.edits.isEmpty { options.sheet = nil }
    if let known = input.workbook.current, known.options == options { return known.source }
    do {
      let source = try Formats.source(for: opening)
      if source is any WorkbookSource, !options.follows { input.workbook.with { $0 = (options, source) } }
      return source
    } catch is Opening.Incomplete {
      return nil
    }
  }
}
