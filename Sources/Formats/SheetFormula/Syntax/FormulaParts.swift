import SheetBase

/// A formula parted into its references and all else, so that two can be compared wherever they stand.
package struct FormulaParts {
  package struct Reference {
    /// Nil for the formula's own.
    package let sheet: String?
    package let cell: CellReference
    package let isEndOfRange: Bool
  }

  /// Without the blanks and the case that mean nothing. Of each reference it has only the shape, with its `$` signs.
  package private(set) var skeleton: [UInt8] = []
  package private(set) var references: [Reference] = []

  package init(_ formula: String) {
    let text = FormulaText(formula.utf8)
    var sheet: String?
    for token in text.tokens where !token.allSatisfy(\.isBlank) {
      let after = text.bytes[ifPresent: token.endIndex] ?? 0
      if let cell = text.reference(in: token) {
        let isEndOfRange = after == ":" || text.bytes[ifPresent: token.startIndex - 1] ?? 0 == ":"
        references.append(Reference(sheet: sheet, cell: cell, isEndOfRange: isEndOfRange))
        skeleton += [cell.column?.isFixed, cell.row?.isFixed].map { $0.map { $0 ? 1 : 2 } ?? 0 }
      } else if after == "!" {
        sheet = token.first == "'" ? FormulaText.unquoted(token) : String(decoding: token, as: UTF8.self)
        skeleton += (sheet ?? "").lowercased().utf8
      } else {
        if token.first != "!", token.first != ":" { sheet = nil }
        skeleton += token.first == .doubleQuote ? Array(token) : token.map(\.lowercased)
      }
    }
  }
}
