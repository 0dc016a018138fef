import SheetCSV
import SheetIO
import SheetTable
import SheetWork
import SheetXLSX

/// A table, and the others that its input has.
package struct OpenedTable: Sendable {
  /// Every format. The first to claim an input reads it, and text claims all.
  private static let formats: [any FileFormat] = [WorkbookFormat(), TextFormat()]

  package let table: any Table
  /// Empty where the input is one table with no name.
  package let entries: [TableEntry]
  /// Which of `entries` it is.
  package let index: Int

  package init(_ table: any Table, entries: [TableEntry] = [], index: Int = 0) {
    self.table = table
    self.entries = entries
    self.index = index
  }

  /// Tells the format by the content. After `deadline`, a slow pipe gives a provisional table.
  package init(
    _ input: Input, options: ReadingOptions, after predecessor: Schema? = nil, _ work: WorkHandle,
    deadline: Double? = nil
  ) throws {
    var opening = Opening(bytes: input.source, options: options, work: work, deadline: deadline)
    opening.options.follows = input.mode == .follow
    opening.predecessor = predecessor
    if let compression = try opening.head().withUnsafeBufferPointer(Compression.init) {
      opening.bytes = input.unpacking(compression, signal: work.signal)
      opening.compression = compression.rawValue
    }
    let head = try opening.head()
    let format = Self.formats.first { head.withUnsafeBufferPointer($0.claims) }
    guard let source = try format?.source(for: opening) else {
      self.init(MemoryTable.placeholder(isProvisional: true))
      return
    }
    let index = try source.index(ofTable: options.sheet)
    self.init(try source.openTable(at: index, work), entries: source.entries, index: index)
  }
}
