import SheetBase
import SheetTable
import SheetText

/// The runs of a relation's positions that share their values in some keys.
package struct Sections: Sendable {
  /// The relation's, with a further column for each key that is an expression.
  package let table: any Table
  package let columns: [ColumnID]
  /// The position at which each starts, and then the count of all.
  let starts: [Int]
  /// A hash of each one's values, by which it is known again after a sort or a reload.
  package let identities: [UInt64]
  package var sums: SectionSums?

  package var count: Int { identities.count }

  package var keyNames: [String] { columns.map { table.schema[$0].name } }

  /// The text of each key in a row of the table.
  package func keys(ofRow index: Int) -> [String] {
    let row = table.row(at: index, showing: columns)
    return columns.map { row?[$0.index].trimmed ?? "" }
  }

  package func positions(_ section: Int) -> Range<Int> { starts[section]..<starts[section + 1] }

  package func section(at position: Int) -> Int { (0..<count).firstIndex { starts[$0 + 1] > position } }

  package static func identity(of values: [String]) -> UInt64 {
    values.reduce(0) { earlier, value in
      let buffer = Buffer<UInt8>()
      buffer.append(value.canonical)
      return withExtendedLifetime(buffer) { identity(joining: buffer.contents.hash(), to: earlier) }
    }
  }

  @inline(__always) static func identity(joining hash: UInt64, to earlier: UInt64) -> UInt64 {
    earlier &* .goldenRatio &+ hash
  }
}
