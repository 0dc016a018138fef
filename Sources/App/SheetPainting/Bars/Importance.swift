/// Which parts of the status line and the cell line stay where room is short. The lowest give way first.
enum Importance {
  static let aside: Int = 1
  static let routineNotice: Int = 2
  static let routineCount: Int = 3
  static let cellText: Int = 4
  static let formula: Int = 5
  /// A cell's note or link, and the keys of a panel or a pivot.
  static let remark: Int = 5
  /// It is cut before the parts above it, since `!` has it whole.
  static let warning: Int = 6
  static let rowCount: Int = 7
  static let columnName: Int = 8
  /// What the user has asked for: matches, a comparison's totals, a selection's figures.
  static let answer: Int = 9
  static let address: Int = 10
  static let warningCount: Int = 11
  static let help: Int = 12
  static let sum: Int = 13
  /// Running work, and keys that wait for more.
  static let activity: Int = 14
  /// The reply to the last key.
  static let message: Int = 15
}
