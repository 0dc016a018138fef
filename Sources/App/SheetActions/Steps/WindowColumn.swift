/// A column that is worked out from other rows, and how it is written.
package struct WindowColumn: Sendable {
  /// What it takes of the chosen columns.
  enum Operand { case nothing, numbers, anyValues }

  package static let running: WindowColumn = WindowColumn("running", .numbers, .alongTime) { "running(\($0))" }
  package static let share: WindowColumn = WindowColumn("share", .numbers, .acrossLastKey) { "share(\($0))" }
  package static let rank: WindowColumn = WindowColumn("rank", .anyValues, .acrossLastKey) { "rank(\($0))" }
  package static let previous: WindowColumn = WindowColumn("previous", .anyValues, .alongTime) { "previous(\($0))" }
  package static let change: WindowColumn = WindowColumn("change", .anyValues, .alongTime) {
    "\($0) - previous(\($0))"
  }
  /// Over the size of the earlier value, so that a loss that shrinks is a rise.
  package static let growth: WindowColumn = WindowColumn("growth", .numbers, .alongTime) {
    "(\($0) - previous(\($0))) / abs(previous(\($0))) * 100%"
  }
  package static let row: WindowColumn = WindowColumn("row", .nothing, .acrossLastKey) { _ in "row()" }

  /// What its name starts with.
  let name: String
  let operand: Operand
  let direction: GroupChooser.Direction
  /// From the operand as an expression writes it.
  let source: @Sendable (String) -> String

  private init(
    _ name: String, _ operand: Operand, _ direction: GroupChooser.Direction,
    source: @escaping @Sendable (String) -> String
  ) {
    self.name = name
    self.operand = operand
    self.direction = direction
    self.source = source
  }
}
