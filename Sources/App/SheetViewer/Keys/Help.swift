import SheetBase
import SheetOptions

/// The rows of the help: a topic, the keys, and what they do.
enum Help {
  private static let mouse: [[String]] = [
    ["mouse", "wheel", "scroll; with Shift, sideways"],
    [
      "mouse", "click",
      "move; on a header, sort; on a letter or a row's number, select; on a tab, go there; on a chip, remove it",
    ],
    ["mouse", "drag", "select; on the border between two headers, resize; on the scroll bar, scroll"],
    ["mouse", "double click", "on the border between two headers, fit the column"],
  ]

  static var rows: [[String]] {
    let keys = Commands.topics.flatMap { topic in
      topic.commands.map { [topic.title, $0.keys.map(\.label).joined(separator: " "), $0.summary] }
    }
    let commands = Commands.offered.map { row(typing: $0.name, $0.argument ?? "", summary: $0.summary) }
    return keys + mouse + commands + Commands.options.filter { $0.name != "help" }.map(row(for:))
  }

  private static func row(for option: Option) -> [String] {
    guard case .choice = option.value else {
      return row(typing: option.name, option.placeholder, summary: option.summary)
    }
    return row(typing: option.name, "", summary: "\(option.summary): \(option.placeholder)")
  }

  private static func row(typing name: String, _ value: String, summary: String) -> [String] {
    ["commands", ":\(name) \(value)".trimmed, summary]
  }
}
