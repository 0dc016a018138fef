/// A guess that changes what is shown, or a repair: something that the user should know, though nothing has failed.
package struct Notice: Hashable, Sendable, CustomStringConvertible {
  /// What was found or done.
  package let summary: String
  /// How to have it otherwise. It is left out where room is short.
  package let remedy: String?
  /// Whether it only tells how an ordinary file was read. Any other is a warning: an answer may not be what it seems.
  package private(set) var isRoutine: Bool = false
  /// Whether it matters only to a view that asks something of the rows. The reader that makes it cannot know if one will.
  package private(set) var isAboutQueries: Bool = false

  package init(_ summary: String, remedy: String? = nil) {
    self.summary = summary
    self.remedy = remedy
  }

  package static func routine(_ summary: String, remedy: String? = nil) -> Notice {
    Notice(summary, remedy: remedy).asRoutine
  }

  package static func aboutQueries(_ summary: String, remedy: String) -> Notice {
    var notice = Notice(summary, remedy: remedy)
    notice.isAboutQueries = true
    return notice
  }

  /// The same, for a view whose answer does not depend on it.
  package var asRoutine: Notice {
    var notice = self
    notice.isRoutine = true
    return notice
  }

  /// The same, with what it is about before it.
  package func about(_ subject: String) -> Notice {
    var notice = Notice("\(subject): \(summary)", remedy: remedy)
    notice.isRoutine = isRoutine
    notice.isAboutQueries = isAboutQueries
    return notice
  }

  package var description: String {
    guard let remedy else { return summary }
    return "\(summary); \(remedy)"
  }
}
