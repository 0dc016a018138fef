import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork
import SheetZip

/// One file of a zip archive, which may be of any format, and packed again.
struct ArchivedFile: Sendable {
  enum Contents {
    /// Empty where the file is one table with no name, or has not been looked into.
    case tables([TableEntry], usual: Int)
    case prose, noTable, unreadable
  }

  /// Up to this size, a file of any kind is opened to see what it holds.
  private static let smallSize: Int = 1 << 20
  private static let headSize: Int = 512
  /// How the names end of the kinds that are opened whatever their size, since they are made to hold several tables.
  private static let bookEndings: [String] = [".xlsx", ".xlsm", ".xls", ".ods", ".zip", ".db", ".sqlite", ".sqlite3"]
  private static let litter: Set<String> = ["__macosx", "thumbs.db", "desktop.ini"]

  /// No other file of the archive has it.
  let name: String
  private let entry: ZipArchive.Entry
  private let archive: ZipArchive
  private let nesting: Nesting

  /// Without folders, hidden files and what file managers leave behind.
  static func all(in archive: ZipArchive, nesting: Nesting) -> [ArchivedFile] {
    let entries = archive.files.filter { entry in
      let parts = entry.name.split { $0 == "/" || $0 == "\\" }.filter { $0 != "." && $0 != ".." }
      let isLitter = parts.contains { $0.hasPrefix(".") || $0.hasPrefix("~$") || litter.contains($0.lowercased()) }
      return !isLitter && !parts.isEmpty && entry.name.last != "/" && entry.name.last != "\\"
    }
    return zip(entries, ColumnName.madeUnique(entries.map(\.name))).map { entry, name in
      ArchivedFile(name: name, entry: entry, archive: archive, nesting: nesting.inside(largestSize: entry.largestSize))
    }
  }

  /// `isWanted` has it opened whatever that costs.
  func contents(isWanted: Bool, _ outer: Opening) throws -> Contents {
    do {
      guard entry.size > 0, try !startsAsNoTable() else { return .noTable }
      let isWorthOpening = entry.size <= Self.smallSize || Self.bookEndings.contains(where: name.lowercased().hasSuffix)
      guard isWanted || (isWorthOpening && nesting.allowsListing(bytes: entry.size)) else {
        return .tables([], usual: 0)
      }
      // What is said of the chosen table would mislead the reading of the others.
      var plain = outer
      plain.options.types = []
      plain.options.forgetShape()
      let source = try source(sheet: nil, plain)
      let entries = source.entries
      guard entries.count <= 1 else { return .tables(entries, usual: source.defaultIndex) }
      return try source.openTable(at: 0, outer.work).schema.traits.isProse ? .prose : .tables([], usual: 0)
    } catch {
      try outer.work.check()
      return Failure(error).isNotATable ? .noTable : .unreadable
    }
  }

  /// `outer` is that of the archive.
  func source(sheet: String?, _ outer: Opening) throws -> any Source {
    guard entry.size <= nesting.largestSize else { throw Nesting.bomb }
    let signal = outer.work.signal
    var opening = Opening(bytes: try archive.spool(entry, signal: signal), options: outer.options, work: outer.work)
    opening.options.sheet = sheet
    opening.compression = "zip"
    if let compression = try opening.head().withUnsafeBufferPointer(Compression.init) {
      opening.bytes = Spool.converting(opening.bytes, isRepeatable: true, signal: signal) {
        LimitedDecoder(try compression.makeDecoder(), most: nesting.largestSize, refusal: Nesting.bomb)
      }
      opening.compression = "\(compression.rawValue) in zip"
    }
    return try Formats.source(for: opening, nesting: nesting)
  }

  private func startsAsNoTable() throws -> Bool {
    let head = Buffer<UInt8>()
    try archive.open(entry).read(Self.headSize, into: head)
    return withExtendedLifetime(head) { BinaryKind.named(head.contents) != nil }
  }
}
