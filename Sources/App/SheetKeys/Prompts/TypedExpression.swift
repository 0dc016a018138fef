import SheetQuery

/// The part of a prompt's text that is an expression, or a list of them, and what it is for.
package struct TypedExpression {
  package enum Use {
    /// Text to look for, unless it looks like a test.
    case filter
    case test
    /// A test of a pivot's rows, and not of those that went into it.
    case testOfPivot
    case column
    /// What may yet turn out to be the name of a column.
    case unnamedColumn
    case keys
    case figures
  }

  package let use: Use
  /// It runs to the end of the prompt's text.
  package let source: String

  /// Nil where the prompt takes no expression.
  package init?(in prompt: Prompt, commands: CommandCatalog) {
    switch prompt.kind {
    case .find, .column, .commandPalette, .answer: return nil
    case .filter: self.init(.filter, prompt.text)
    case .addition: self.init(definition: prompt.text)
    case .command:
      guard let (name, value) = commands.parts(of: prompt.text) else { return nil }
      switch name {
      case "where": self.init(.test, value)
      case "having": self.init(.testOfPivot, value)
      case "add": self.init(definition: value)
      case "pivot", "across", "group-by": self.init(.keys, value)
      case "aggregate": self.init(.figures, value)
      default: return nil
      }
    }
  }

  private init(_ use: Use, _ source: String) {
    self.use = use
    self.source = source
  }

  private init(definition: String) {
    let source = ColumnDefinition.parts(of: definition).map { String($0.source) }
    self.init(source == nil ? .unnamedColumn : .column, source ?? definition)
  }

  /// Where it starts in the prompt's text.
  package func start(in prompt: Prompt) -> Int { prompt.characters.count - source.count }

  package func textBeforeCaret(in prompt: Prompt) -> String {
    String(prompt.textBeforeCaret.dropFirst(start(in: prompt)))
  }
}
