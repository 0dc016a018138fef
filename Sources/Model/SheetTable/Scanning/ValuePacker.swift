import SheetBase

/// Packs only the texts and values of some columns, for `RowPacking.point`. It serves one thread.
@usableFromInline package final class ValuePacker {
  /// The cells of one block, as plain values that a loop can keep in registers.
  @usableFromInline package struct Cells {
    @usableFromInline let columns: UnsafeBufferPointer<Column>

    /// `place` counts among the packer's columns.
    @inlinable @inline(__always) package subscript(row: Int, place: Int) -> (text: Bytes, value: Bytes) {
      (columns[place].texts[row], columns[place].values[row])
    }

    @inlinable @inline(__always) package func pack(_ row: Int, into output: Buffer<UInt8>) {
      for column in columns {
        let isPlain =
          column.values.baseAddress == column.texts.baseAddress || column.values[row].equals(column.texts[row])
        output.append(text: column.texts[row], stored: isPlain ? .none : column.values[row])
      }
    }
  }

  @usableFromInline typealias Column = (texts: UnsafeBufferPointer<Bytes>, values: UnsafeBufferPointer<Bytes>)

  private let spaces: [(column: Int, texts: Buffer<Bytes>, values: Buffer<Bytes>)]
  private let columns: Buffer<Column> = Buffer()

  package init(columns: [ColumnID]) { spaces = columns.map { ($0.index, Buffer(), Buffer()) } }

  /// They live until the next call.
  package func cells(of block: Block) -> Cells {
    columns.count = 0
    for space in spaces {
      let texts = block.cells(in: space.column, usesValues: false, space: space.texts)
      space.values.count = 0
      if block.mayStoreValues(in: space.column) {
        for row in 0..<block.count { space.values.append(block.storedValue(row, space.column)) }
      }
      columns.append((texts, space.values.count > 0 ? space.values.contents : texts))
    }
    return Cells(columns: columns.contents)
  }
}
