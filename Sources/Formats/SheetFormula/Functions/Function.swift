/// A function of formulas. They are Excel's, as Microsoft and the OpenFormula standard describe them.
package final class Function: Sendable {
  /// How an argument is taken.
  enum Parameter: Character {
    /// One value. For an array, the function is called with each element.
    case value = "v"
    /// The same, but a boolean is no number.
    case strictNumber = "n"
    /// The same, but it is worked out only if the function asks for it, and may be handed back as it is.
    case chosen = "c"
    /// A reference or an array, as it is.
    case range = "r"
    /// The same, and the ranges within it stand for all their values.
    case array = "a"

    var isSingle: Bool { self == .value || self == .strictNumber }
  }

  package static let all: [Function] =
    arithmetic + aggregates + statistics + conditionals + logic + lookups + references + arrays + texts + dates
    + finance

  private static let byName: [String: Function] = Dictionary(uniqueKeysWithValues: all.map { ($0.name, $0) })

  package let name: String
  /// A formula and what it gives, with ` → ` between them. The tests run it.
  package let example: String
  let body: @Sendable (Call) throws -> Operand

  private let parameters: [Parameter]
  private let leastCount: Int
  private let repeated: [Parameter]

  /// `signature` has a letter for each parameter. Those after `?` may be left out, and those after `+` may be repeated.
  init(_ name: String, _ signature: String, _ example: String, body: @escaping @Sendable (Call) throws -> Operand) {
    self.name = name
    self.example = example
    self.body = body
    let fixed = signature.prefix { $0 != "+" }
    parameters = fixed.compactMap(Parameter.init)
    leastCount = fixed.prefix { $0 != "?" }.count
    repeated = signature.dropFirst(fixed.count).compactMap(Parameter.init)
  }

  /// For one that gives a number.
  static func figure(
    _ name: String, _ signature: String, _ example: String, _ body: @escaping @Sendable (Call) throws -> Double
  )
    -> Function
  {
    Function(name, signature, example) { Operand(try body($0)) }
  }

  /// The same function under another name.
  func also(_ other: String) -> [Function] {
    let letters = parameters.map(\.rawValue)
    let signature = String(letters[..<leastCount] + "?" + letters[leastCount...] + "+" + repeated.map(\.rawValue))
    return [self, Function(other, signature, example.replacing(name + "(", with: other + "("), body: body)]
  }

  static func named(_ name: String) -> Function? { byName[name] }

  func takes(_ count: Int) -> Bool {
    guard count > parameters.count else { return count >= leastCount }
    return !repeated.isEmpty && (count - parameters.count) % repeated.count == 0
  }

  func parameter(_ index: Int) -> Parameter {
    if index < parameters.count { return parameters[index] }
    return repeated.isEmpty ? .value : repeated[(index - parameters.count) % repeated.count]
  }
}
