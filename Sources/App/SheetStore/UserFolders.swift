import SheetPlatform

/// Where a user's settings and history are. Each is nil where the environment names no home.
package struct UserFolders: Sendable {
  package var configuration: String?
  package var state: String?

  package init(configuration: String? = nil, state: String? = nil) {
    self.configuration = configuration
    self.state = state
  }

  /// By the XDG Base Directory Specification.
  package static var standard: UserFolders {
    UserFolders(
      configuration: folder(under: "XDG_CONFIG_HOME", else: ".config"),
      state: folder(under: "XDG_STATE_HOME", else: ".local/state"))
  }

  /// A relative path is invalid there.
  private static func folder(under variable: String, else fromHome: String) -> String? {
    let candidates = [Machine.environment(variable), Machine.environment("HOME").map { "\($0)/\(fromHome)" }]
    return candidates.compactMap(\.self).first { $0.hasPrefix("/") }.map { $0 + "/sheetview" }
  }
}
