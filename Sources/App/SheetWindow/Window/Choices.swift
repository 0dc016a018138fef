/// A list that a command shows, to learn how to go on.
package struct Choices {
  /// What the status line says of its keys. A command's name in braces stands for its key.
  package let hint: String
  /// It is given the indexes of the chosen lines, once the list is closed.
  package let pick: ([Int]) throws -> Void

  package init(hint: String, pick: @escaping ([Int]) throws -> Void) {
    self.hint = hint
    self.pick = pick
  }
}
