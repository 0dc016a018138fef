/// Builds a formula's text from tokens in postfix order.
struct OperandStack {
  /// From the loosest to the tightest.
  enum Binding: Comparable {
    case union, comparison, concatenation, sum, product, power, percent, sign, intersection, range, whole
  }

  typealias Operator = (sign: String, binding: Binding)

  /// By their tokens' codes.
  static let operators: [Int: Operator] = [
    0x03: ("+", .sum), 0x04: ("-", .sum), 0x05: ("*", .product), 0x06: ("/", .product), 0x07: ("^", .power),
    0x08: ("&", .concatenation), 0x09: ("<", .comparison), 0x0A: ("<=", .comparison), 0x0B: ("=", .comparison),
    0x0C: (">=", .comparison), 0x0D: (">", .comparison), 0x0E: ("<>", .comparison), 0x0F: (" ", .intersection),
    0x10: (",", .union), 0x11: (":", .range),
  ]

  /// Twice the characters that Excel allows.
  private static let longestText: Int = 16_384

  private var operands: [(text: String, binding: Binding)] = []

  mutating func push(_ text: String, binding: Binding = .whole) throws {
    guard text.utf8.count <= Self.longestText else { throw Fields.Malformed() }
    operands.append((text, binding))
  }

  /// The parentheses that an author typed are tokens, but other programs may leave out those that the order implies.
  mutating func pop(enclosingIf isTooLoose: (Binding) -> Bool = { _ in false }) throws -> String {
    guard let operand = operands.popLast() else { throw Fields.Malformed() }
    return isTooLoose(operand.binding) ? "(\(operand.text))" : operand.text
  }

  mutating func apply(_ operation: Operator) throws {
    let right = try pop { $0 <= operation.binding }
    let left = try pop { $0 < operation.binding }
    try push(left + operation.sign + right, binding: operation.binding)
  }

  mutating func apply(sign: String) throws { try push(sign + pop { $0 < .sign }, binding: .sign) }

  mutating func applyPercent() throws { try push(pop { $0 < .percent } + "%", binding: .percent) }

  /// With no `name`, the first argument is it.
  mutating func call(_ name: String?, argumentCount: Int) throws {
    var arguments: [String] = []
    for _ in 0..<(name == nil ? max(0, argumentCount - 1) : argumentCount) {
      arguments.append(try pop { $0 == .union })
    }
    try push((name ?? pop()) + "(" + arguments.reversed().joined(separator: ",") + ")")
  }

  mutating func result() throws -> String {
    guard operands.count == 1 else { throw Fields.Malformed() }
    return try pop()
  }
}
