import SheetBase
import SheetTable

/// Respells a formula whose references are like `R2C[-1]` with references like `A$2`.
package struct R1C1 {
  /// Either part may be missing, for a whole row or a whole column.
  private struct Reference {
    var row: String?
    var column: String?

    var isWholeLine: Bool { row == nil || column == nil }
    var text: String { (column ?? "") + (row ?? "") }
  }

  private struct BadReference: Error {}

  private let source: Bytes
  private let origin: Address
  private var offset: Int = 1
  private var result: [UInt8] = []

  /// It is given with its `=`, and returned without. Nil for what is no such formula, or refers beyond the sheet's edges.
  package static func formula(_ source: Bytes, at origin: Address) -> [UInt8]? {
    guard source.first == "=" else { return nil }
    var speller = R1C1(source: source, origin: origin)
    return try? speller.readAll()
  }

  private var next: UInt8? { offset < source.count ? source[offset] : nil }

  private static func isInName(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.isDigit || byte == "_" || byte == "." || byte == "\\" || !byte.isASCII
  }

  private mutating func readAll() throws -> [UInt8] {
    while let byte = next {
      if let first = try reference() {
        result += try range(from: first).utf8
        continue
      }
      let start = offset
      offset += 1
      if byte == "\"" || byte == "'" || byte == "[" {
        let closing = byte == "[" ? UInt8(ascii: "]") : byte
        offset = source.position(of: closing, from: offset).map { $0 + 1 } ?? source.count
      } else if Self.isInName(byte) {
        while next.map(Self.isInName) ?? false { offset += 1 }
      }
      result += source.part(start, offset)
    }
    return result
  }

  /// A1 notation has to name both ends even of one whole row or column.
  private mutating func range(from first: Reference) throws -> String {
    guard first.isWholeLine else { return first.text }
    let start = offset
    if take(":"), let last = try reference(), last.isWholeLine { return first.text + ":" + last.text }
    offset = start
    return first.text + ":" + first.text
  }

  /// Nil, and nothing is taken, where a name or a function only starts as a reference does.
  private mutating func reference() throws -> Reference? {
    let start = offset
    let row = take("R") ? try coordinate(from: origin.number) : nil
    let column = take("C") ? try coordinate(from: origin.column.index + 1) : nil
    let goesOn = next.map { Self.isInName($0) || $0 == "(" || $0 == "!" } ?? false
    guard offset > start, !goesOn else {
      offset = start
      return nil
    }
    guard row?.number ?? 1 >= 1, (1...Limit.columns).contains(column?.number ?? 1) else { throw BadReference() }
    return Reference(
      row: row.map { $0.mark + String($0.number) }, column: column.map { $0.mark + ColumnID($0.number - 1).letters })
  }

  private mutating func coordinate(from own: Int) throws -> (mark: String, number: Int) {
    guard take("[") else { return number().map { ("$", $0) } ?? ("", own) }
    let sign = take("-") ? -1 : 1
    guard let distance = number(), take("]") else { throw BadReference() }
    return ("", own + sign * distance)
  }

  private mutating func number() -> Int? {
    let digits = Bytes(rebasing: source[offset...].prefix(while: \.isDigit))
    guard digits.count < 10, let number = Int(digits.string) else { return nil }
    offset += digits.count
    return number
  }

  private mutating func take(_ wanted: Unicode.Scalar) -> Bool {
    guard next == wanted else { return false }
    offset += 1
    return true
  }
}
