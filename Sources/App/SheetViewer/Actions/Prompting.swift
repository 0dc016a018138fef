import SheetBase
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable

/// What happens at the prompts, and the `:` commands.
extension Viewer {
  func open(_ kind: Prompt.Kind, text: String = "") {
    prompt = Prompt(kind, text: text, history: histories[kind] ?? [])
    if kind == .find { finding = (sheet.cursor, sheet.scroll, false) }
  }

  var completions: Prompt.Completions {
    guard let prompt else { return Prompt.Completions() }
    let schema = sheet.view.schema
    let columns = prompt.kind == .column ? sheet.view.columns.map { schema[$0].name } : schema.columns.map(\.name)
    return Completion.find(for: prompt, columns: columns, sheets: schema.origin.sheets.map(\.name))
  }

  func editPrompt(_ edit: (inout Prompt) -> Void) {
    guard var edited = prompt else { return }
    edit(&edited)
    if edited.text != prompt?.text {
      finding?.isStale = true
      message = nil
    }
    prompt = edited
  }

  func type(_ key: Key) throws {
    switch key {
    case .named(.escape), .control("c"): try dismissPrompt()
    case .named(.backspace) where prompt?.text.isEmpty == true: try dismissPrompt()
    case .named(.enter): submit()
    case .named(.tab), .shifted(.tab):
      let found = completions
      editPrompt { $0.complete(found, step: key == .named(.tab) ? 1 : -1) }
    default: editPrompt { $0.edit(key) }
    }
  }

  func dismissPrompt() throws {
    prompt = nil
    guard let start = finding.take() else { return }
    try find("")
    (sheet.cursor, sheet.scroll) = (start.cursor, start.scroll)
    sheet.clampCursor()
  }

  private func submit() {
    attempt(searchAsTyped)
    guard var typed = prompt, typed.kind != .find || typed.fault == nil else { return }
    let (text, found) = (typed.text, completions)
    if !text.isEmpty { histories[typed.kind] = (histories[typed.kind] ?? []).filter { $0 != text } + [text] }
    (prompt, finding) = (nil, nil)
    do {
      switch typed.kind {
      case .find: if text.isEmpty, let last = histories[.find]?.last { try find(last) }
      case .command: try run(text.trimmed)
      case .column: if !text.isEmpty { try go(toColumn: text, else: found.options.first) }
      case .filter:
        let isExpression = Expression.isIntended(by: text, table: sheet.view.table)
        try change {
          if text.isEmpty {
            $0.query.filters = []
          } else {
            $0.query.filters.append(isExpression ? .expression(text) : .text(text))
          }
        }
      }
    } catch let fault as Expression.Fault where isInteractive && text.hasSuffix(fault.source) {
      // The prompt stays, with its caret at the fault.
      (typed.caret, typed.fault) = (
        min(typed.characters.count, text.count - fault.source.count + fault.place), fault.cause
      )
      prompt = typed
    } catch {
      report(error)
    }
  }

  private func go(toColumn name: String, else likeliest: String?) throws {
    let view = sheet.view
    let find = { try view.schema.column(named: $0, width: view.extent.columns) }
    let column = try (try? find(name)) ?? find(likeliest ?? name)
    guard let place = view.columns.firstIndex(of: column) else {
      throw Failure("\(view.schema[column].name) is hidden; + shows all columns")
    }
    sheet.jump(to: Place(row: sheet.cursor.row, column: place))
  }

  private func run(_ line: String) throws {
    guard !line.isEmpty else { return }
    if let number = Int(line), number > 0 { return go(toNumber: min(number, 1 << 48), column: nil, alignment: nil) }
    if let address = Address(line) { return try position(goto: address, alignment: nil) }
    let typed = String(line.drop { $0 == "-" }.prefix { $0 != " " && $0 != "=" })
    let value = String(line.drop { $0 == "-" }.dropFirst(typed.count + 1)).trimmed
    let shortened = Completion.commandNames.filter { $0.hasPrefix(typed) }
    let name =
      ["q": "quit", "q!": "quit", "w": "write", "d": "delimiter", "i": "ignore-case"][typed]
      ?? (shortened.count == 1 ? shortened[0] : typed)
    switch name {
    case "write": try write(to: Self.unquoted(value))
    case "command": try showCommandLine()
    case "reload": try reload()
    case "quit": quit()
    case "sheet" where !value.isEmpty: try showSheet(Self.unquoted(value))
    case "find": try find(value)
    case "unfilter":
      guard !value.isEmpty else { return try change { $0.query.filters = [] } }
      guard let place = Int(value), place >= 1, place <= sheet.options.query.filters.count else {
        throw Failure("there is no filter \(value.abridged)")
      }
      try remove(.filter(place - 1))
    default:
      guard let option = Completion.options.first(where: { $0.name == name }) else {
        throw Failure(
          "unknown command '\(typed.abridged)'; did you mean :\(typed.nearest(among: Completion.commandNames) ?? "help")?"
        )
      }
      try run(option, value: option.name == "where" ? value : Self.unquoted(value))
    }
  }

  /// Without a value, a switch is flipped and any other option goes back to its default.
  private func run(_ option: Option, value: String) throws {
    var asked = Settings()
    asked.view = sheet.options
    if option.name == "frequency", value.isEmpty { return try perform(.frequency, count: nil) }
    guard option.value != .none || value.isEmpty else { throw Failure(":\(option.name) takes no value") }
    if value.isEmpty, let reset = option.reset, option.value != .none || !option.spell(asked.view).isEmpty {
      reset(&asked.view)
    } else {
      do { try option.apply(&asked, value) } catch { throw Failure(":\(option.name): \(error)") }
      if option.value == .none, asked.view == sheet.options { option.reset?(&asked.view) }
    }
    let before = sheet.options
    try change { $0 = asked.view }
    if before.query.matching != asked.view.query.matching, let text = before.find { try find(text) }
    if before.liveness != .follow, asked.view.liveness == .follow { sheet.keepsToEnd = true }
    try position(goto: asked.goto, alignment: asked.alignment)
    if let offset = asked.offset { scroll(to: offset) }
    switch asked.action {
    case .help: try showHelp()
    case .statistics: showStatistics()
    case .frequency(let name):
      showFrequency(of: try sheet.view.schema.column(named: name, width: sheet.view.extent.columns))
    case .count: withRows(.max) { [unowned self] in say(sheet.view.positionCount.counted("row")) }
    default: break
    }
  }

  /// People quote values out of habit from the shell.
  private static func unquoted(_ text: String) -> String {
    guard text.count > 2, let quote = text.first, quote == "'" || quote == "\"", text.last == quote else { return text }
    return String(text.dropFirst().dropLast())
  }
}
