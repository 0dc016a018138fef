import SheetTable

/// What Tab offers at a prompt.
enum Completion {
  static func find(for prompt: Prompt, columns: [String], sheets: [String]) -> Prompt.Completions {
    let text = prompt.textBeforeCaret
    switch prompt.kind {
    case .find: return Prompt.Completions()
    case .column: return matching(text, among: columns, anywhere: true)
    case .filter: return columnNames(after: text, columns)
    case .command:
      guard let space = text.firstIndex(of: " ") else { return matching(text, among: Commands.typedNames) }
      let name = text[..<space]
      let value = String(text[space...].dropFirst())
      if name == "sheet" { return matching(value, among: sheets) }
      if name == "delimiter" { return matching(value, among: ["comma", "semicolon", "tab", "pipe", "space"]) }
      if name == "sort", let colon = value.lastIndex(of: ":"), !value[colon...].contains(",") {
        return matching(String(value[colon...].dropFirst()), among: ["desc", "asc"])
      }
      switch Commands.options.first(where: { $0.name == name })?.value {
      case .choice(let choices): return matching(value, among: choices)
      case .columns: return columnNames(after: value, columns)
      default: return Prompt.Completions()
      }
    }
  }

  private static func matching(_ typed: String, among names: [String], anywhere: Bool = false) -> Prompt.Completions {
    let loose = typed.lowercased()
    let starting = names.filter { $0.lowercased().hasPrefix(loose) }
    let holding = anywhere ? names.filter { !$0.lowercased().hasPrefix(loose) && $0.lowercased().contains(loose) } : []
    return Prompt.Completions(length: typed.count, options: starting + holding)
  }

  private static func columnNames(after text: String, _ columns: [String]) -> Prompt.Completions {
    let bracket = text.lastIndex(of: "[").flatMap { text[$0...].contains("]") ? nil : $0 }
    let word =
      bracket.map { String(text[$0...]) } ?? String(text.reversed().prefix { !" ,(=<>!~".contains($0) }.reversed())
    let found = matching(bracket == nil ? word : String(word.dropFirst()), among: columns)
    return Prompt.Completions(length: word.count, options: found.options.map(ColumnName.written))
  }
}
