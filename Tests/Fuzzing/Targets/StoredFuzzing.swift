import SheetDocument
import SheetOptions
import SheetStore
import SheetViewer

/// Settings, saved views, and the lines of the history.
enum StoredFuzzing {
  static func fault(in input: [UInt8]) -> String? {
    var configuration = Configuration()
    configuration.read(StoredText(input, as: .config), name: "config")
    return fault(inValue: String(decoding: input, as: UTF8.self)) ?? fault(inView: input)
  }

  /// Any text must come back from its line exactly.
  private static func fault(inValue value: String) -> String? {
    let text = StoredText.text(of: [CommandText(name: "find", value: value)], as: .history)
    var values: [String] = []
    _ = StoredText(Array(text.utf8), as: .history).readCommands(naming: "history") { command in
      values.append(command.withoutComment(takesValue: true).value)
    }
    return values.map { Array($0.utf8) } == [Array(value.utf8)] ? nil : "\(value.debugDescription) became \(values)"
  }

  /// A view can do nothing but shape one, and is the same once it has been saved again.
  private static func fault(inView lines: [UInt8]) -> String? {
    let settings = applying(Array((StoredText.Kind.view.firstLine + "\n").utf8) + lines)
    let reachesOut = !settings.view.otherPaths.isEmpty || settings.viewFile != nil || settings.configuration != .usual
    let acts = !settings.keys.isEmpty || settings.action != nil || settings.format != nil
    guard !reachesOut, !acts, settings.view.guardsFormulas else { return "a view did more than shape one" }
    let commands = settings.view.commands(over: ViewOptions())
    let again = applying(Array(StoredText.text(of: commands, as: .view).utf8)).view.commands(over: ViewOptions())
    return again == commands ? nil : "\(commands) became \(again)"
  }

  private static func applying(_ view: [UInt8]) -> Settings {
    var settings = Settings()
    SavedView(StoredText(view, as: .view), name: "view").apply(to: &settings)
    return settings
  }
}
