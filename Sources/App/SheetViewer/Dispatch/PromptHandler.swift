import SheetActions
import SheetBase
import SheetGrid
import SheetKeys
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// What keys do at a prompt.
struct PromptHandler {
  private static let longestPaste: Int = 4096

  let tabs: Tabs
  let feedback: Feedback
  let bindings: Bindings
  let display: Display
  let input: InputLine
  let moves: MoveActions
  let search: SearchActions
  let steps: StepActions
  let state: PersistentState
  let commands: CommandRunner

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
    case _ where input.prompt?.kind == .commandPalette:
      try typeAtCommandPalette(key)
    case .named(.enter):
      try submit()
    case .named(.tab), .shifted(.tab):
      guard let found = input.prompt.map(assistant.completions) else { return }
      edit { $0.complete(found, step: key == .named(.tab) ? 1 : -1) }
    default:
      edit { $0.edit(key) }
    }
  }

  func dismiss() throws {
    let origin = input.findOrigin
    input.close(remembering: false)
    guard let origin else { return }
    try search.find("")
    window.viewport.restore(origin, in: grid)
  }

  private var window: Window { tabs.window }
  private var grid: ViewGrid { window.grid }
  private var assistant: PromptAssistant { PromptAssistant(for: window, commands: bindings.keymap.commands) }

  private func typeAtCommandPalette(_ key: Key) throws {
    var matches: [HelpEntry] { CommandSearch(keymap: bindings.keymap).matches(of: input.prompt?.text ?? "") }
    func choose(by step: Int) {
      let count = matches.count
      input.edit { $0.choice = ($0.choice + step + count) % max(1, count) }
    }
    switch key {
    case .named(.down), .named(.tab), .control("n"): choose(by: 1)
    case .named(.up), .shifted(.tab), .control("p"): choose(by: -1)
    case .named(.enter):
      guard let action = matches[ifPresent: input.prompt?.choice ?? 0]?.action else { return }
      input.close(remembering: false)
      try commands.run(entry: action)
    default: input.edit { $0.edit(key) }
    }
  }

  private func edit(_ change: (inout Prompt) -> Void) {
    if input.edit(change) { feedback.clearMessage() }
  }

  private func submit() throws {
    search.findAsTyped()
    guard let prompt = input.prompt else { return }
    let isBadPattern = prompt.kind == .find && prompt.fault != nil
    guard !isBadPattern, !holdAtMistake(prompt) else { return }
    let text = prompt.text
    let likeliest = assistant.completions(of: prompt).options.first
    guard prompt.kind != .answer else { return try answer(prompt) }
    input.close(remembering: true)
    state.startSavingHistory()
    do {
      switch prompt.kind {
      case .find:
        if text.isEmpty, let last = input.lastFound { try search.find(last) }
        try search.goOnIfNothingFound()
      case .commandPalette, .answer: break
      case .command: try commands.run(CommandText(text.trimmed))
      case .column: if !text.isEmpty { try go(toColumn: text, else: likeliest) }
      case .filter: try steps.filter(by: text)
      case .addition: if !text.trimmed.isEmpty { try steps.addColumn(text.trimmed) }
      }
    } catch {
      guard display.isInteractive, let fault = error.withinStep as? Expression.Fault,
        text.trimmed.hasSuffix(fault.source.trimmed)
      else { throw error }
      // The prompt stays, with its caret at the fault.
      func lengthUnpadded(_ text: String) -> Int { text.reversed().drop(while: \.isWhitespace).count }
      let start = lengthUnpadded(text) - lengthUnpadded(fault.source)
      reopen(prompt, at: start + fault.place, for: fault.cause)
    }
  }

  /// An answer that is refused can be mended.
  private func answer(_ prompt: Prompt) throws {
    input.close(remembering: false)
    do {
      try input.answer?(prompt.text.trimmed)
    } catch  where display.isInteractive {
      reopen(prompt, at: prompt.caret, for: "\(error)")
    }
  }

  /// Keeps a prompt open that shows a mistake. Only once, since the types that it went by may be wrong.
  private func holdAtMistake(_ prompt: Prompt) -> Bool {
    guard display.isInteractive, prompt.fault == nil,
      case .mistake(let cause, let place) = assistant.remark(on: prompt)
    else { return false }
    let isSearch = prompt.kind == .filter && !window.isTest(prompt.text)
    if !isSearch { reopen(prompt, at: place, for: cause) }
    return !isSearch
  }

  private func reopen(_ refused: Prompt, at place: Int, for cause: String) {
    var prompt = refused
    prompt.caret = place.clamped(0, prompt.characters.count)
    prompt.fault = cause
    input.reopen(prompt)
  }

  private func go(toColumn name: String, else likeliest: String?) throws {
    try moves.go(toColumn: grid.column(named: name) ?? grid.schema.column(named: likeliest ?? name))
  }
}
