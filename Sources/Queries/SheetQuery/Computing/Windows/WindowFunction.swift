import SheetBase
import SheetPlatform
import SheetValues

/// A function whose value in one row depends on the other rows of its group.
package enum WindowFunction: Equatable, Sendable {
  case figure(Aggregate.Function)
  case row, rank, previous, running, share

  package static let all: [WindowFunction] =
    [.row, .rank, .previous, .running, .share] + Aggregate.Function.all.map(WindowFunction.figure)

  /// In any case of letters.
  package static func named(_ name: some StringProtocol) -> WindowFunction? {
    let lowered = name.lowercased()
    return Aggregate.Function.named(name).map(WindowFunction.figure) ?? all.first { $0.name == lowered }
  }

  /// Whether an expression may call one. Only its table can tell, since `sum(x)` and `count` may be columns there.
  package static func mayOccur(in source: String) -> Bool { !candidates(in: source).isEmpty }

  /// Whether it may call one that depends on the order of the rows.
  package static func mayGoByOrder(in source: String) -> Bool {
    candidates(in: source).contains { function in
      if case .figure(let figure) = function { figure.goesByOrder } else { ![.rank, .share].contains(function) }
    }
  }

  private static func candidates(in source: String) -> [WindowFunction] {
    source.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.compactMap { word in
      let isCall = source[word.endIndex...].first { !$0.isWhitespace } == "("
      return named(word).flatMap { isCall || $0 == .figure(.count) ? $0 : nil }
    }
  }

  package var name: String {
    switch self {
    case .figure(let function): function.name
    case .row: "row"
    case .rank: "rank"
    case .previous: "previous"
    case .running: "running"
    case .share: "share"
    }
  }

  /// What it gives, for the help and the manual.
  package var summary: String {
    switch self {
    case .figure(let function): function.summary
    case .row: "the row's place, from 1"
    case .rank: "1 for the greatest, or for the last in a sort"
    case .previous: "the value in the row before"
    case .running: "the sum so far"
    case .share: "the row's part of the sum, as a percent"
    }
  }

  /// How a call is written, for messages and the prompt.
  package var usage: String { "\(name)(\(["", "x", "x, 95"][argumentCounts.upperBound]))" }

  var argumentCounts: ClosedRange<Int> {
    switch self {
    case .row: 0...0
    case .figure(.count): 0...1
    case .figure(.percentile): 2...2
    default: 1...1
    }
  }

  /// The one that has to be worked out for each group.
  var figure: Aggregate.Function? {
    if case .figure(let function) = self { function } else { self == .share ? .sum : nil }
  }

  var isFigure: Bool { figure != nil && self != .share }

  /// Whether its result is one of the values, of whatever type they are.
  var picksValue: Bool { self == .previous || figure?.picksValue == true }

  /// Whether its result is a whole number, and not in the unit of what it reads.
  var counts: Bool { self == .row || self == .rank || figure?.isCount == true }
}

/// One call in an expression. It is empty in all rows until it is given its values.
final class WindowCall: Sendable {
  let function: WindowFunction
  let argument: Expression?
  let values: Locked<WindowValues?> = Locked(nil)

  init(_ function: WindowFunction, of argument: Expression?) {
    self.function = function
    self.argument = argument
  }

  /// For `amounts` of these currencies in one group.
  func refusal(ofMixing currencies: [Currency]) -> Failure {
    let operand = argument?.excerpt ?? ""
    return Failure(
      "\(function.name)(\(operand)) would mix currencies (\(currencies.listed)); "
        + "'per currency(\(operand))' takes each by itself")
  }
}

extension TypeChecker {
  func type(of window: WindowCall) throws -> ValueType? {
    guard let argument = window.argument else { return .number }
    let own = try type(of: argument)
    guard !window.function.counts else { return .number }
    guard !window.function.picksValue else { return own?.plain }
    // A truth counts as 1 or 0.
    let type = own?.kind == .boolean ? .number : try require(argument, toBe: .number, by: window.function.name)
    return window.function == .share ? ValueType(.number, unit: .percent(isSpelled: false)) : type.plain
  }
}
