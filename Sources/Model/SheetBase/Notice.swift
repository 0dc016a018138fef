/// A guess that changes what is shown, or a repair: something that the user should know, though nothing has failed.
package struct Notice: Hashable, Sendable, CustomStringConvertible {
  /// What was found or done.
  package let summary: String
  /// How to have it otherwise. It is left out where room is short.
  package let remedy: String?

  package init(_ summary: String, remedy: String? = nil) {
    self.summary = summary
    self.remedy = remedy
  }

  package var description: String {
    guard let remedy else { return summary }
    return "\(summary); \(remedy)"
  }
}
