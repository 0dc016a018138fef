import SheetBase
import SheetTable

/// A formula that the file spells once, in the first cell of a block that was filled with it.
struct SharedFormula: Sendable {
  let text: [UInt8]
  let row: Int
  let column: Int

  /// `A1`, or one end of `A:C` or `1:3`.
  private struct Reference {
    var column: (index: Int, isFixed: Bool)?
    var row: (number: Int, isFixed: Bool)?

    init?(_ word: ArraySlice<UInt8>) {
      var rest = word
      func take(_ belongs: (UInt8) -> Bool) -> (text: String, isFixed: Bool)? {
        let isFixed = rest.first == UInt8(ascii: "$")
        let run = rest.dropFirst(isFixed ? 1 : 0).prefix(while: belongs)
        guard !run.isEmpty else { return nil }
        rest = rest[run.endIndex...]
        return (String(decoding: run, as: UTF8.self), isFixed)
      }
      if let (letters, isFixed) = take(\.isCapital) {
        guard let index = ColumnID(letters: letters)?.index, index < SharedFormula.gridColumns else { return nil }
        column = (index, isFixed)
      }
      if let (digits, isFixed) = take(\.isDigit) {
        guard let number = Int(digits), (1...SharedFormula.gridRows).contains(number) else { return nil }
        row = (number, isFixed)
      }
      guard rest.isEmpty, !word.isEmpty else { return nil }
    }

    func shifted(rows: Int, columns: Int) -> String {
      var text = ""
      if let column {
        let index = column.isFixed ? column.index : column.index + columns
        guard index >= 0 else { return "#REF!" }
        text += (column.isFixed ? "$" : "") + ColumnID(index).letters
      }
      if let row {
        let number = row.isFixed ? row.number : row.number + rows
        guard number >= 1 else { return "#REF!" }
        text += (row.isFixed ? "$" : "") + String(number)
      }
      return text
    }
  }

  private static let gridColumns: Int = 16384
  private static let gridRows: Int = 1 << 20

  /// As it reads in another cell of the block: the references without `$` move along.
  func text(row: Int, column: Int) -> String {
    var result: [UInt8] = []
    var start = 0
    while start < text.count {
      let end = endOfToken(at: start)
      if let reference = Reference(text[start..<end]), isReference(reference, at: start..<end) {
        result += reference.shifted(rows: row - self.row, columns: column - self.column).utf8
      } else {
        result += text[start..<end]
      }
      start = end
    }
    return String(decoding: result, as: UTF8.self)
  }

  /// `LOG10(` is a function and `Q1!` a sheet, and letters or digits alone refer to nothing outside a range.
  private func isReference(_ reference: Reference, at range: Range<Int>) -> Bool {
    let before = text[ifPresent: range.lowerBound - 1] ?? 0
    let after = text[ifPresent: range.upperBound] ?? 0
    guard after != "(", after != "!", after != "[" else { return false }
    let isCell = reference.column != nil && reference.row != nil
    return isCell || before == ":" || after == ":"
  }

  /// A token is a word, something in quotes or brackets, or one sign.
  private func endOfToken(at start: Int) -> Int {
    let first = text[start]
    if first == "\"" || first == "'" || first == "[" {
      let closer = first == "[" ? UInt8(ascii: "]") : first
      guard let last = text[(start + 1)...].firstIndex(of: closer) else { return text.count }
      return last + 1
    }
    let word = text[start...].prefix(while: Self.isPartOfWord)
    return max(word.endIndex, start + 1)
  }

  private static func isPartOfWord(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.isDigit || byte == "$" || byte == "_" || byte == "." || !byte.isASCII
  }
}
