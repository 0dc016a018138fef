import SheetBase

/// The list of a chunk's pages that some writers add. It only saves work, so one that makes no sense is done without.
enum PageIndex {
  struct Entry {
    var offset: Int = 0
    /// In the row group.
    var firstRow: Int = 0
  }

  private enum OffsetsField: Int { case entries = 1 }

  private enum EntryField: Int {
    case offset = 1
    case firstRow = 3
  }

  private enum ExtremesField: Int {
    case least = 2
    case greatest
  }

  /// Nil unless the pages are in order, and hold the rows from the first on.
  static func entries(in bytes: Bytes, rowCount: Int) -> [Entry]? {
    var reader = ThriftReader(bytes)
    var entries: [Entry] = []
    try? reader.record(of: OffsetsField.self) { reader, _ in entries = try reader.list(entry) }
    guard let last = entries.last, entries[0].firstRow == 0, last.firstRow < rowCount else { return nil }
    let isInOrder = zip(entries, entries.dropFirst()).allSatisfy { $0.offset < $1.offset && $0.firstRow < $1.firstRow }
    return isInOrder ? entries : nil
  }

  /// Nil unless there are some for each page.
  static func statistics(in bytes: Bytes, pageCount: Int) -> [Statistics]? {
    var reader = ThriftReader(bytes)
    var least: [[UInt8]?] = []
    var greatest: [[UInt8]?] = []
    try? reader.record(of: ExtremesField.self) { reader, field in
      switch field {
      case .least: least = try reader.list(Statistics.value)
      case .greatest: greatest = try reader.list(Statistics.value)
      }
    }
    guard least.count == pageCount, greatest.count == pageCount else { return nil }
    return zip(least, greatest).map { Statistics(extremes: Statistics.Extremes(least: $0, greatest: $1)) }
  }

  private static func entry(_ reader: inout ThriftReader) throws -> Entry {
    var entry = Entry()
    try reader.record(of: EntryField.self) { reader, field in
      switch field {
      case .offset: entry.offset = try reader.size()
      case .firstRow: entry.firstRow = try reader.size()
      }
    }
    return entry
  }
}
