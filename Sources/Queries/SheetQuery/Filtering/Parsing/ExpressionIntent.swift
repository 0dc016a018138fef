import SheetTable

/// The filter prompt takes both expressions and plain text, and has to tell which was meant.
extension Expression {
  /// Whether `source` is an expression that compares something, or starts like one.
  package static func isIntended(by source: String, table: any Table) -> Bool {
    if startsLikeComparison(source, schema: table.schema) { return true }
    return (try? Expression(source, table: table))?.compares ?? false
  }

  /// Whether `source`, which is still being typed, is on its way to being an expression.
  package static func isUnderWay(in source: String, table: any Table) -> Bool {
    isIntended(by: source, table: table) || resemblesComparison(source, schema: table.schema)
      || UnfinishedExpression(source).usage != nil
  }

  /// Why `source` is no expression, if it looks enough like one that whoever typed it may have meant it so.
  package static func fault(inLookalike source: String, table: any Table) -> Fault? {
    guard resemblesComparison(source, schema: table.schema) else { return nil }
    do {
      _ = try Expression(source, table: table)
      return nil
    } catch {
      return error as? Fault
    }
  }

  /// False for the bare name of a boolean column, which is more likely a word to look for.
  private var compares: Bool {
    switch form {
    case .isEmpty, .compare, .among: true
    default: parts.contains(where: \.compares)
    }
  }

  private static func startsLikeComparison(_ source: String, schema: Schema) -> Bool {
    var scanner = ExpressionScanner(source)
    while scanner.take("(") || scanner.take(word: "not") {}
    let isBracketed = scanner.next == "["
    let name = scanner.takeName()
    let isKnown = (try? schema.column(named: String(name))) != nil
    let isCall = scanner.next == "(" && Function.named(name) != nil
    let isArithmetic = (isKnown || isBracketed) && scanner.nextArithmetic != nil
    if isCall || isArithmetic { return hasOperator(source) }
    if isKnown, scanner.take(word: "in") { return scanner.next == "(" }
    guard !name.isEmpty, let comparison = scanner.takeOperator() else { return false }
    // An unknown name before `>` is more likely a slip than text to look for.
    let isLikelySlip = !comparison.isWord && source.contains(" ")
    return isKnown || isBracketed || isLikelySlip
  }

  /// It has an operator somewhere, or it is a column and then words, as in `qty above 5`.
  private static func resemblesComparison(_ source: String, schema: Schema) -> Bool {
    let words = source.split(whereSeparator: \.isWhitespace)
    let first = words.first?.lowercased()
    let startsWithColumn = schema.columns.contains { $0.name.lowercased() == first }
    return hasOperator(source) || (startsWithColumn && words.count > 2)
  }

  private static func hasOperator(_ source: String) -> Bool {
    let innerWords = source.split(whereSeparator: \.isWhitespace).dropFirst().dropLast().map { $0.lowercased() }
    return Operator.allCases.contains { $0.isWord ? innerWords.contains($0.rawValue) : source.contains($0.rawValue) }
  }
}
