import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// The whole viewer but for its terminal: events go in, and frames and effects come out. It lives on one thread.
package final class Viewer {
  /// What only the terminal can do.
  package enum Effect: Equatable {
    case copy(String)
    case suspend, redraw
  }

  package enum Ending {
    case quit
    /// The rows chosen under `--pick`, and the columns in view.
    case picked(Projection, columns: [ColumnID]?)
    case failed(any Error)
  }

  /// A file, or one sheet of a workbook, with the panels that are open over it.
  struct Tab {
    var title: String
    var isHidden: Bool = false
    var stack: [Sheet]
  }

  /// Something asked at the bottom of the screen, which one key answers.
  struct Question {
    var text: String
    var answers: [Character: () throws -> Void]
  }

  package var size: Pair<Int> {
    didSet { if size != oldValue { sheet.heading = sheet.heading ?? Pair(x: 0, y: 0) } }
  }
  package var effects: [Effect] = []
  /// The most bytes that can be copied.
  package var clipboardLimit: Int = 64 << 20
  package internal(set) var ending: Ending?
  package internal(set) var message: (text: String, isError: Bool)?

  package private(set) var firstError: (any Error)?

  let settings: Settings
  /// Without a terminal nothing is watched, and a table is read only as far as the frame needs.
  let isInteractive: Bool
  let jobs: Jobs
  var tabs: [Tab] = []
  var tabIndex: Int = 0
  var prompt: Prompt?
  var question: Question?
  var histories: [Prompt.Kind: [String]] = [:]
  /// Where the cursor was when the find prompt opened, and whether its text has changed since the last search.
  var finding: (cursor: Place, scroll: Pair<Scroll>, isStale: Bool)?
  var count: Int?
  var hits: [(area: Rect, target: Target)] = []
  var drag: Drag?
  /// What is still to be done at the start, each step once the work of the one before has ended.
  var script: [() throws -> Void] = []
  var isStarting: Bool = true
  var quitsOnceWritten: Bool = false

  /// `wake` is called from any thread when `advance` has something to do. Nil makes a viewer without a terminal.
  package init(
    documents: [Document], settings: Settings, size: Pair<Int>, signal: ProgressSignal,
    wake: (@Sendable () -> Void)? = nil
  ) throws {
    self.settings = settings
    self.size = size
    isInteractive = wake != nil
    jobs = Jobs(signal: signal)
    jobs.wake = wake ?? {}
    let keys: [Key]
    do { keys = try Key.sequence(settings.keys) } catch { throw Failure("--keys: \(error)") }
    for document in documents {
      try Document.naming(document.name) { try addTabs(for: document, isFirst: tabs.isEmpty) }
    }
    script = openingSteps() + keys.map { key in { [unowned self] in handle(.key(key)) } }
  }

  /// The sheet on screen, and the file's own under any panels.
  var sheet: Sheet { tabs[tabIndex].stack[tabs[tabIndex].stack.count - 1] }
  var fileSheet: Sheet { tabs[tabIndex].stack[0] }

  var axes: Pair<Axis> { sheet.axes(in: sheet.chrome(size: size).area) }

  package var projection: Projection { sheet.view.projection }
  package var options: ViewOptions { sheet.view.options }
  package var document: Document { sheet.view.document }
  package var notices: [Notice] { sheet.notices }

  package func handle(_ event: Event) {
    guard ending == nil else { return }
    if prompt == nil { (message, sheet.readNotices) = (nil, sheet.readNotices.union(sheet.notices)) }
    attempt {
      switch event {
      case .mouse(let action, let x, let y): try handle(action, x: x, y: y)
      case .paste(let text): editPrompt { $0.insert(String(text.prefix(4096).map { $0.isNewline ? " " : $0 })) }
      case .key(let key): try handle(key)
      }
    }
  }

  /// Takes in whatever has happened off this thread, and starts what is due. Returns whether to draw again.
  @discardableResult package func advance() -> Bool {
    var hasChanged = jobs.deliver()
    for sheet in tabs.map({ $0.stack[0] }) where keepUp(sheet) { hasChanged = true }
    // A filter on an open pipe never ends, so its first rows have to do.
    while ending == nil, !script.isEmpty,
      !jobs.isBusy
        || (isInteractive && sheet.wanted == nil && sheet.view.extent.progress == nil
          && sheet.view.extent.phase == .reading)
    {
      if sheet.heading != nil { arrange() }
      attempt(script.removeFirst())
      hasChanged = true
    }
    if script.isEmpty || prompt == nil { attempt(searchAsTyped) }
    if script.isEmpty { updateFigures() }
    return hasChanged || jobs.isBusy
  }

  /// Without a terminal: waits until the opening keys have been typed and all work has ended.
  package func settle() throws {
    try WorkHandle(signal: jobs.signal).wait {
      while advance(), jobs.isIdle {}
      return ending != nil || (jobs.isIdle && script.isEmpty)
    }
    if case .failed(let error) = ending { throw error }
    arrange()
  }

  /// Runs an action. At the start its failure ends the program; after that it is only said.
  package func attempt(_ action: () throws -> Void) {
    do { try action() } catch { report(error) }
  }

  func report(_ error: any Error) {
    guard !(error is WorkHandle.Stopped) else { return }
    guard isStarting, !(isInteractive && fileSheet.view.schema.isProvisional) else {
      (message, firstError) = (("\(error)", true), firstError ?? error)
      return
    }
    do { try Document.naming(document.name) { throw error } } catch { ending = .failed(error) }
  }

  func say(_ text: String) { message = (text, false) }

  /// Lays the sheet out, as a frame would between two keys. Without a terminal, it first reads the rows for that.
  func arrange() {
    let (sheet, view) = (sheet, sheet.view)
    if !isInteractive {
      let needsEnd = view.options.isCircular.y || view.design != nil || sheet.keepsToEnd
      let last = max(sheet.cursor.row, (sheet.scroll.y.cell ?? 0) + max(0, sheet.scroll.y.line))
      try? view.table.wait(
        forRows: needsEnd ? .max : last + size.y + (view.repeatColumns.isEmpty ? 100 : 2100),
        WorkHandle(signal: jobs.signal))
      _ = keepUp(sheet)
    }
    _ = sheet.layout(size: size)
  }

  private func handle(_ key: Key) throws {
    if key == .control("z") || key == .control("l") {
      return try perform(key == .control("z") ? .suspend : .redraw, count: nil)
    }
    if let question = question.take() {
      if case .character(let answer) = key { try question.answers[answer.lowercased().first ?? answer]?() }
    } else if prompt != nil {
      try type(key)
    } else if case .character(let digit) = key, digit.isASCII, let value = digit.wholeNumberValue,
      value > 0 || count != nil
    {
      count = min((count ?? 0) * 10 + value, 1 << 44)
    } else {
      let given = count.take()
      guard let command = KeyMap.commands[key] else { return say("\(key.label) does nothing; ? lists the keys") }
      if given == nil || command != .cancel { try perform(command, count: given) }
    }
  }

  /// The flags' long work first, and then where they put the cursor.
  private func openingSteps() -> [() throws -> Void] {
    [
      { [unowned self] in try rebuild(sheet, for: sheet.options) },
      { [unowned self] in
        if settings.view.liveness == .follow, settings.goto == nil { try perform(.lastRow, count: nil) }
      },
      { [unowned self] in try position(goto: settings.goto, alignment: settings.alignment) },
      { [unowned self] in if let text = settings.view.find { try find(text) } },
      { [unowned self] in if let offset = settings.offset { scroll(to: offset) } },
      { [unowned self] in isStarting = false },
    ]
  }
}
