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
      let index = column.map { $0.index + ($0.isFixed ? 0 : columns) }
      let number = row.map { $0.number + ($0.isFixed ? 0 : rows) }
      guard index ?? 0 >= 0, number ?? 1 >= 1 else { return "#REF!" }
      let letters = (column?.isFixed == true ? "$" : "") + (index.map { ColumnID($0).letters } ?? "")
      return letters + (row?.isFixed == true ? "$" : "") + (number.map { String($0) } ?? "")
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
  private func isReference(_ reference: Reference, at place: Range<Int>) -> Bool {
    let (before, after) = (text[ifPresent: place.lowerBound - 1] ?? 0, text[ifPresent: place.upperBound] ?? 0)
    guard after != "(", after != "!", after != "[" else { return false }
    return (reference.column != nil && reference.row != nil) || before == ":" || after == ":"
  }

  /// A token is a word, something in quotes or brackets, or one sign.
  private func endOfToken(at start: Int) -> Int {
    let first = text[start]
    if first == "\"" || first == "'" || first == "[" {
      let closer = first == "[" ? UInt8(ascii: "]") : first
      return text[(start + 1)...].firstIndex(of: closer).map { $0 + 1 } ?? text.count
    }
    let word = text[start...].prefix { $0.isLetter || $0.isDigit || $0 == "$" || $0 == "_" || $0 == "." || $0 >= 128 }
    return max(word.endIndex, start + 1)
  }
}
