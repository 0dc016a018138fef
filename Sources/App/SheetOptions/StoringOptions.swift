import SheetSteps

/// The options about what is kept from one run to the next.
extension Option {
  static let storing: [Option] = [
    commandLine("view", .file("FILE"), "apply a view that :save-view wrote, before the other flags") { settings, path in
      settings.viewFile = path
    },
    commandLine("resume", .none, "apply the view that this file had last time") { settings, _ in
      settings.resumes = true
    },
    commandLine("config", .file("FILE"), "take the settings from FILE, in printing and dumps too") { settings, path in
      settings.configuration = .file(path)
    },
    commandLine("memory", .free("SIZE"), "what all work may hold at once, such as 200M or 4G") { settings, text in
      settings.memory = try OptionParsing.byteCount(text)
    },
    commandLine("no-config", .none, "ignore the settings file") { settings, _ in settings.configuration = .ignored },
    commandLine("no-history", .none, "neither recall nor keep prompts and last views") { settings, _ in
      settings.keepsHistory = false
    },
  ]

  /// What turns a switch off in a file.
  static let off: String = "off"

  package static func named(_ name: String) -> Option? { all.first { $0.name == name } }

  /// Whether a saved view may have it. One that was handed over must neither open a file nor lift a guard.
  package var isPartOfViews: Bool {
    let places = ["goto", "align", "offset", "tabs"]
    let barred = ["diff", "no-formula-guard"]
    return places.contains(name) || (reset != nil && !barred.contains(name))
  }

  /// Whether the settings file may have it.
  package var canBeDefault: Bool {
    guard name != Self.then.name, name != "set", !standsAlone else { return false }
    return isPartOfViews
      || ["theme", "no-mouse", "no-history", "no-formula-guard", "quit-if-one-screen"].contains(name)
  }
}

extension CommandText {
  /// Whether it is a join that might open a file, as that of a saved view must not.
  package var namesJoinedFile: Bool {
    name == JoinStep.flag.name && hasValue && !JoinedInput.namesNoFile(withoutComment(takesValue: true).value)
  }
}
