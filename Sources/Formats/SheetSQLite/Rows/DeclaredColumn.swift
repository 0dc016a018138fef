/// A column of a statement, with the type that its table declares for it. SQLite does not hold values to that.
package struct DeclaredColumn: Sendable {
  /// What some of its values stand for.
  enum Meaning { case plain, uuid, truth, nested }

  /// Declares a column whose 1 and 0 were `true` and `false`, and are to be shown so again.
  package static let typeOfTruths: String = "BOOLEAN"
  /// Declares a column whose lists and objects were given as their JSON.
  package static let typeOfNested: String = "NESTED TEXT"

  let name: String
  private let type: String

  /// `type` is empty for an expression.
  init(name: String, type: String) {
    self.name = name
    self.type = type.lowercased()
  }

  var meaning: Meaning {
    if mentions("bool") { return .truth }
    if type == Self.typeOfNested.lowercased() { return .nested }
    return mentions("uuid", "guid") ? .uuid : .plain
  }

  var holdsNumbers: Bool { mentions("int", "real", "floa", "doub", "num", "dec") }

  /// SQLite itself reads a type by the words within it.
  private func mentions(_ words: String...) -> Bool { words.contains { type.contains($0) } }
}
