import SheetBase
import SheetPlatform
import SheetSteps

/// A step as it is typed after `:`, with all its flags: `pivot city --aggregate count`. Values need no quotes.
package struct StepText: Equatable, CustomStringConvertible {
  /// One for each flag.
  package let parts: [CommandText]

  /// A test, a definition and a query may hold anything, so no other flag follows one.
  package init(_ command: CommandText) {
    guard Self.sharesLine(command.name), command.name != SQLStep.flag.name else {
      parts = [command]
      return
    }
    parts = Self.pieces(of: command.description).map(CommandText.init)
  }

  package init(_ step: any Step) {
    let arguments = step.arguments
    let values = arguments.map(\.flag).withoutRepeats().compactMap(Self.flag).flatMap { flag in
      flag.spell(arguments.values(of: flag)).map { (name: flag.name, text: $0) }
    }
    let plain = values.map { CommandText("\($0.name) \($0.text)") }
    let readBack = StepText(CommandText(Self.line(of: plain))).parts
    let hasControls = values.contains { $0.text.unicodeScalars.contains(where: ShellWords.isControl) }
    let isExact = !hasControls && readBack.map(\.value) == values.map(\.text)
    parts = isExact ? plain : values.map { CommandText("\($0.name) \(ShellWords.dollarQuoted($0.text))") }
  }

  package var description: String { Self.line(of: parts) }

  /// Those of the steps, and those that choose columns, which are a step once another follows.
  package static func flag(named name: String) -> StepFlag? {
    StepFlag.named(name) ?? [SelectStep.chosenFlag, SelectStep.hiddenFlag].first { $0.name == name }
  }

  private static func line(of parts: [CommandText]) -> String { parts.map(\.description).joined(separator: " --") }

  private static func sharesLine(_ name: String) -> Bool { flag(named: name).map { !$0.isRepeatable } ?? false }

  /// Splits before each flag that stands outside quotes and brackets.
  private static func pieces(of line: String) -> [String] {
    let closers: [Character: Character] = ["'": "'", "\"": "\"", "[": "]"]
    var pieces: [String] = []
    var start = line.startIndex
    var rest = line[...]
    while let character = rest.popFirst() {
      if let closer = closers[character], let end = rest.firstIndex(of: closer) {
        rest = rest[end...].dropFirst()
      } else if character == " ", rest.hasPrefix("--"), sharesLine(String(CommandText.name(in: String(rest)))) {
        pieces.append(String(line[start..<rest.startIndex]))
        start = rest.startIndex
      }
    }
    return pieces + [String(line[start...])]
  }
}

extension StepFlag {
  /// The values of its arguments, from what follows its name after `:`.
  package func values(in text: String) throws -> [String] {
    if case .none = value {
      guard text.isEmpty else { throw Failure(":\(name) takes no value") }
    } else if text.isEmpty, Option.named(name)?.isValueOptional != true {
      throw Failure(":\(name) needs a value")
    }
    do { return try read(text) } catch { throw Failure(":\(name): \(error)") }
  }
}
