/// Something that a file says about itself, for the panel that describes it.
package struct Fact: Equatable, Sendable {
  /// As in "schema" or "row group 3".
  package var topic: String
  package var name: String
  package var value: String

  package init(_ topic: String, _ name: String, _ value: String) {
    self.topic = topic
    self.name = name
    self.value = value
  }
}
