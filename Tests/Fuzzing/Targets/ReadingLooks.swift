import SheetFormats
import SheetIO
import SheetTable

extension FuzzTarget {
  /// Also asks for the first rows as the screen does, since only that applies looks and conditional formats.
  static func readWithLooks(_ bytes: [UInt8]) {
    read(bytes)
    guard let table = try? OpenedTable(Input(source: MemorySource(bytes)), options: ReadingOptions(), work).table,
      let extent = try? table.finish(work)
    else { return }
    let screenful = 20
    for index in 0..<min(extent.rows, screenful) { _ = table.row(at: index) }
  }
}
