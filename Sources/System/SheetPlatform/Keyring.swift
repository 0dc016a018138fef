import Glibc

/// The passwords of this run. They are in memory alone, and are kept so that each is asked for only once.
package final class Keyring: Sendable {
  package static let shared: Keyring = Keyring()
  package static let variable: String = "SHEETVIEW_PASSWORD"

  private static let mostAttempts: Int = 3

  private let known: Locked<[String]> = Locked([])
  /// Whether the terminal is free for a question, as it is not once the screen is up.
  package let mayAsk: Locked<Bool> = Locked(false)

  package func add(_ password: String) { known.with { $0.append(password) } }

  /// What `attempt` makes of the first password that it takes. It returns nil for a wrong one.
  package func unlock<Key>(_ subject: String, _ attempt: (String) throws -> Key?) throws -> Key {
    try known.with { known in
      let given = Machine.environment(Self.variable)
      for password in known + [given].compactMap(\.self) {
        if let key = try attempt(password) { return key }
      }
      var hasTried = given != nil
      for round in 0..<Self.mostAttempts where mayAsk.current {
        let prompt = round == 0 ? "Password of \(subject): " : "That is not it. Password: "
        guard let typed = getpass(prompt).map({ String(cString: $0) }), !typed.isEmpty else { break }
        hasTried = true
        guard let key = try attempt(typed) else { continue }
        known.append(typed)
        return key
      }
      throw Failure(
        hasTried
          ? "the password of \(subject) is wrong"
          : "\(subject) has a password; open it from a terminal, or set \(Self.variable)")
    }
  }
}
