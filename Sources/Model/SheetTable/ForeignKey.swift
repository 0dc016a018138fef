/// Some columns of one table of a database, whose values name a row of another.
package struct ForeignKey: Equatable, Sendable {
  package struct End: Equatable, Sendable {
    /// As its source lists it.
    package let table: String
    package let columns: [String]

    package init(table: String, columns: [String]) {
      self.table = table
      self.columns = columns
    }
  }

  package let child: End
  package let parent: End

  package init(child: End, parent: End) {
    self.child = child
    self.parent = parent
  }
}
