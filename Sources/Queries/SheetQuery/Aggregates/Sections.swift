import SheetBase
import SheetTable
import SheetValues

/// The runs of a relation's positions that share their values in some keys.
package struct Sections: Sendable {
  /// The relation's, with a further column for each key that is an expression.
  package let table: any Table
  package let columns: [ColumnID]
  let types: [ValueType]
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

  /// That of the section whose keys would be spelled so.
  package func identity(of keys: [String]) -> UInt64 {
    let writer = KeyWriter()
    let key = Buffer<UInt8>()
    let text = Buffer<UInt8>()
    return zip(keys, types).reduce(0) { earlier, typed in
      text.count = 0
      text.append(typed.0)
      _ = writer.appendDistinct(SpelledValue(text.contents), type: typed.1, isDescending: false, to: key)
      return KeyWriter.joinIdentity(endingIn: key, to: earlier)
    }
  }

  @inline(__always) static func identity(joining hash: UInt64, to earlier: UInt64) -> UInt64 {
    earlier &* .goldenRatio &+ hash
  }
}
