import SheetBase
import SheetTable
import SheetText

/// The runs of a projection's positions that share a value in one column.
package struct Sections: Sendable {
  package let column: ColumnID
  /// The position at which each starts, and then the count of all.
  let starts: [Int]
  /// A hash of each one's value, by which it is known again after a sort or a reload.
  package let identities: [UInt64]
  package var sums: SectionSums?

  package var count: Int { identities.count }

  package func positions(_ section: Int) -> Range<Int> { starts[section]..<starts[section + 1] }

  package func section(at position: Int) -> Int { (0..<count).firstIndex { starts[$0 + 1] > position } }

  package static func identity(of value: String) -> UInt64 {
    let buffer = Buffer<UInt8>()
    buffer.append(value.canonical)
    return withExtendedLifetime(buffer) { buffer.contents.hash() }
  }
}
