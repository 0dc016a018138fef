/// A column of a statement, with the type that its table declares for it. SQLite does not hold values to that.
struct DeclaredColumn: Sendable {
  let name: String
  private let type: String

  /// `type` is empty for an expression.
  init(name: String, type: String) {
    self.name = name
    self.type = type.lowercased()
  }

  var holdsUUIDs: Bool { mentions("uuid", "guid") }
  var holdsNumbers: Bool { mentions("int", "real", "floa", "doub", "num", "dec") }

  /// SQLite itself reads a type by the words within it.
  private func mentions(_ words: String...) -> Bool { words.contains { type.contains($0) } }
}
