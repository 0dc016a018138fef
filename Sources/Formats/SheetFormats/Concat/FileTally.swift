import SheetBase
import SheetIO
import SheetPlatform
import SheetTable

/// Counts the files' rows, one file after another, while a few of the next are being opened.
struct FileTally: Sendable {
  /// A file whose rows are in the whole.
  struct Joined: Sendable {
    let listed: FileListing.File
    let stamp: FileStamp?
    let firstRow: Int
    /// What has been passed on of its own notices and its failure.
    var told: [Notice] = []
    var hasFailed: Bool = false

    var path: String { listed.path }
  }

  private static let mostAhead: Int = (Machine.descriptorLimit / 16).clamped(1, Machine.cores + 1)

  private(set) var joined: [Joined] = []
  /// Where each span of rows ends. They are kept so that a scan can share them out without opening any file.
  private(set) var spanEnds: [Int] = []
  /// The last of `joined`, until it has been counted.
  private(set) var current: OpenMember?
  private(set) var remarks: Remarks
  private(set) var census: ColumnCensus = ColumnCensus()
  var pool: MemberPool = MemberPool()
  private let files: [FileListing.File]
  private let union: Locked<ColumnUnion>
  /// By index in `files`.
  private var ready: [Int: MemberOpener.Outcome] = [:]
  private var nextToOpen: Int
  private var nextToJoin: Int = 0

  /// `first` are the outcomes of the first files.
  init(_ listing: FileListing, first: [MemberOpener.Outcome], union: Locked<ColumnUnion>) {
    files = listing.files
    remarks = listing.remarks
    self.union = union
    nextToOpen = first.count
    ready = Dictionary(uniqueKeysWithValues: zip(first.indices, first))
  }

  var rows: Int { spanEnds.last ?? 0 }
  var isDone: Bool { current == nil && nextToJoin == files.count }

  /// Nil while a pipe is being read.
  var progress: Double? {
    guard let current else { return files.isEmpty ? 1 : Double(nextToJoin) / Double(files.count) }
    return current.table.extent.progress.map { (Double(nextToJoin - 1) + $0) / Double(files.count) }
  }

  /// The index in `joined` of the file that has this row.
  func file(ofRow row: Int) -> Int { joined.indices.firstIndex { joined[$0].firstRow > row } - 1 }

  /// The caller opens it, and passes the outcome to `take`.
  mutating func claimFile() -> (index: Int, file: FileListing.File)? {
    guard nextToOpen < min(files.count, nextToJoin + Self.mostAhead) else { return nil }
    nextToOpen += 1
    return (nextToOpen - 1, files[nextToOpen - 1])
  }

  mutating func take(_ outcome: MemberOpener.Outcome, at index: Int) { ready[index] = outcome }

  /// Takes in all that has been read. Returns whether there was anything.
  mutating func catchUp() -> Bool {
    let before = (rows, nextToJoin, current == nil)
    while countCurrent(), let outcome = ready.removeValue(forKey: nextToJoin) {
      join(outcome, of: files[nextToJoin])
      nextToJoin += 1
    }
    return before != (rows, nextToJoin, current == nil)
  }

  /// Some formats find damage, or something to tell, only when the rows are loaded.
  mutating func takeFindings(_ extent: Extent, ofFile index: Int) {
    let file = joined[index]
    if let failure = extent.failure, !file.hasFailed {
      remarks.add(failure, about: file.path)
      joined[index].hasFailed = true
    }
    // A file that was opened again may not have come as far as before.
    guard extent.notices != file.told, extent.notices.count >= file.told.count else { return }
    for notice in file.told { remarks.withdraw(notice, about: file.path) }
    for notice in extent.notices { remarks.add(notice, about: file.path) }
    joined[index].told = extent.notices
  }

  private mutating func join(_ outcome: MemberOpener.Outcome, of file: FileListing.File) {
    let path = file.path
    switch outcome {
    case .leftOut(let reason): remarks.leaveOut(path, because: reason)
    case .failed(let failure): remarks.add(failure, about: path)
    case .table(let opened):
      do {
        try join(OpenMember(opened, file: file, union: union))
      } catch {
        remarks.add(Failure(error), about: path)
      }
    }
  }

  private mutating func join(_ member: OpenMember) throws {
    let columnsBefore = union.with { $0.schema.columns.count }
    let links = try member.links()
    let columns = member.columns
    var notices = union.with { union in zip(columns, links).flatMap(union.notices) }
    if !joined.isEmpty, !links.isEmpty, links.allSatisfy({ $0.target.index >= columnsBefore }) {
      notices.append(Notice("it has none of the columns of the files before it"))
    }
    if !member.opened.borrowedNames.isEmpty {
      notices.append(Notice("it has no header, so its columns are taken to be the first file's"))
    }
    for notice in notices { remarks.add(notice, about: member.path) }
    joined.append(Joined(listed: member.file, stamp: member.opened.input.stamp, firstRow: rows))
    current = member
  }

  /// Returns whether the next file may follow.
  private mutating func countCurrent() -> Bool {
    guard let member = current, let firstRow = joined.last?.firstRow else { return true }
    let extent = member.table.extent
    let isWhole = extent.phase != .reading
    while rows - firstRow < extent.settledRows {
      let end = member.table.span(from: rows - firstRow).upperBound
      // A span that is cut would be read twice, but the rest of a pipe's may be long in coming.
      guard end <= extent.settledRows || isWhole || extent.isOpenPipe else { break }
      spanEnds.append(firstRow + min(end, extent.settledRows))
    }
    guard isWhole else { return false }
    noteEnd(of: member, extent)
    pool.keep(member, at: joined.count - 1)
    current = nil
    return true
  }

  private mutating func noteEnd(of member: OpenMember, _ extent: Extent) {
    takeFindings(extent, ofFile: joined.count - 1)
    census.add(file: member.path, types: member.types)
    if !extent.footer.isEmpty {
      remarks.add(Notice("its footer is left out", remedy: "--footer-rows 0 keeps it"), about: member.path)
    }
    if member.opened.passesOverTables {
      let notice = Notice("only one of its tables is read", remedy: "--sheet chooses which")
      remarks.add(notice, about: member.path, changesRows: true)
    }
    for notice in member.table.schema.notices { remarks.add(notice, about: member.path) }
  }
}
