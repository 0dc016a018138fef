import SheetOptions
import SheetQuery
import SheetTable
import SheetWork

extension Document {
  /// Reads a table that gains columns to its end, where the layout names one that has not turned up yet.
  /// A name that is still unknown then is left for the view to refuse.
  package func readOn(toColumnsOf settings: Settings, _ work: WorkHandle) throws {
    let table = base
    guard table.schema.traits.gainsNamedColumns, !table.extent.isOpenPipe else { return }
    let options = settings.view
    var names = options.columns + options.hidden + options.mergeRepeats + options.mergeBlocks + options.shade
    names += options.plot + [options.against].compactMap(\.self)
    if case .pick(let name?) = settings.action { names.append(name) }
    _ = try? LateColumns.finding(in: table, work: work) {
      try table.schema.columns(named: names + options.widths.compactMap(\.target), isLenient: false)
    }
    try work.check()
  }
}
