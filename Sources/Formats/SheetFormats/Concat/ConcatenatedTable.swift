import SheetBase
import SheetDelta
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// Many files as one table, with columns matched by name. Files are opened as their rows are needed, and few stay open.
package final class ConcatenatedTable: Table {
  /// Some rows of the whole, as one file has them.
  private struct Place {
    let member: OpenMember
    let rows: Range<Int>
  }

  /// Of all the files that were listed.
  package let paths: [String]
  private let delta: DeltaTable?
  private let union: Locked<ColumnUnion>
  private let tally: Locked<FileTally>
  private let opener: MemberOpener
  /// It is of the whole, since only that knows the types which the user has given, and the order of day and month.
  private let conversion: Locked<ZoneConversion?> = Locked(nil)
  /// Never stopped, since a file that one scan has begun to open is opened for all.
  private let ownWork: WorkHandle
  /// One is held while a file is opened again, so that the threads that want the same file open it once.
  private let reopening: [Gate] = (0..<Machine.cores).map { _ in Gate(0) }

  /// `paths` are files and folders. It returns once the first table is open.
  package init(paths: [String], options: ReadingOptions, _ work: WorkHandle) throws {
    let listing = try FileListing(paths, work)
    var opener = MemberOpener(options)
    let outcomes: [MemberOpener.Outcome]
    if let table = listing.soleTable {
      outcomes = listing.files.prefix(1).map { opener.outcome(for: $0, work) }
      try work.check()
      union = Locked(ColumnUnion(of: table, options: options))
    } else {
      let first: Schema
      (outcomes, first) = try Self.firstTable(in: listing, opener, work)
      if !first.header.isEmpty { opener.usualNames = first.columns.map(\.name) }
      union = Locked(ColumnUnion(first: first, partitions: listing.files.lazy.flatMap(\.partitions), options: options))
    }
    delta = listing.soleTable
    self.paths = listing.files.map(\.path)
    self.opener = opener
    ownWork = WorkHandle(signal: work.signal)
    tally = Locked(FileTally(listing, first: outcomes, union: union))
    _ = catchUp()
    let made = try options.zone.map { try ZoneConversion(to: $0, of: self, work) }
    conversion.with { $0 = made }
  }

  /// With what became of each file up to it.
  private static func firstTable(in listing: FileListing, _ opener: MemberOpener, _ work: WorkHandle) throws
    -> (outcomes: [MemberOpener.Outcome], schema: Schema)
  {
    var outcomes: [MemberOpener.Outcome] = []
    var remarks = listing.remarks
    for file in listing.files {
      let outcome = opener.outcome(for: file, work)
      try work.check()
      outcomes.append(outcome)
      switch outcome {
      case .table(let opened): return (outcomes, opened.table.schema)
      case .leftOut(let reason): remarks.leaveOut(file.path, because: reason)
      case .failed(let failure): remarks.add(failure, about: file.path)
      }
    }
    let example = remarks.notices.first.map { " (\($0.summary))" } ?? ""
    throw remarks.failure ?? Failure("found no table\(example)")
  }

  package var schema: Schema {
    let own = union.with { $0.schema }
    return conversion.current?.converted(own) ?? own
  }

  package var extent: Extent {
    var extent = tally.with { tally in
      var extent = Extent(rows: tally.rows, columns: 0, phase: tally.isDone ? .done : .reading)
      extent.progress = tally.progress
      extent.notices = tally.remarks.notices
      if tally.isDone { extent.failure = tally.remarks.failure }
      return extent
    }
    union.with { union in
      extent.columns = union.schema.columns.count
      if extent.phase == .done, let unknown = union.unknownColumn { extent.notices.append(unknown) }
    }
    return extent
  }

  package var facts: [Fact] {
    let (census, files) = tally.with { tally in
      let ends = tally.joined.dropFirst().map(\.firstRow) + [tally.rows]
      return (tally.census, zip(tally.joined, ends).map { Fact("files", $0.path, ($1 - $0.firstRow).counted("row")) })
    }
    guard let delta else { return census.facts(of: schema) + files }
    let declared = delta.schema.fields.map {
      Fact("schema", $0.column.name, $0.typeName + ($0.isPartition ? ", a partition" : ""))
    }
    return [Fact("file", "version", String(delta.version))] + declared + files
  }

  package func advance(for given: ScanRequest?) -> Bool {
    let request = given.map(passedOn)
    if let member = tally.with({ $0.current }) {
      let own = request.flatMap { try? member.request(for: $0) }
      let hasRead = member.table.advance(for: own)
      if catchUp() || hasRead { return true }
    }
    guard let (index, file) = tally.with({ $0.claimFile() }) else { return false }
    let outcome = opener.outcome(for: file, ownWork)
    tally.with { $0.take(outcome, at: index) }
    _ = catchUp()
    return true
  }

  package func span(from start: Int) -> Range<Int> {
    tally.with { tally in
      let ends = tally.spanEnds
      let index = ends.indices.firstIndex { ends[$0] > start }
      return start..<(ends[ifPresent: index] ?? start)
    }
  }

  package func load(_ rows: Range<Int>, into block: Block, for given: ScanRequest?) throws -> Bool {
    let request = given.map(passedOn)
    return try withPlace(of: rows, for: request) { place in
      if let request, try place.member.isRuledOut(by: request) { return false }
      guard let parts = try parts(of: block, holding: place, for: request) else { return false }
      block.reset()
      block.firstRow = rows.lowerBound
      block.firstNumber = rows.lowerBound + 1
      try MemberCells(place.member).fill(block, from: parts, columns: request?.columns)
      conversion.current?.convert(block, columns: request?.columns, schema: schema)
      return true
    }
  }

  package func row(at index: Int) -> Row? { row(at: index) { member, own in member.table.row(at: own) } }

  package func row(at index: Int, showing columns: [ColumnID]) -> Row? {
    row(at: index) { member, own in
      guard let shown = member.ownColumns(for: columns, try member.links()) else { return member.table.row(at: own) }
      return member.table.row(at: own, showing: shown)
    }
  }

  package func index(ofNumber number: Int) -> Int { (max(1, number) - 1).clamped(0, tally.with { $0.rows }) }

  private func passedOn(_ request: ScanRequest) -> ScanRequest {
    conversion.current?.passedOn(request, schema: schema) ?? request
  }

  private func catchUp() -> Bool {
    guard tally.with({ $0.catchUp() }) else { return false }
    ownWork.signal.send()
    return true
  }

  private func row(at index: Int, by read: (OpenMember, Int) throws -> Row?) -> Row? {
    guard index >= 0, index < tally.with({ $0.rows }) else { return nil }
    return try? withPlace(of: index..<index + 1, for: nil) { place in
      guard let row = try read(place.member, place.rows.lowerBound) else { return nil }
      let joined = try MemberCells(place.member).row(from: row, number: index + 1)
      return conversion.current?.converted(joined, schema: schema) ?? joined
    }
  }

  /// Nil where the file can tell that none of the rows is of use.
  private func parts(of block: Block, holding place: Place, for whole: ScanRequest?) throws -> [Block]? {
    let table = place.member.table
    var request = try whole.map(place.member.request)
    // Opened again, a file may cut its rows into other spans, and then none of them can be skipped alone.
    if table.span(from: place.rows.lowerBound).upperBound < place.rows.upperBound {
      request = ScanRequest(columns: request?.columns)
    }
    var parts: [Block] = []
    var rest = place.rows
    while !rest.isEmpty {
      let rows = table.span(from: rest.lowerBound).clamped(to: rest)
      let part = block.part(parts.count)
      guard try table.load(rows, into: part, for: request) else { return nil }
      guard part.count == rows.count, !rows.isEmpty else { throw Failure.inputChanged }
      parts.append(part)
      rest = rows.upperBound..<rest.upperBound
    }
    return parts
  }

  /// Opens the file again where need be, reads it as far as `rows`, and puts its name before what goes wrong.
  private func withPlace<Result>(of rows: Range<Int>, for request: ScanRequest?, _ body: (Place) throws -> Result)
    throws -> Result
  {
    let index = tally.with { $0.file(ofRow: rows.lowerBound) }
    let file = tally.with { $0.joined[index] }
    do {
      let member = try openMember(at: index) ?? reopen(file, at: index)
      let place = Place(member: member, rows: rows.lowerBound - file.firstRow..<rows.upperBound - file.firstRow)
      try member.read(through: place.rows.upperBound, for: request, ownWork)
      let result = try body(place)
      let extent = member.table.extent
      tally.with { $0.takeFindings(extent, ofFile: index) }
      return result
    } catch let failure as Failure {
      throw Failure("\(file.path): \(failure)")
    }
  }

  private func openMember(at index: Int) -> OpenMember? {
    tally.with { tally in
      if index == tally.joined.count - 1, let current = tally.current { return current }
      return tally.pool.member(at: index)
    }
  }

  private func reopen(_ file: FileTally.Joined, at index: Int) throws -> OpenMember {
    try reopening[index % reopening.count].with { _ in
      if let member = openMember(at: index) { return member }
      let opened = try opener.open(file.listed, ownWork)
      guard opened.input.stamp == file.stamp else { throw Failure.inputChanged }
      let member = OpenMember(opened, file: file.listed, union: union)
      tally.with { $0.pool.keep(member, at: index) }
      return member
    }
  }
}
