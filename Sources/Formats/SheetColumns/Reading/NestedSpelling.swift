import SheetBase

/// The parts of a list or an object, which a cell has as JSON.
extension StoredType {
  package func spell(asJSON value: Bytes, to output: Buffer<UInt8>) {
    let start = output.count
    spell(value, to: output)
    // JSON has no number for `NaN` or an infinity.
    let isBare = cellKind == .boolean || (cellKind == .number && output[start + (output[start] == "-" ? 1 : 0)].isDigit)
    if !isBare { output.quote(from: start) }
  }
}

extension Buffer where Element == UInt8 {
  /// With its colon. JSON has only strings for keys, so any other value that `write` appends is quoted.
  package func append(jsonKey write: () throws -> Void) rethrows {
    let start = count
    try write()
    if self[start] != .doubleQuote { quote(from: start) }
    append(UInt8(ascii: ":"))
  }

  fileprivate func quote(from start: Int) {
    let text = Array(contents[start...])
    count = start
    text.withUnsafeBufferPointer { append(jsonString: $0) }
  }
}
