import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable

/// Files, and the sheets of workbooks, as tabs.
extension Viewer {
  func addTabs(for document: Document, isFirst: Bool) throws {
    var shown = settings.view
    (shown.query, shown.diff) = (Query(), nil)
    let schema = document.table.schema
    let sheet = Sheet(try SheetView(Answer(document), options: shown, isLenient: settings.view.diff != nil))
    sheet.wanted = settings.view
    if !schema.isProvisional, !schema.columns.isEmpty {
      if settings.view.diff == nil { try settings.view.query.check(against: document.table) }
      if case .pick(let name?) = settings.action { _ = try schema.column(named: name) }
    }
    let start = tabs.count
    tabs.append(Tab(title: Path.name(of: document.name), stack: [sheet]))
    try spreadSheets(ofTab: start)
    if isFirst { tabIndex = tabs.firstIndex { $0.stack[0] === sheet } ?? 0 }
  }

  /// Gives each other sheet of a tab's workbook a tab, which is read when it is first shown.
  func spreadSheets(ofTab index: Int) throws {
    let own = tabs[index]
    let (document, origin) = (own.stack[0].view.document, own.stack[0].view.schema.origin)
    guard !origin.sheets.isEmpty, tabs.count(where: { $0.stack[0].view.document.name == document.name }) == 1 else {
      return
    }
    let spread = try origin.sheets.enumerated().map { place, about in
      guard place != origin.sheetIndex else {
        return Tab(title: about.name, isHidden: about.isHidden, stack: own.stack)
      }
      // Options that name columns belong to the sheet that they were given for.
      var (options, given) = (ViewOptions(), settings.view)
      (options.reading, options.liveness, options.isBare, options.guardsFormulas) = (
        given.reading, given.liveness, given.isBare, given.guardsFormulas
      )
      (options.circular, options.wraps, options.spacing, options.grid) = (
        given.circular, given.wraps, given.spacing, given.grid
      )
      (options.reading.sheet, options.reading.types, options.query.matching) = (about.name, [], given.query.matching)
      var schema = Schema(origin: origin, columns: [])
      schema.origin.sheetIndex = place
      let unread = Document(name: document.name, table: MemoryTable(schema: schema, rows: []), input: document.input)
      given = options
      given.reading.sheet = nil
      let sheet = Sheet(try SheetView(Answer(unread), options: given))
      sheet.wanted = options
      return Tab(title: about.name, isHidden: about.isHidden, stack: [sheet])
    }
    tabs.replaceSubrange(index...index, with: spread)
    if tabIndex >= index { tabIndex += tabIndex == index ? origin.sheetIndex : spread.count - 1 }
  }

  /// The tabs that Tab goes through.
  var shownTabs: [Int] {
    let showsHidden = tabs.contains { $0.stack[0].options.reading.showsHidden }
    return tabs.indices.filter { showsHidden || !tabs[$0].isHidden || $0 == tabIndex }
  }

  func nextTab(_ step: Int) throws {
    let shown = shownTabs
    guard shown.count > 1, let place = shown.firstIndex(of: tabIndex) else {
      return say(tabs.count > 1 ? "the other sheets are hidden; + shows them" : "there is only one table")
    }
    try showTab(shown[(place + step + shown.count) % shown.count])
  }

  func showSheet(_ name: String) throws {
    let own = tabs.indices.filter { tabs[$0].stack[0].view.document.name == fileSheet.view.document.name }
    let named = own.first { tabs[$0].title == name } ?? own.first { tabs[$0].title.lowercased() == name.lowercased() }
    guard let index = named ?? Int(name).flatMap({ $0 > 0 ? own[ifPresent: $0 - 1] : nil }) else {
      throw Failure("no sheet '\(name.abridged)'; there are: \(own.map { tabs[$0].title }.joined(separator: ", "))")
    }
    try showTab(index)
  }

  func showTab(_ index: Int) throws {
    tabIndex = index
    sheet.heading = sheet.heading ?? Pair(x: 0, y: 0)
    var options = fileSheet.options
    let origin = fileSheet.view.schema.origin
    // A sheet whose reading was stopped is tried again.
    if fileSheet.view.document.base is MemoryTable, let about = origin.sheets[ifPresent: origin.sheetIndex] {
      options.reading.sheet = about.name
    }
    if !jobs.isRunning(.view, for: fileSheet), options != fileSheet.view.options {
      try rebuild(fileSheet, for: options)
    }
  }
}
