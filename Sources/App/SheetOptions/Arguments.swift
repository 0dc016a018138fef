import SheetBase
import SheetPlatform
import SheetTable

extension Settings {
  /// From the arguments after the program's name.
  package init(arguments: [String]) throws {
    self.init()
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      if argument == "--" {
        files += rest
        break
      }
      guard argument.utf8.count > 1, argument.utf8.first == 45 else {
        files.append(argument)
        continue
      }
      let (flag, option, attached) = try Self.option(in: argument)
      var value = attached
      if option.value == .none, let extra = attached {
        guard !flag.hasPrefix("--") else { throw Failure("\(flag) takes no value") }
        rest = ["-" + extra] + rest
      } else if option.value != .none, !option.isValueOptional {
        value = value ?? rest.popFirst()
        guard value != nil else { throw Failure("\(flag) needs a value: \(option.placeholder)") }
      }
      let liveness = view.liveness
      do { try option.apply(&self, value ?? "") } catch { throw Failure("\(flag): \(error)") }
      guard liveness == nil || liveness == view.liveness else {
        throw Failure("--watch and --follow do not go together")
      }
    }
    _ = try MergeIndex(view.merges)
  }

  private static func option(in argument: String) throws -> (flag: String, Option, attached: String?) {
    let scalars = argument.unicodeScalars
    let sign = scalars.firstIndex(of: "=") ?? scalars.endIndex
    let flag = String(scalars[..<sign])
    let isLong = scalars.starts(with: "--".unicodeScalars)
    if isLong, let option = Option.all.first(where: { "--" + $0.name == flag }) {
      return (flag, option, sign == scalars.endIndex ? nil : String(scalars[sign...].dropFirst()))
    }
    let isLongWithOneDash = Option.all.contains { "-" + $0.name == flag }
    if !isLong, !isLongWithOneDash,
      let option = Option.all.first(where: { $0.short?.unicodeScalars.first == scalars.dropFirst().first })
    {
      let attached = scalars.dropFirst(scalars.count > 3 && flag.count == 2 ? 3 : 2)
      return (String(scalars.prefix(2)), option, attached.isEmpty ? nil : String(attached))
    }
    let nearest = String(flag.drop { $0 == "-" }).nearest(among: Option.all.map(\.name)) ?? "help"
    throw Failure("unknown option '\(flag.abridged)'; did you mean --\(nearest)?")
  }
}

extension ViewOptions {
  /// The arguments that give this view again.
  package var arguments: [String] {
    Option.all.flatMap { option in
      option.spell(self).flatMap { option.value == .none ? ["--" + option.name] : ["--" + option.name, $0] }
    }
  }
}

package enum ShellWords {
  /// One line that any POSIX shell reads back as these words.
  package static func line(_ words: [String]) -> String { words.map(quoted).joined(separator: " ") }

  static func quoted(_ word: String) -> String {
    let isPlain = word.utf8.allSatisfy { $0.isLetter || $0.isDigit || "-_./:,@%+=".utf8.contains($0) }
    if isPlain, !word.isEmpty, word.utf8.first != 61 { return word }
    // A control character must not be pasted into a terminal as itself.
    let isControl = { (scalar: Unicode.Scalar) in scalar.value < 32 || (127..<160).contains(scalar.value) }
    guard word.unicodeScalars.contains(where: isControl) else {
      return "'" + word.unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
    }
    let escaped = word.unicodeScalars.map { scalar in
      isControl(scalar) || scalar == "'" || scalar == "\\"
        ? scalar.utf8.map { "\\" + String(512 + Int($0), radix: 8).dropFirst() }.joined() : String(scalar)
    }
    return "$'" + escaped.joined() + "'"
  }
}
