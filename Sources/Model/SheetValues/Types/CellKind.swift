import SheetBase

/// What one cell looks like, taken alone.
package enum CellKind {
  /// Nothing, or a word for missing.
  case empty
  case text, number, date

  /// `text` is trimmed.
  package init(_ text: Bytes) {
    guard text.hasDigit else {
      self = Word.isMissing(text) ? .empty : .text
      return
    }
    if let number = Numeral(text, decimal: .point) ?? Numeral(text, decimal: .comma) {
      let isLargeAmount = number.currency != .none && Units.powersOfTen[number.unit] != nil
      let isKnownUnit =
        isLargeAmount || number.unit == 0 || Units.bytes[number.unit] != nil || Units.ledgerMarks[number.unit] != nil
      self = isKnownUnit ? .number : .text
    } else {
      let isDate = Moment(text, order: .dmy) != nil || Moment(text, order: .mdy) != nil
      self = isDate ? .date : .text
    }
  }
}
