/// The texts that describe the options, made from their table.
package enum Usage {
  package static let version: String = "1.0.0"

  package static let brief: String = """
    usage: sheetview [OPTIONS] [FILE...]

    Shows a CSV, TSV, boxed table or .xlsx workbook. No FILE, or -, reads standard input.
    Inside, ? lists the keys and q quits.

    """

  package static var help: String {
    let groups = Option.groups.map { title, options in "\n\(title):\n" + options.map(line).joined() }
    return brief + groups.joined()
      + "\nExit status: 0 done; 1 --diff found differences, or nothing was picked; 2 an error.\nSee man sheetview for the rest.\n"
  }

  private static func line(for option: Option) -> String {
    let value =
      option.isValueOptional ? "[=\(option.placeholder)]" : option.value == .none ? "" : " " + option.placeholder
    let flag = "  " + (option.short.map { "-\($0), " } ?? "") + "--" + option.name + value
    let gap =
      flag.count < 25 ? String(repeating: " ", count: 26 - flag.count) : "\n" + String(repeating: " ", count: 26)
    return flag + gap + option.summary + "\n"
  }

  package static func completions(for shell: Settings.Shell) -> String {
    switch shell {
    case .bash: bash
    case .zsh:
      "#compdef sheetview\n_arguments -s -S \\\n"
        + Option.all.flatMap(zshSpecifications).map { "  \($0) \\\n" }.joined() + "  '*:file:_files'\n"
    case .fish: Option.all.map(fishLine).joined()
    }
  }

  private static func flags(of option: Option) -> [String] {
    ["--" + option.name] + (option.short.map { ["-\($0)"] } ?? [])
  }

  private static var bash: String {
    let cases = Option.all.filter { !$0.isValueOptional }.compactMap { option -> String? in
      let pattern = flags(of: option).joined(separator: "|")
      switch option.value {
      case .none, .file: return nil
      case .free, .columns: return "    \(pattern)) compopt +o default; return ;;\n"
      case .choice(let choices):
        return
          "    \(pattern)) mapfile -t COMPREPLY < <(compgen -W '\(choices.joined(separator: " "))' -- \"$2\"); return ;;\n"
      }
    }
    return """
      _sheetview() {
        case $3 in
      \(cases.joined())  esac
        [[ $2 == -* ]] || return
        mapfile -t COMPREPLY < <(compgen -W '\(Option.all.map { "--" + $0.name }.joined(separator: " "))' -- "$2")
      }
      complete -o default -F _sheetview sheetview

      """
  }

  private static func zshSpecifications(for option: Option) -> [String] {
    let summary = option.summary.map { "[]:\\".contains($0) ? "\\\($0)" : String($0) }.joined()
    let colons = option.isValueOptional ? "::" : ":"
    let value =
      switch option.value {
      case .none: ""
      case .file: ":file:_files"
      case .free, .columns: colons + "value: "
      case .choice(let choices): colons + "value:(\(choices.joined(separator: " ")))"
      }
    return flags(of: option).map { flag in
      let joint = option.value == .none ? "" : option.isValueOptional ? "=-" : flag.hasPrefix("--") ? "=" : "+"
      return ShellWords.quoted("*\(flag)\(joint)[\(summary)]\(value)")
    }
  }

  private static func fishLine(for option: Option) -> String {
    var words = ["complete", "-c", "sheetview", "-l", option.name] + (option.short.map { ["-s", String($0)] } ?? [])
    switch option.value {
    case .none: break
    case .file: words.append("-r")
    case .free, .columns: words.append(option.isValueOptional ? "-f" : "-x")
    case .choice(let choices): words += [option.isValueOptional ? "-f" : "-x", "-a", choices.joined(separator: " ")]
    }
    return ShellWords.line(words + ["-d", option.summary]) + "\n"
  }
}
