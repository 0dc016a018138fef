import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// The tables of a folder one by one, named as those of an archive are. Two folders of unlike files are compared so.
struct FolderSource: Source {
  private struct Tab {
    let path: String
    let sheet: String?
    let entry: TableEntry
  }

  /// So many files of each folder show whether they are parts of one table.
  private static let sampledFiles: Int = 200

  private var tabs: [Tab] = []
  private var options: ReadingOptions

  /// Nil unless it is compared with another folder, and their files are no parts of one table.
  init?(_ folder: String, options given: ReadingOptions, _ work: WorkHandle) throws {
    guard let other = given.comparedPath, FileStamp(path: other)?.isFolder ?? false else { return nil }
    options = given
    options.sheet = nil
    options.types = []
    let opener = MemberOpener(options)
    guard try Self.areUnlike([folder, other].sorted(), opener, work) else { return nil }
    for file in try FileListing([folder], work).files {
      try work.check()
      let name = Self.name(of: file, in: folder)
      var sheets: [TableEntry] = []
      switch opener.outcome(for: file, work) {
      case .leftOut: continue
      case .failed: break
      case .table(let opened): sheets = (try? opened.chosen.allEntries(of: opened.input, options: options, work)) ?? []
      }
      if sheets.isEmpty { tabs.append(Tab(path: file.path, sheet: nil, entry: TableEntry(name: name))) }
      tabs += sheets.map { Tab(path: file.path, sheet: $0.name, entry: TableEntry(name: "\(name): \($0.name)")) }
    }
  }

  var entries: [TableEntry] { tabs.map(\.entry) }

  func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    guard let tab = tabs[ifPresent: index] else {
      return MemoryTable(schema: Schema(origin: .derived, columns: []), rows: [])
    }
    var own = options
    own.sheet = tab.sheet
    do {
      return try OpenedTable(unconverted: Input(path: tab.path, signal: work.signal), options: own, work).table
    } catch let failure as Failure {
      throw Failure("\(tab.entry.name.fitForMessage): \(failure)")
    }
  }

  /// Joined, a workbook would lose its other sheets and its formulas.
  private static func areUnlike(_ folders: [String], _ opener: MemberOpener, _ work: WorkHandle) throws -> Bool {
    let listings = try folders.map { try FileListing([$0], work) }
    let names = zip(folders, listings).map { folder, listing in Set(listing.files.map { name(of: $0, in: folder) }) }
    let arePartitioned = names.joined().contains { !Partition.all(of: $0).isEmpty }
    guard !arePartitioned, listings.allSatisfy({ $0.soleTable == nil }) else { return false }
    let haveNamesakes = !names[0].isDisjoint(with: names[1])
    var usualColumns: Set<String>?
    for listing in listings {
      var hasTable = false
      for file in listing.files.prefix(sampledFiles) {
        try work.check()
        guard case .table(let opened) = opener.outcome(for: file, work) else { continue }
        hasTable = true
        if haveNamesakes, !opened.chosen.entries.isEmpty { return true }
        let columns = Set(opened.table.schema.columns.map(\.name))
        let usual = usualColumns ?? columns
        usualColumns = usual
        if columns.intersection(usual).count * 2 <= min(columns.count, usual.count) { return true }
      }
      if !hasTable { return true }
    }
    return false
  }

  private static func name(of file: FileListing.File, in folder: String) -> String {
    String(file.path.trimmingPrefix(folder).drop { $0 == "/" })
  }
}
