import CKernels
import SheetBase
import SheetTable

/// Finds only the cells of the columns that a scan names.
extension BlockSplitter {
  /// Past one column in this many, locating every field is quicker.
  private static let leastFieldsPerPickedColumn: Int = 3
  /// Some code pages use the bytes from here on inside a character, where they would pass for delimiters.
  private static let lowestTrailByte: UInt8 = 0x40

  /// Fills `block` with a vector for each of `columns`, from the whole records that its bytes hold.
  /// False, with the block as it was, where the records have to be split.
  package func pick(_ columns: [ColumnID]?, from block: Block) -> Bool {
    block.bytes.contents.last == .lineFeed && pick(columns, from: block, count: block.bytes.count)
  }

  /// The same for the first `count` bytes, which end in LF.
  func pick(_ columns: [ColumnID]?, from block: Block, count: Int) -> Bool {
    guard let columns, columns.count * Self.leastFieldsPerPickedColumn <= usualWidth else { return false }
    guard let loops = kernels.vector?.pointee, let (delimiter, quote) = parser.dialect.vectorBytes else { return false }
    guard !parser.dialect.skipsSpace, count <= Limit.columns else { return false }
    guard delimiter < Self.lowestTrailByte || kernels.isUTF8(block.bytes.contents.part(0, count)) else { return false }

    guard !mayHaveNonRecords(block.bytes.contents) else { return false }

    block.bytes.reserve(count + KERNEL_SLACK_BYTES)
    block.starts.reserve(count + KERNEL_SLACK_BYTES + 1)
    block.staging.reserve((count / UInt64.bitWidth + KERNEL_SLACK_WORDS) * MemoryLayout<UInt64>.size)
    let separators = UnsafeMutableRawPointer(block.staging.base).assumingMemoryBound(to: UInt64.self)
    let recordStarts = block.starts.base
    let counts = loops.mark(block.bytes.base, count, delimiter, quote, separators, recordStarts)
    // A long row adds columns to the table, and a ragged one is named. Only splitting finds them.
    let hasLongRow = counts.fields > counts.records * usualWidth
    let hasRaggedRow = regularWidth.map { counts.fields != counts.records * $0 } ?? false
    guard !counts.is_irregular, !counts.may_have_blanks, !hasLongRow, !hasRaggedRow else { return false }

    for column in columns {
      let vector = block.makeVector(for: column, encoding: .text)
      vector.storage.reserve(count + KERNEL_SLACK_BYTES)
      let texts = vector.texts.resize(to: counts.records)
      let found = texts.withMemoryRebound(to: kernel_cell.self, capacity: counts.records) { cells in
        loops.gather(
          block.bytes.base, separators, recordStarts, counts.records, column.index, quote, vector.storage.base, cells,
          vector.nulls.resize(to: counts.records))
      }
      vector.storage.count = found.length
      if !found.has_nulls { vector.nulls.count = 0 }
      guard found.is_ascii || kernels.isUTF8(vector.storage.contents) else {
        block.dropVectors()
        return false
      }
      if found.has_doubled_quotes { undoubleQuotes(in: vector, quote: quote) }
    }
    block.adoptVectors(count: counts.records)
    return true
  }

  /// The outer quotes are gone, and the loops have vouched that any others are doubled.
  private func undoubleQuotes(in vector: ColumnVector, quote: UInt8) {
    for (row, text) in vector.texts.contents.enumerated() where text.position(of: quote) != nil {
      guard let start = UnsafeMutablePointer(mutating: text.baseAddress) else { continue }
      vector.texts[row] = Quoting(quote: quote).undouble(text, into: start)
    }
  }
}
