import SheetTable
import SheetValues
import SheetWork

/// Opens each of a source's tables with its instants in one zone.
struct ZonedSource: Source {
  let base: any Source
  let zone: TimeZone

  var entries: [TableEntry] { base.entries }

  var defaultIndex: Int { base.defaultIndex }

  func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    try base.openTable(at: index, work).shown(in: zone, work)
  }
}
