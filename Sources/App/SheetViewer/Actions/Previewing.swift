import SheetBase
import SheetQuery
import SheetSteps
import SheetTable

/// What a prompt can say of the expression that is being typed at it.
struct Previewing: Actions {
  enum Remark {
    /// What it gives for the cursor's row.
    case value(String)
    /// What may come next.
    case hint(String)
    /// `place` counts the characters of the prompt's text.
    case mistake(String, place: Int)
  }

  unowned let workspace: Workspace

  /// Those that it may name, which under a pivot include the columns behind that.
  func columnNames(for typed: TypedExpression) -> [String] {
    let shown = grid.schema.columns.map(\.name)
    let behind = grid.result.source.table.schema.columns.map(\.name)
    switch typed.use {
    case .testOfPivot: return shown
    case .keys, .figures: return (behind + shown).withoutRepeats()
    case .filter, .test, .column, .unnamedColumn: return (shown + behind).withoutRepeats()
    }
  }

  /// Whether what is typed at the filter prompt is meant as a test, and not as a text to look for.
  func isTest(_ text: String) -> Bool {
    Expression.isIntended(by: grid.result.shown.resolvingNames(in: text), table: grid.table)
      || Expression.isIntended(by: text, table: grid.result.source.table)
  }

  func remark(on prompt: Prompt) -> Remark? {
    guard let typed = TypedExpression(in: prompt), isOneExpression(typed) else { return nil }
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
    case .filter, .test: workspace.drillingDown.isOfSource(test: typed.source)
    case .column, .unnamedColumn: workspace.drillingDown.isOfSource(value: typed.source)
    case .testOfPivot, .keys, .figures: false
    }
  }

  private func isOneExpression(_ typed: TypedExpression) -> Bool {
    switch typed.use {
    case .keys, .figures: false
    case .filter: isTest(typed.source) || Expression.isUnderWay(in: typed.source, table: grid.result.source.table)
    case .test, .testOfPivot, .column, .unnamedColumn: !typed.source.trimmed.isEmpty
    }
  }

  /// The first row stands in where the cursor is on none of them, as in a pivot that has been made of them.
  private func cursorRow(in rows: Relation) -> Int? {
    let position = rows.table === grid.table ? grid.firstPosition(at: window.cursor.row) : 0
    return rows.count > 0 ? rows.rowIndex(at: min(position, rows.count - 1)) : nil
  }

  private static func describe(_ preview: Preview, isFilter: Bool) -> String {
    guard let (number, text) = preview.result else { return preview.kind.rawValue }
    guard !isFilter else { return "row \(number) " + (text == "true" ? "passes" : "does not pass") }
    guard !text.isEmpty else { return "row \(number): empty" }
    return "row \(number): " + (preview.kind == .text ? Expression.quoted(text.abridged) : text.abridged)
  }

  /// What is only unfinished is no mistake: a fault at the end, or in a word that may yet become a right one.
  private func remark(on cause: String, at place: Int, in typed: TypedExpression, of prompt: Prompt) -> Remark? {
    let unfinished = UnfinishedExpression(typed.textBeforeCaret(in: prompt))
    let word = String(unfinished.word)
    let rest = typed.source.dropFirst(place)
    let mayGrow = unfinished.expected == .text || workspace.prompting.completions.options.contains { $0 != word }
    let isBeingTyped = rest.count <= word.count && prompt.caret == prompt.characters.count && mayGrow
    let mayBeName = typed.use == .unnamedColumn && !typed.source.contains { "(+*/%".contains($0) }
    guard rest.isEmpty || isBeingTyped || mayBeName else {
      return .mistake(cause, place: typed.start(in: prompt) + place)
    }
    if let function = unfinished.function { return .hint(function.usage) }
    if mayBeName { return .hint("NAME = EXPR") }
    return rest.isEmpty && word.isEmpty && unfinished.expected == .keyword ? .hint(cause) : nil
  }
}
