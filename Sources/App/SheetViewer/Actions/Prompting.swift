import SheetBase
import SheetOptions
import SheetQuery
import SheetSteps

/// What happens at the prompts.
struct Prompting: Actions {
  private static let longestPaste: Int = 4096

  unowned let workspace: Workspace

  private var input: InputLine { workspace.input }

  var previewing: Previewing { Previewing(workspace: workspace) }

  var completions: Prompt.Completions {
    guard let prompt = input.prompt else { return Prompt.Completions() }
    let shown = (prompt.kind == .column ? grid.columns : grid.schema.columnIDs).map { grid.schema[$0].name }
    let columns = TypedExpression(in: prompt).map(previewing.columnNames) ?? shown
    let sheets = grid.document.opened.entries.map(\.name)
    return Completion.find(for: prompt, columns: columns, sheets: sheets)
  }

  func open(_ kind: Prompt.Kind, text: String = "") { input.open(kind, text: text, from: window.viewport) }

  func paste(_ text: String) {
    let line = text.prefix(Self.longestPaste).map { $0.isNewline ? " " : $0 }
    edit { $0.insert(String(line)) }
  }

  func type(_ key: Key) throws {
    let isEmpty = input.prompt?.text.isEmpty ?? true
    switch key {
    case .named(.escape), .control("c"):
      try dismiss()
    case .named(.backspace) where isEmpty:
      try dismiss()
    case _ where input.prompt?.kind == .palette:
      try workspace.helping.typeAtPalette(key)
    case .named(.enter):
      try submit()
    case .named(.tab), .shifted(.tab):
      let found = completions
      edit { $0.complete(found, step: key == .named(.tab) ? 1 : -1) }
    default:
      edit { $0.edit(key) }
    }
  }

  func dismiss() throws {
    let origin = input.findOrigin
    input.close(remembering: false)
    guard let origin else { return }
    try workspace.finding.find("")
    window.viewport.restore(origin, in: grid)
  }

  private func edit(_ change: (inout Prompt) -> Void) {
    if input.edit(change) { workspace.feedback.clearMessage() }
  }

  private func submit() throws {
    workspace.finding.findAsTyped()
    guard let prompt = input.prompt else { return }
    let isBadPattern = prompt.kind == .find && prompt.fault != nil
    guard !isBadPattern, !holdAtMistake(prompt) else { return }
    let text = prompt.text
    let likeliest = completions.options.first
    input.close(remembering: true)
    workspace.recalling.startKeepingHistory()
    do {
      switch prompt.kind {
      case .find:
        if text.isEmpty, let last = input.lastFound { try workspace.finding.find(last) }
        try workspace.finding.goOnIfNothingFound()
      case .palette: break
      case .command: try workspace.typedCommand.run(CommandText(text.trimmed))
      case .column: if !text.isEmpty { try go(toColumn: text, else: likeliest) }
      case .filter: try filter(by: text)
      case .addition: if !text.trimmed.isEmpty { try addColumn(text.trimmed) }
      }
    } catch let fault as Expression.Fault where workspace.isInteractive && text.trimmed.hasSuffix(fault.source.trimmed)
    {
      // The prompt stays, with its caret at the fault.
      func lengthUnpadded(_ text: String) -> Int { text.reversed().drop(while: \.isWhitespace).count }
      let start = lengthUnpadded(text) - lengthUnpadded(fault.source)
      reopen(prompt, at: start + fault.place, for: fault.cause)
    }
  }

  /// Keeps a prompt open that shows a mistake. Only once, since the types that it went by may be wrong.
  private func holdAtMistake(_ prompt: Prompt) -> Bool {
    guard workspace.isInteractive, prompt.fault == nil,
      case .mistake(let cause, let place) = previewing.remark(on: prompt)
    else { return false }
    let isSearch = prompt.kind == .filter && !previewing.isTest(prompt.text)
    if !isSearch { reopen(prompt, at: place, for: cause) }
    return !isSearch
  }

  private func reopen(_ refused: Prompt, at place: Int, for cause: String) {
    var prompt = refused
    prompt.caret = place.clamped(0, prompt.characters.count)
    prompt.fault = cause
    input.reopen(prompt)
  }

  private func filter(by text: String) throws {
    guard !text.isEmpty else { return try workspace.reshaping.removeFilter(numbered: "") }
    guard !previewing.isTest(text) else { return try workspace.drillingDown.keepRows(passing: text) }
    let fault = Expression.fault(inLookalike: text, table: grid.table)
    try workspace.changing.change { $0.put([text], for: FilterStep.textFlag) }
    guard let fault else { return }
    say("searched for '\(text.abridged)' as text; not an expression: \(fault.cause)")
  }

  /// An expression with no name is named as it is typed.
  private func addColumn(_ text: String) throws {
    let isNamed = ColumnDefinition.parts(of: text) != nil
    let definition = isNamed ? try ColumnDefinition(parsing: text) : ColumnDefinition(name: text, source: text)
    try workspace.drillingDown.add(definition)
  }

  private func go(toColumn name: String, else likeliest: String?) throws {
    try workspace.moving.go(toColumn: grid.column(named: name) ?? grid.schema.column(named: likeliest ?? name))
  }
}
