import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork
import SheetZip

/// A zip file that no other format has claimed.
struct ArchiveFormat: FileFormat {
  let nesting: Nesting

  func claims(_ opening: Opening) throws -> Bool { ZipArchive.isSignature(try opening.head()) }

  func source(for opening: Opening) throws -> any Source {
    guard nesting.depth < Nesting.mostArchives else {
      throw Failure("zip archives are over the limit of \(Nesting.mostArchives), one inside another")
    }
    try opening.waitForEnd(of: "a zip archive")
    return try Archive(opening, nesting: nesting)
  }
}

/// The tables of a zip archive's files. Those of a file that has several are named as in `book.xlsx: Sheet1`.
struct Archive: Source {
  private struct Tab {
    let file: ArchivedFile
    /// Nil for the file's only or usual table.
    var sheet: TableEntry?
    /// Whether it may be the one that the archive opens on.
    var isLikely: Bool

    var entry: TableEntry {
      guard let sheet else { return TableEntry(name: file.name) }
      return TableEntry(name: file.name + Archive.separator + sheet.name, isHidden: sheet.isHidden)
    }
  }

  private static let separator: String = ": "
  private static let wording: ZipWording = ZipWording(
    noun: "zip archive", repair: "fetch it again, or try zip -FF", unlock: "unpack it first",
    repack: "unpack it first")

  private let opening: Opening
  private var tabs: [Tab] = []
  private var leftOut: [String] = []
  /// Of a file that was too large to be listed table by table, and has turned out to have several.
  private let unlisted: Locked<Notice?> = Locked(nil)

  init(_ opening: Opening, nesting: Nesting) throws {
    self.opening = opening
    let archive = try ZipArchive(opening.bytes, wording: Self.wording, allowsHugeParts: true)
    guard archive.isWhole else { throw Self.wording.damaged("its zip directory cannot be read to its end") }
    var prose: [ArchivedFile] = []
    for file in ArchivedFile.all(in: archive, nesting: nesting) {
      try opening.work.check()
      let isWanted = opening.options.sheet?.hasPrefix(file.name + Self.separator) ?? false
      switch try file.contents(isWanted: isWanted, opening) {
      case .tables(let sheets, let usual): add(file, sheets: sheets, usual: usual)
      case .unreadable: tabs.append(Tab(file: file, isLikely: false))
      case .prose: prose.append(file)
      case .noTable: leftOut.append(file.name)
      }
    }
    tabs += prose.map { Tab(file: $0, isLikely: false) }
    guard !tabs.isEmpty else { throw Failure.notATable("this is a zip archive with no table in it") }
  }

  var entries: [TableEntry] { tabs.map(\.entry) }
  var defaultIndex: Int { tabs.firstIndex(where: \.isLikely) ?? 0 }

  /// What the list of tables does not show.
  var notice: Notice? {
    guard let first = leftOut.first else { return unlisted.current }
    let others = leftOut.count > 1 ? " and \((leftOut.count - 1).grouped) more" : ""
    return unlisted.current ?? Notice.routine("left out, as no table: \(first.fitForMessage)\(others)")
  }

  func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    let tab = tabs[index]
    let name = tab.file.name.fitForMessage
    var outer = opening
    outer.work = work
    do {
      let source = try tab.file.source(sheet: tab.sheet?.name, outer)
      if tab.sheet == nil, source.entries.count > 1, let last = source.entries.last {
        let remedy = "--sheet '\(name)\(Self.separator)\(last.name.fitForMessage)' chooses another"
        unlisted.with { $0 = Notice("\(name) has \(source.entries.count) tables", remedy: remedy) }
      }
      return try source.openTable(at: source.index(ofTable: tab.sheet?.name), work)
    } catch let failure as Failure {
      throw Failure("\(name): \(failure)")
    }
  }

  private mutating func add(_ file: ArchivedFile, sheets: [TableEntry], usual: Int) {
    let isData = !Companion.isOne(file.name)
    guard !sheets.isEmpty else { return tabs.append(Tab(file: file, isLikely: isData)) }
    tabs += sheets.indices.map { Tab(file: file, sheet: sheets[$0], isLikely: isData && $0 == usual) }
  }
}
