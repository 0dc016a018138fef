import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable

/// One flag of a step, with one value or one item of a list: the least that can be changed, or left out.
package struct Argument: Hashable, Sendable {
  package let flag: String
  package var value: String

  package init(_ flag: String, _ value: String) {
    self.flag = flag
    self.value = value
  }
}

extension [Argument] {
  init(_ flag: StepFlag, _ values: some Sequence<String>) { self = values.map { Argument(flag.name, $0) } }

  package func values(of flag: StepFlag) -> [String] { filter { $0.flag == flag.name }.map(\.value) }
}

/// How a step is asked for, on the command line and after `:`.
package struct StepFlag: Sendable {
  /// What may be typed as its value, with what the help calls that.
  package enum Value: Sendable {
    case none
    case free(String)
    case columns(String)
    case file(String)
  }

  package let name: String
  package let value: Value
  package let summary: String
  /// What a notice calls it.
  package let noun: String
  /// Whether it adds to what the stage has, and does not replace that.
  package var isRepeatable: Bool = false
  /// Whether it also means something with no value, which is then empty.
  package var isValueOptional: Bool = false
  /// The values of its arguments, from what was typed. It throws what needs no table to be seen.
  package var read: @Sendable (String) throws -> [String] = { [$0] }

  package static let all: [StepFlag] = StepKind.all.flatMap(\.flags)

  package static func named(_ name: String) -> StepFlag? { all.first { $0.name == name } }

  package var kind: StepKind? { StepKind.all.first { $0.has(flag: name) } }

  /// Whether it is the flag of a step that acts where that stands.
  package var startsLoneStep: Bool { kind.map { $0.standsAlone && $0.flags.first?.name == name } ?? false }

  /// What has to be typed, once for each text, to give `values` again.
  package func spell(_ values: [String]) -> [String] {
    isRepeatable || values.isEmpty ? values : [values.joined(separator: ",")]
  }

  /// Reads names with commas between them.
  package static func columns(in text: String) throws -> [String] {
    let names = Expression.joiningCalls(ColumnName.split(text))
    guard !names.contains(where: \.trimmed.isEmpty) else {
      throw Failure.expected("columns with commas between them", not: text)
    }
    return names
  }

  /// Reads columns or expressions with commas between them.
  static func terms(in text: String, called plural: String) throws -> [String] {
    let terms = Expression.split(text)
    guard !terms.contains(where: \.isEmpty) else {
      throw Failure.expected("\(plural) with commas between them", not: text)
    }
    return terms
  }
}

extension Failure {
  package static func expected(_ what: String, not text: String) -> Failure {
    Failure("expected \(what), not '\(text.abridged)'")
  }
}
