import SheetBase

extension Bytes {
  /// Whether it is a number as JSON spells one.
  package var isJSONNumber: Bool {
    var index = first == "-" ? 1 : 0
    func skipDigits() -> Bool {
      let start = index
      while index < count, self[index].isDigit { index += 1 }
      return index > start
    }
    let firstDigit = index
    guard skipDigits(), self[firstDigit] != "0" || index == firstDigit + 1 else { return false }
    if index < count, self[index] == "." {
      index += 1
      guard skipDigits() else { return false }
    }
    guard index < count, self[index].lowercased == "e" else { return index == count }
    index += 1
    if index < count, self[index].isPlusOrMinus { index += 1 }
    return skipDigits() && index == count
  }
}
