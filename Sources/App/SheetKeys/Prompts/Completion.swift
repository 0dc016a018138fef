import SheetOptions
import SheetQuery
import SheetRender
import SheetSQL
import SheetTable

/// What Tab offers at a prompt.
package enum Completion {
  private static let keywords: [String] = ["and", "or", "not", "in", "between", "contains", "is", "empty"]

  package static func find(for prompt: Prompt, commands: CommandCatalog, columns: [String], sheets: [String])
    -> Prompt.Completions
  {
    let text = prompt.textBeforeCaret
    if let typed = TypedExpression(in: prompt, commands: commands) {
      guard prompt.caret >= typed.start(in: prompt) else { return Prompt.Completions() }
      return words(after: typed.textBeforeCaret(in: prompt), use: typed.use, columns)
    }
    switch prompt.kind {
    case .find, .filter, .addition, .commandPalette: return Prompt.Completions()
    case .column: return matching(text, among: columns, anywhere: true)
    case .answer:
      switch prompt.request?.offers {
      case .paths: return paths(after: text)
      case .columns(let names): return columnNames(after: text, names)
      case .nothing, nil: return Prompt.Completions()
      }
    case .command:
      guard let (name, value) = commands.parts(of: text) else { return matching(text, among: commands.typedNames) }
      if commands.named(name)?.takesFile == true { return paths(after: value) }
      if name == "sheet" { return matching(value, among: sheets) }
      if name == "sql" { return namesInSQL(after: value, among: columns + sheets) }
      if name == "help" { return matching(value, among: Help.topics.map(\.name)) }
      if let words = words(ofSetting: name, after: value, commands: commands) { return words }
      if name == "delimiter" { return matching(value, among: ["comma", "semicolon", "tab", "pipe", "space"]) }
      if name == "sort", let colon = value.lastIndex(of: ":"), !value[colon...].contains(",") {
        return matching(String(value[colon...].dropFirst()), among: ["desc", "asc"])
      }
      switch CommandCatalog.option(named: name)?.value {
      case .choice(let choices): return matching(value, among: choices)
      case .columns: return columnNames(after: value, columns)
      case .file: return paths(after: value)
      default: return Prompt.Completions()
      }
    }
  }

  static func matching(_ typed: String, among names: [String], anywhere: Bool = false) -> Prompt.Completions {
    let loose = typed.lowercased()
    let starting = names.filter { $0.lowercased().hasPrefix(loose) }
    let holding = anywhere ? names.filter { !$0.lowercased().hasPrefix(loose) && $0.lowercased().contains(loose) } : []
    return Prompt.Completions(length: typed.count, options: starting + holding)
  }

  private static func words(ofSetting name: String, after value: String, commands: CommandCatalog) -> Prompt
    .Completions?
  {
    let words = value.split(separator: " ", omittingEmptySubsequences: false)
    let last = String(words.last ?? "")
    switch (name, words.count) {
    case ("bind", 2): return matching(last, among: commands.allNames, anywhere: true)
    case ("style", 1): return matching(last, among: OwnStyles.roleNames)
    case ("style", _):
      return matching(last, among: OwnStyles.colourNames + OwnStyles.Attribute.allCases.map(\.rawValue))
    default: return nil
    }
  }

  /// Columns and then functions, or the words of a test.
  private static func words(after text: String, use: TypedExpression.Use, _ columns: [String]) -> Prompt.Completions {
    let unfinished = UnfinishedExpression(text)
    let word = String(unfinished.word)
    let isBracketed = word.first == "["
    let names = matching(isBracketed ? String(word.dropFirst()) : word, among: columns).options
    let isOfColumn = use == .column || use == .unnamedColumn
    let functions = Function.all.map(\.name) + (isOfColumn ? WindowFunction.all.map(\.name) : [])
    let calls = matching(word, among: functions.map { $0 + "(" }).options
    let startsFigure = use == .figures && text.count { $0 == "(" } == text.count { $0 == ")" }
    let options: [String] =
      switch unfinished.expected {
      case .value where startsFigure:
        matching(word, among: Aggregate.Function.all.map { $0.name + "(" }).options
      case .value: names.map(ColumnName.writtenAsOperand) + calls
      case .operand: word.isEmpty ? [] : names.map(ColumnName.inBrackets) + calls
      case .keyword: word.isEmpty ? [] : matching(word, among: keywords + (isOfColumn ? ["per"] : [])).options
      case .text: []
      }
    return Prompt.Completions(length: word.count, options: options)
  }

  /// Columns and tables, in double quotes where they need them, and then functions.
  private static func namesInSQL(after text: String, among names: [String]) -> Prompt.Completions {
    guard text.count(where: { $0 == "'" }).isMultiple(of: 2) else { return Prompt.Completions() }
    let quote = text.count { $0 == "\"" }.isMultiple(of: 2) ? nil : text.lastIndex(of: "\"")
    let word = quote.map { text[$0...].dropFirst() } ?? text.suffix(text.reversed().prefix(while: \.isInSQLName).count)
    let found = matching(String(word), among: names.withoutRepeats()).options.map(\.writtenInSQL)
    let functions = Function.all.map(\.name) + Aggregate.Function.all.map(\.name)
    let calls = quote != nil || word.isEmpty ? [] : matching(String(word), among: functions).options.map { $0 + "(" }
    return Prompt.Completions(length: word.count + (quote == nil ? 0 : 1), options: found + calls)
  }

  private static func columnNames(after text: String, _ columns: [String]) -> Prompt.Completions {
    let bracket = text.lastIndex(of: "[").flatMap { text[$0...].contains("]") ? nil : $0 }
    let word =
      bracket.map { String(text[$0...]) } ?? String(text.reversed().prefix { !" ,(=<>!~".contains($0) }.reversed())
    let found = matching(bracket == nil ? word : String(word.dropFirst()), among: columns)
    return Prompt.Completions(length: word.count, options: found.options.map(ColumnName.written))
  }
}
