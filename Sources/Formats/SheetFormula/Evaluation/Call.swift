import SheetBase
import SheetValues

/// One call of a function, which gives that its arguments in the forms that it asks for.
final class Call {
  /// A function that chooses among its arguments has met an array where it wanted one value.
  private struct NeedsPairing: Error {}

  let evaluator: Evaluator
  let terms: [Formula.Term]
  private let function: Function
  /// Each is worked out when it is first asked for.
  private var operands: [Operand?]

  init(_ function: Function, _ terms: [Formula.Term], by evaluator: Evaluator) {
    self.function = function
    self.terms = terms
    self.evaluator = evaluator
    operands = Array(repeating: nil, count: terms.count)
  }

  var count: Int { terms.count }
  var conventions: Conventions { evaluator.conventions }
  var cells: any Cells { evaluator.cells }

  /// Where it is given arrays for single values, it is called for each of their elements.
  func result() throws -> Operand {
    var arrays: [Int] = []
    for index in terms.indices where function.parameter(index).isSingle {
      let single = try evaluator.single(operand(index))
      operands[index] = single
      if case .matrix = single { arrays.append(index) }
    }
    guard arrays.isEmpty else { return try paired(over: arrays) }
    do {
      return try function.body(self)
    } catch is NeedsPairing {
      return try paired(over: [])
    }
  }

  private func paired(over arrays: [Int]) throws -> Operand {
    let indexes = terms.indices.filter { arrays.contains($0) || (function.parameter($0) == .chosen && has($0)) }
    return try evaluator.pairing(indexes.map { try evaluator.single(operand($0)) }) { values in
      for (index, value) in zip(indexes, values) { operands[index] = .value(value) }
      do {
        return try firstValue(of: function.body(self))
      } catch let error as ErrorValue {
        return .error(error)
      }
    }
  }

  private func firstValue(of operand: Operand) throws -> FormulaValue {
    guard let area = operand.area else { return try evaluator.matrix(of: operand)[0, 0] }
    return try cells.value(at: area.first)
  }

  // MARK: One argument

  /// Whether it is given, and not left empty.
  func has(_ index: Int) -> Bool {
    if case .omitted = terms[ifPresent: index] ?? .omitted { false } else { true }
  }

  func operand(_ index: Int) throws -> Operand {
    guard index < count else { return .omitted }
    if let known = operands[index] { return known }
    let operand = try evaluator.operand(of: terms[index], forcesArrays: function.parameter(index) == .array)
    operands[index] = operand
    return operand
  }

  /// It may be an error.
  func value(_ index: Int) throws -> FormulaValue {
    switch try evaluator.single(operand(index)) {
    case .value(let value): return value
    case .matrix(let matrix):
      guard function.parameter(index) == .chosen else { return matrix[0, 0] }
      throw NeedsPairing()
    default: return .blank
    }
  }

  /// `usual` stands for one that is not there. One that is left empty is 0.
  func number(_ index: Int, or usual: Double = 0) throws -> Double {
    guard index < count else { return usual }
    let value = try value(index)
    if function.parameter(index) == .strictNumber, value.boolean != nil { throw ErrorValue.value }
    return try value.number(conventions)
  }

  /// Cut towards zero, and small enough that no sum or product of two can overflow.
  func whole(_ index: Int, or usual: Int = 0) throws -> Int {
    Int(try number(index, or: Double(usual)).significant.clamped(-2e9, 2e9))
  }

  /// For the newer functions, to which an argument that is left empty is not there.
  func option(_ index: Int, or usual: Int) throws -> Int { has(index) ? try whole(index) : usual }

  func text(_ index: Int) throws -> String { try value(index).text(conventions) }
  func truth(_ index: Int, or usual: Bool = false) throws -> Bool { index < count ? try value(index).truth() : usual }
  func matrix(_ index: Int) throws -> Matrix { try evaluator.matrix(of: operand(index).checked()) }

  func area(_ index: Int) throws -> Area {
    let operand = try operand(index).checked()
    if let area = operand.area { return area }
    // Excel can pass an array of references, which has become one of their values here.
    if case .matrix = operand { throw Unknown("gives \(function.name) an array for a range") }
    throw ErrorValue.value
  }

  // MARK: Lists of arguments

  /// `direct` gets what is typed or computed as one value, and `listed` the values of ranges and arrays.
  func forEachArgument(
    from start: Int = 0, direct: (FormulaValue) throws -> Void, listed: (Matrix) throws -> Void
  ) throws {
    for index in start..<max(start, count) {
      switch try operand(index) {
      case .value(let value): try direct(value)
      case .omitted: try direct(.blank)
      case .matrix(let matrix): try listed(matrix)
      case let reference: for area in reference.areas { try listed(evaluator.matrix(of: area)) }
      }
    }
  }

  /// A text or a boolean is a number where it is given by itself, and is passed over in a range.
  func numbers(from start: Int = 0) throws -> [Double] {
    var numbers: [Double] = []
    try forEachArgument(from: start) {
      numbers.append(try $0.number(conventions))
    } listed: {
      numbers += try $0.numbers()
    }
    try cells.spend(numbers.count)
    return numbers
  }

  /// Of those numbers, without making a list of them.
  func summary() throws -> Summary {
    var summary = Summary()
    for index in 0..<count {
      switch try operand(index) {
      case .value(let value): summary.add(Operator.plus.apply(value, .number(0), conventions))
      case .omitted: summary.add(.number(0))
      case .matrix(let matrix): matrix.forEachValue { summary.add($0, times: $1) }
      case let reference: for area in reference.areas { summary.add(try cells.summary(of: area)) }
      }
    }
    return summary
  }

  /// Those of one argument, in order.
  func sortedNumbers(_ index: Int) throws -> [Double] {
    let operand = try operand(index)
    if case .value(let value) = operand { return [try value.number(conventions)] }
    guard operand.areas.count > 1 else { return try matrix(index).sortedNumbers.get() }
    return try operand.areas.flatMap { try evaluator.matrix(of: $0).numbers() }.sorted()
  }

  /// Throws `error` unless `holds`.
  func require(_ holds: Bool, else error: ErrorValue = .number) throws {
    if !holds { throw error }
  }
}
