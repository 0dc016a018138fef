import SheetBase
import SheetDocument
import SheetFormats
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable
import SheetValues

/// What a prompt can offer and say while the user types: completions, and the value of an expression or its mistake.
package struct PromptAssistant {
  package enum Remark {
    /// What it gives for the cursor's row.
    case value(String)
    /// What may come next.
    case hint(String)
    /// `place` counts the characters of the prompt's text.
    case mistake(String, place: Int)
  }

  private let window: Window
  private let commands: CommandCatalog

  package init(for window: Window, commands: CommandCatalog) {
    self.window = window
    self.commands = commands
  }

  private var grid: ViewGrid { window.grid }

  package func completions(of prompt: Prompt) -> Prompt.Completions {
    let shown = (prompt.kind == .column ? grid.columns : grid.schema.columnIDs).map { grid.schema[$0].name }
    let isQuery = prompt.kind == .command && commands.parts(of: prompt.text)?.0 == SQLStep.flag.name
    let ofFile = isQuery ? grid.document.base.schema.columns.map(\.name) : []
    let columns = TypedExpression(in: prompt, commands: commands).map(columnNames) ?? shown + ofFile
    let sheets = grid.document.opened.entries.map(\.name)
    return Completion.find(for: prompt, commands: commands, columns: columns, sheets: sheets)
  }

  /// Those that it may name, which under a pivot include the columns behind that.
  private func columnNames(for typed: TypedExpression) -> [String] {
    let shown = grid.schema.columns.map(\.name)
    let behind = grid.result.source.table.schema.columns.map(\.name)
    switch typed.use {
    case .testOfPivot: return shown
    case .keys, .figures: return (behind + shown).withoutRepeats()
    case .filter, .test, .column, .unnamedColumn: return (shown + behind).withoutRepeats()
    }
  }

  package func remark(on prompt: Prompt) -> Remark? {
    guard let typed = TypedExpression(in: prompt, commands: commands), isOneExpression(typed) else { return nil }
    let isOverSource = isOverSource(typed)
    let rows = isOverSource ? grid.result.source : grid.relation
    let needsTest = typed.use != .column && typed.use != .unnamedColumn
    let spell = isOverSource ? { $0 } : grid.result.shown.resolvingNames
    do {
      let preview = try Preview(
        spell(typed.source), needsTest: needsTest, ofRow: cursorRow(in: rows), in: rows, matching: grid.options.matching
      )
      return .value(Self.describe(preview, isFilter: needsTest))
    } catch let fault as Expression.Fault {
      let place = (0..<typed.source.count).firstIndex { spell(String(typed.source.prefix($0))).count >= fault.place }
      return remark(on: fault.cause, at: place, in: typed, of: prompt)
    } catch {
      return .mistake("\(error)", place: typed.start(in: prompt))
    }
  }

  private func isOverSource(_ typed: TypedExpression) -> Bool {
    switch typed.use {
    case .filter, .test: window.isOfSource(test: typed.source)
    case .column, .unnamedColumn: window.isOfSource(value: typed.source)
    case .testOfPivot, .keys, .figures: false
    }
  }

  private func isOneExpression(_ typed: TypedExpression) -> Bool {
    switch typed.use {
    case .keys, .figures: false
    case .filter:
      window.isTest(typed.source) || Expression.isUnderWay(in: typed.source, table: grid.result.source.table)
    case .test, .testOfPivot, .column, .unnamedColumn: !typed.source.trimmed.isEmpty
    }
  }

  /// The first row stands in where the cursor is on none of them, as in a pivot that has been made of them.
  private func cursorRow(in rows: Relation) -> Int? {
    let position = rows.table === grid.table ? grid.firstPosition(at: window.cursor.row) : 0
    return rows.count > 0 ? rows.rowIndex(at: min(position, rows.count - 1)) : nil
  }

  private static func describe(_ preview: Preview, isFilter: Bool) -> String {
    guard let (number, text) = preview.result else {
      return preview.kind.rawValue + (preview.readsManyRows ? ", over the rows that are shown" : "")
    }
    guard !isFilter else { return "row \(number) " + (text == "true" ? "passes" : "does not pass") }
    guard !text.isEmpty else { return "row \(number): empty" }
    return "row \(number): " + (preview.kind == .text ? Expression.quoted(text.abridged) : text.abridged)
  }

  /// What is only unfinished is no mistake: a fault at the end, or in a word that may yet become a right one.
  private func remark(on cause: String, at place: Int, in typed: TypedExpression, of prompt: Prompt) -> Remark? {
    let unfinished = UnfinishedExpression(typed.textBeforeCaret(in: prompt))
    let word = String(unfinished.word)
    let rest = typed.source.dropFirst(place)
    let mayGrow = unfinished.expected == .text || completions(of: prompt).options.contains { $0 != word }
    let isBeingTyped = rest.count <= word.count && prompt.caret == prompt.characters.count && mayGrow
    let mayBeName = typed.use == .unnamedColumn && !typed.source.contains { "(+*/%".contains($0) }
    guard rest.isEmpty || isBeingTyped || mayBeName else {
      return .mistake(cause, place: typed.start(in: prompt) + place)
    }
    if let usage = unfinished.usage { return .hint(usage) }
    if mayBeName { return .hint("NAME = EXPR") }
    return rest.isEmpty && word.isEmpty && unfinished.expected == .keyword ? .hint(cause) : nil
  }
}
