/// A slow, obvious reader of JSON, to hold the fast one to.
package indirect enum PlainJSON: Equatable, Sendable {
  /// A number as it is spelled, `true`, `false` or `null`.
  case word(String)
  case text([UInt16])
  case list([PlainJSON])
  case object([[UInt16]: PlainJSON])

  private static let escapes: [Unicode.Scalar: UInt16] = [
    "\"": 34, "\\": 92, "/": 47, "b": 8, "f": 12, "n": 10, "r": 13, "t": 9,
  ]

  /// `NaN` and the infinities are taken as strings.
  package init?(_ text: String) {
    var rest = Array(text.unicodeScalars)[...]
    guard let value = Self.value(&rest), rest.allSatisfy(Self.isBlank) else { return nil }
    self = value
  }

  private static func isBlank(_ scalar: Unicode.Scalar) -> Bool { " \t\r\n".unicodeScalars.contains(scalar) }

  private static func take(_ token: String, _ rest: inout ArraySlice<Unicode.Scalar>) -> Bool {
    rest = rest.drop(while: isBlank)
    guard rest.starts(with: token.unicodeScalars) else { return false }
    rest.removeFirst(token.unicodeScalars.count)
    return true
  }

  private static func value(_ rest: inout ArraySlice<Unicode.Scalar>) -> PlainJSON? {
    if take("{", &rest) { return object(&rest) }
    if take("[", &rest) { return list(&rest) }
    if take("\"", &rest) { return string(&rest).map(PlainJSON.text) }
    for word in ["true", "false", "null"] where take(word, &rest) { return .word(word) }
    for word in ["NaN", "Infinity", "-Infinity"] where take(word, &rest) { return .text(Array(word.utf16)) }
    let digits = rest.prefix { "+-.0123456789eE".unicodeScalars.contains($0) }
    rest.removeFirst(digits.count)
    return isNumber(digits) ? .word(String(String.UnicodeScalarView(digits))) : nil
  }

  private static func isNumber(_ spelling: ArraySlice<Unicode.Scalar>) -> Bool {
    var rest = spelling
    func takeDigits() -> Bool {
      let count = rest.prefix { ("0"..."9").contains($0) }.count
      rest.removeFirst(count)
      return count > 0
    }
    _ = take("-", &rest)
    guard take("0", &rest) || takeDigits() else { return false }
    if take(".", &rest), !takeDigits() { return false }
    guard take("e", &rest) || take("E", &rest) else { return rest.isEmpty }
    _ = take("+", &rest) || take("-", &rest)
    return takeDigits() && rest.isEmpty
  }

  private static func list(_ rest: inout ArraySlice<Unicode.Scalar>) -> PlainJSON? {
    var elements: [PlainJSON] = []
    while !take("]", &rest) {
      guard elements.isEmpty || take(",", &rest), let element = value(&rest) else { return nil }
      elements.append(element)
    }
    return .list(elements)
  }

  private static func object(_ rest: inout ArraySlice<Unicode.Scalar>) -> PlainJSON? {
    var members: [[UInt16]: PlainJSON] = [:]
    while !take("}", &rest) {
      guard members.isEmpty || take(",", &rest), take("\"", &rest), let key = string(&rest) else { return nil }
      guard take(":", &rest), let member = value(&rest) else { return nil }
      members[key] = member
    }
    return .object(members)
  }

  /// Half of a surrogate pair becomes the replacement character.
  private static func string(_ rest: inout ArraySlice<Unicode.Scalar>) -> [UInt16]? {
    var units: [UInt16] = []
    while let scalar = rest.popFirst(), scalar >= " " {
      if scalar == "\"" { return Array(String(decoding: units, as: UTF16.self).utf16) }
      guard scalar == "\\" else {
        units += scalar.utf16
        continue
      }
      guard let unit = escaped(&rest) else { return nil }
      units.append(unit)
    }
    return nil
  }

  private static func escaped(_ rest: inout ArraySlice<Unicode.Scalar>) -> UInt16? {
    guard let letter = rest.popFirst() else { return nil }
    guard letter == "u" else { return escapes[letter] }
    let digits = rest.prefix(4)
    guard digits.count == 4, digits.allSatisfy(\.properties.isASCIIHexDigit) else { return nil }
    rest.removeFirst(4)
    return UInt16(String(String.UnicodeScalarView(digits)), radix: 16)
  }
}
