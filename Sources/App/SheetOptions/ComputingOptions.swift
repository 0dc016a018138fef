/// The options that work new columns and figures out.
extension Option {
  static let computing: [Option] = []
}
