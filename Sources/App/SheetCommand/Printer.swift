import SheetBase
import SheetChart
import SheetDocument
import SheetExport
import SheetGrid
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetTerminal
import SheetViewer
import SheetWork

/// Prints a view, or figures about it, without a screen.
struct Printer {
  /// What there is to print, and what getting there has given rise to.
  private struct View {
    let result: QueryResult
    let options: ViewOptions
    var notices: [Notice] = []
  }

  private let settings: Settings
  private let streams: Streams
  private let work: WorkHandle

  init(settings: Settings, streams: Streams, signal: ProgressSignal) {
    self.settings = settings
    self.streams = streams
    work = WorkHandle(signal: signal)
  }

  /// `typing` gives a viewer that has typed the keys, where there are any.
  func print(_ opened: Document, typing: () throws -> Viewer) throws -> ExitStatus {
    try Document.naming(opened.name) {
      if let fault = settings.faultsOfView.first { throw Failure(fault.description) }
      let view = settings.keys.isEmpty ? try viewByFlags(of: opened) : try view(of: typing())
      let noticesOfPrinting = try print(view)
      let document = view.result.document
      if settings.action == .dumpSource {
        streams.tell(settings.notices, about: document.name)
      } else {
        var noticesOfTable = view.result.table.schema.notices + view.result.table.extent.notices
        let listsEverySheet = settings.action == nil && view.result.shown.differences?.sheets.isEmpty == false
        if !listsEverySheet, let notice = document.opened.noticeOfOthers { noticesOfTable.append(notice) }
        let notices = noticesOfTable + view.notices + view.result.notices + noticesOfPrinting
        streams.tell(notices.filter { !$0.isAboutQueries || isQueried(view) }, about: document.name)
      }
      try view.result.checkWhole()
      return ExitStatus(hasFindings: view.result.hasFindings)
    }
  }

  /// Rows as CSV without the header; one named column as plain lines.
  func printPicked(_ rows: Relation, columns: [ColumnID]?) throws {
    guard case .pick(_?) = settings.action, settings.format == nil, let column = columns?.first else {
      var export = Export(rows, as: settings.format ?? .csv, columns: columns)
      export.header = []
      export.footer = []
      streams.tell(try write(export, options: settings.view), about: "the picked rows")
      return
    }
    try rows.render(
      columns: [column], work, state: {},
      encode: { _, block, row, output in
        output.append(block.cell(row, column.index))
        output.append(.lineFeed)
      }, emit: emit)
  }

  private func viewByFlags(of opened: Document) throws -> View {
    let applied = try settings.stored.map {
      try AppliedView(settings.view, stored: $0, defaults: settings.defaults, from: QueryResult(opened), work)
    }
    try refuse(applied?.losses ?? [])
    var options = applied?.options ?? settings.view
    let base = applied?.base ?? QueryResult(opened)
    let table = base.document.base
    let hasOwnColumns = options.steps.shapingSteps.isEmpty
    // Mistakes are refused before any long work.
    try LateColumns.finding(in: table, work: work) {
      if hasOwnColumns, !table.schema.columns.isEmpty { try checkColumns(in: options, of: table) }
      try base.check(options)
    }
    let printsSource = options.steps.tableSteps.allSatisfy(\.kind.standsAlone)
    let addsColumns = options.steps.steps.contains { $0 is AddStep || $0 is JoinStep || $0 is UnpivotStep }
    let needsEveryColumn = printsSource && (!options.hidden.isEmpty || addsColumns)
    if needsEveryColumn, table.schema.traits.gainsNamedColumns { try table.findAllColumns(work) }
    let printsFigures = settings.action != nil
    if printsFigures { options.steps = options.steps.withoutLastSort }
    let result = try base.updated(for: options, work)
    if result.table.schema.columns.isEmpty {
      options.columns = []
      options.hidden = []
    } else if !hasOwnColumns {
      try LateColumns.finding(in: result.table, work: work) { try checkColumns(in: options, of: result.table) }
    }
    return View(result: result, options: options, notices: settings.notices + (applied?.losses.map(\.notice) ?? []))
  }

  /// What is printed without part of a saved view would pass for what the view means.
  private func refuse(_ losses: [AppliedView.Loss]) throws {
    if let loss = losses.first(where: { !$0.isDefault }) { throw Failure(loss.refusal) }
  }

  private func checkColumns(in options: ViewOptions, of table: any Table) throws {
    _ = try options.shownColumns(of: table)
    if case .frequency(let name) = settings.action { _ = try table.schema.column(named: name) }
  }

  private func view(of viewer: Viewer) throws -> View {
    // With no screen to show it, a refused command would pass for one that was carried out.
    if let error = viewer.feedback.firstError { throw error }
    try refuse(viewer.losses)
    return View(
      result: viewer.result, options: viewer.options, notices: viewer.noticesOfStored + viewer.messageAsNotices)
  }

  /// Cells go out as they are, except to a terminal, which control characters must not reach.
  private var emit: @Sendable (Bytes) throws -> Void {
    guard streams.isOutputTerminal else { return streams.output }
    let isAligned = (settings.format ?? .table) == .table
    return { [streams] bytes in
      let safe = Buffer<UInt8>()
      CellWriter.visible(bytes, keepsLayout: true, colours: isAligned ? .dropped : .spelledOut, to: safe)
      try withExtendedLifetime(safe) { try streams.output(safe.contents) }
    }
  }

  /// Returns the notices that the printing itself gives rise to.
  private func print(_ view: View) throws -> [Notice] {
    let table = view.result.table
    let rows = view.result.relation
    let columns = try view.result.printedColumns(for: view.options, isLenient: true)
    if view.result.pivot != nil { try checkWhole(table) }
    switch settings.action {
    case .count:
      let records = try rows.ofRecords(work)
      try records.table.finish(work)
      try streams.print("\(records.count)\n")
    case .dumpRoles:
      return try print(RoleList(of: view.result.document, work), derivedFrom: table)
    case .dumpSource:
      try streams.print("\(try SourceDump.json(of: view.result, work))\n")
    case .statistics:
      let counted = try view.result.counted(among: rows, work)
      let form: Statistics.Form = (settings.format ?? .table).keepsAllDigits ? .plain : .withUnits
      let used = try counted.table.columnsOfRecords(among: columns, work)
      return try print(Statistics.table(of: used, in: counted, as: form, work), derivedFrom: table)
    case .frequency(let name):
      let column = try table.schema.column(named: name)
      let counted = try view.result.counted(among: rows, work)
      return try print(FrequencyTable(of: column, in: counted, isForScreen: false, work), derivedFrom: table)
    case nil where printsChart(of: view):
      return try printChart(of: view)
    default:
      if let changes = try ListedChanges(of: view.result, options: view.options, work) {
        return try changes.notices + print(changes.table, derivedFrom: table)
      }
      var export = Export(rows, as: settings.format ?? .table, columns: columns)
      export.footer = view.result.printedFooter(for: view.options)
      export.layout = ExportedView(view.result, options: view.options, isLenient: !settings.keys.isEmpty).layout
      return try write(export, options: view.options).filter { !view.result.notices.contains($0) }
    }
    return []
  }

  private func printsChart(of view: View) -> Bool {
    settings.action == nil && !view.options.plot.isEmpty && (settings.format ?? .table) == .table
  }

  /// Whether a row that is misread would be hidden in what is printed.
  private func isQueried(_ view: View) -> Bool {
    !view.result.steps.steps.isEmpty || settings.action != nil || printsChart(of: view)
  }

  private func printChart(of view: View) throws -> [Notice] {
    let (columns, against) = try LateColumns.finding(in: view.result.table, work: work) {
      try view.result.shown.plotted(by: view.options)
    }
    let size = settings.size ?? Screen.terminalSize ?? Screen.defaultSize
    let rows = try view.result.counted(among: view.result.relation, work)
    let chart = try Chart(of: columns, against: against, tallies: view.result.shown.tallies, in: rows, size: size, work)
    try checkWhole(rows.table)
    try streams.print(chart.text(width: size.x))
    return chart.notices
  }

  private func print(_ derived: any Table, derivedFrom table: any Table) throws -> [Notice] {
    try checkWhole(table)
    let export = Export(Relation(derived), as: settings.format ?? (settings.action == .dumpRoles ? .csv : .table))
    return try derived.schema.notices + write(export, options: settings.view)
  }

  /// Returns the guesses that typed output rests on.
  private func write(_ given: Export, options: ViewOptions) throws -> [Notice] {
    let notices = Locked<[Notice]>([])
    var export = given
    export.isTyped = options.writesTypes
    export.tell = { told in notices.with { $0 += told } }
    try export.write(work, to: emit)
    return notices.current
  }

  /// Figures for part of a damaged file would pass for the whole.
  private func checkWhole(_ table: any Table) throws {
    if let failure = table.extent.failure { throw failure }
  }
}
