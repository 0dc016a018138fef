import SheetBase
import SheetPivot
import SheetQuery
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

  /// The rows whose columns it names. The filter prompt takes a test of a pivot's own rows too.
  func rows(for typed: TypedExpression) -> Relation { isOverPivot(typed) ? grid.relation : grid.result.source }

  func remark(on prompt: Prompt) -> Remark? {
    guard let typed = TypedExpression(in: prompt), isOneExpression(typed) else { return nil }
    let rows = rows(for: typed)
    let needsTest = typed.use != .column && typed.use != .unnamedColumn
    let spell = isOverPivot(typed) ? bracketingNames : { $0 }
    do {
      let preview = try Preview(
        spell(typed.source), needsTest: needsTest, ofRow: cursorRow(in: rows), in: rows, matching: grid.query.matching)
      return .value(Self.describe(preview, isFilter: needsTest))
    } catch let fault as Expression.Fault {
      let place = (0..<typed.source.count).firstIndex { spell(String(typed.source.prefix($0))).count >= fault.place }
      return remark(on: fault.cause, at: place, in: typed, of: prompt)
    } catch {
      return .mistake("\(error)", place: typed.start(in: prompt))
    }
  }

  private func isOverPivot(_ typed: TypedExpression) -> Bool {
    guard typed.use == .filter, let pivot = grid.result.pivot else { return typed.use == .testOfPivot }
    let isOverSource = (try? Expression(typed.source, table: grid.result.source.table)) != nil
    return !isOverSource && (try? Expression(bracketingNames(in: typed.source), table: pivot)) != nil
  }

  private func bracketingNames(in source: String) -> String { grid.result.pivot?.bracketingNames(in: source) ?? source }

  private func isOneExpression(_ typed: TypedExpression) -> Bool {
    switch typed.use {
    case .keys, .figures: false
    case .filter: isOverPivot(typed) || Expression.isUnderWay(in: typed.source, table: rows(for: typed).table)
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
