/// The texts that describe the options, made from their table.
package enum Usage {
  package static let version: String = "2.0.0"

  package static let brief: String = """
    usage: sheetview [OPTIONS] [FILE...]

    Shows text tables, workbooks, logs, JSON, Parquet, Arrow, SQLite and more.
    No FILE, or -, reads standard input. Inside, ? helps and q quits.

    """

  private static let closing: String = """

    Exit status: 0 done; 1 --diff or --check found something, or nothing was picked; 2 an error.
    See man sheetview for the rest.

    """

  private static let summaryColumn: Int = 26
  private static let leastGap: Int = 2

  package static var help: String {
    let groups = Option.groups.map { title, options in "\n\(title):\n" + options.map(line).joined() }
    return brief + groups.joined() + closing
  }

  package static func completions(for shell: Settings.Shell) -> String {
    switch shell {
    case .bash: CompletionScript.bash
    case .zsh: CompletionScript.zsh
    case .fish: CompletionScript.fish
    }
  }

  private static func line(for option: Option) -> String {
    let synopsis = "  " + synopsis(of: option)
    let gap = summaryColumn - synopsis.count
    let spacing = gap >= leastGap ? spaces(gap) : "\n" + spaces(summaryColumn)
    return synopsis + spacing + option.summary + "\n"
  }

  private static func synopsis(of option: Option) -> String {
    let flags = option.flags.reversed().joined(separator: ", ")
    if option.isValueOptional { return "\(flags)[=\(option.placeholder)]" }
    return option.value == .none ? flags : "\(flags) \(option.placeholder)"
  }

  private static func spaces(_ count: Int) -> String { String(repeating: " ", count: count) }
}
