/// The keys that build a pivot.
extension Commands {
  static let pivot: [Command] = []
}
