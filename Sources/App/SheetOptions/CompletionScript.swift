/// The scripts that teach each shell the options.
enum CompletionScript {
  static var bash: String {
    let cases = Option.all.compactMap(bashCase).joined()
    let longFlags = Option.all.map(\.longFlag).joined(separator: " ")
    return """
      _sheetview() {
        case $3 in
      \(cases)  esac
        [[ $2 == -* ]] || return
        \(bashReply(among: longFlags))
      }
      complete -o default -F _sheetview sheetview

      """
  }

  static var zsh: String {
    let lines = Option.all.flatMap(zshSpecifications).map { "  \($0) \\\n" }
    return "#compdef sheetview\n_arguments -s -S \\\n" + lines.joined() + "  '*:file:_files'\n"
  }

  static var fish: String { Option.all.map(fishLine).joined() }

  /// What to offer after the option's flag; nil where that is a file, as it is anywhere else.
  private static func bashCase(for option: Option) -> String? {
    guard !option.isValueOptional else { return nil }
    let command: String
    switch option.value {
    case .none, .file: return nil
    case .free, .columns: command = "compopt +o default"
    case .choice(let choices): command = bashReply(among: choices.joined(separator: " "))
    }
    let pattern = option.flags.joined(separator: "|")
    return "    \(pattern)) \(command); return ;;\n"
  }

  private static func bashReply(among words: String) -> String {
    "mapfile -t COMPREPLY < <(compgen -W '\(words)' -- \"$2\")"
  }

  private static func zshSpecifications(for option: Option) -> [String] {
    let summary = option.summary.map(zshEscaped).joined()
    let colons = option.isValueOptional ? "::" : ":"
    let value =
      switch option.value {
      case .none: ""
      case .file: ":file:_files"
      case .free, .columns: colons + "value: "
      case .choice(let choices): colons + "value:(\(choices.joined(separator: " ")))"
      }
    return option.flags.map { flag in
      ShellWords.quoted("*\(flag)\(zshJoint(after: flag, of: option))[\(summary)]\(value)")
    }
  }

  private static func zshEscaped(_ character: Character) -> String {
    "[]:\\".contains(character) ? "\\\(character)" : String(character)
  }

  /// How the value may follow: `=-` only after a sign, `=` after a sign or a space, `+` at once or after a space.
  private static func zshJoint(after flag: String, of option: Option) -> String {
    if option.value == .none { return "" }
    if option.isValueOptional { return "=-" }
    return flag == option.longFlag ? "=" : "+"
  }

  private static func fishLine(for option: Option) -> String {
    var words = ["complete", "-c", "sheetview", "-l", option.name]
    if let short = option.short { words += ["-s", String(short)] }
    // Both keep files from being offered, and -x also requires a value.
    let noFiles = option.isValueOptional ? "-f" : "-x"
    switch option.value {
    case .none: break
    case .file: words.append("-r")
    case .free, .columns: words.append(noFiles)
    case .choice(let choices): words += [noFiles, "-a", choices.joined(separator: " ")]
    }
    return ShellWords.line(words + ["-d", option.summary]) + "\n"
  }
}
